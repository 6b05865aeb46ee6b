package workspace

import (
	"fmt"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/project/internal/store"
)

// SetImportSetting changes one of [content.SettingsOf] some assets, which are then loaded again. It is one undo step, and is written at once.
func (a *AssetFiles) SetImportSetting(name, value string, ids ...asset.ID) error {
	if err := a.w.Claim(); err != nil {
		return err
	}
	a.updateMetasOrWarn(nil) // which gives each asset a .meta
	subject := asset.Stem(a.w.Project.Assets.Path(ids[0]))
	if len(ids) > 1 {
		subject = fmt.Sprint(len(ids), " assets")
	}
	return a.w.recordIn(a.w.Current, "Set import "+strings.ToLower(name)+" · "+subject, func(b *store.Batch) error {
		for _, id := range ids {
			if err := a.rewriteSetting(b, id, name, value); err != nil {
				return err
			}
		}
		return nil
	})
}

func (a *AssetFiles) rewriteSetting(b *store.Batch, id asset.ID, name, value string) error {
	f, ok := a.w.Project.Assets.File(id)
	if !ok {
		return fmt.Errorf("%s is no file of the project, so it has no import settings", a.w.Project.Assets.Path(id))
	}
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
}
