package workspace

import (
	"fmt"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/project/internal/store"
)

// SetImportSetting changes one of [content.SettingsOf] an asset, which is then loaded again. It is an undo step, and is written at once.
func (a *AssetFiles) SetImportSetting(id asset.ID, name, value string) error {
	if err := a.w.Claim(); err != nil {
		return err
	}
	a.updateMetasOrWarn(nil) // which gives each asset a .meta
	f, ok := a.w.Project.Assets.File(id)
	if !ok {
		return fmt.Errorf("%s is no file of the project, so it has no import settings", a.w.Project.Assets.Path(id))
	}
	return a.w.recordIn(a.w.Current, "Set import "+strings.ToLower(name)+" · "+asset.Stem(f.Path), func(b *store.Batch) error {
		d, err := a.w.store.Open(f.Path + content.MetaSuffix)
		if err != nil {
			return err
		}
		text, err := d.Text()
		if err != nil {
			return err
		}
		meta, err := content.DecodeMeta(d.Path(), text)
		if err != nil {
			return err
		}
		if err := meta.Settings.Set(f.Kind, name, value); err != nil {
			return fmt.Errorf("%s: %w", f.Path, err)
		}
		return b.Rewrite(d, meta.Encode())
	})
}
