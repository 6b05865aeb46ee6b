package edit

import (
	"fmt"

	"plinth/engine/asset"
)

// SetImportSetting changes one of [content.SettingsOf] an asset, which is then loaded again.
// Like an import it is written at once, and is not undone.
func (w *Workspace) SetImportSetting(id asset.ID, name, value string) error {
	if err := w.Claim(); err != nil {
		return err
	}
	w.tidyAssets(nil) // which gives each asset a .meta
	f, ok := w.Project.Assets.File(id)
	if !ok {
		return fmt.Errorf("%s is no file of the project, so it has no import settings", w.Project.Assets.Path(id))
	}
	if err := w.folder.SetImportSetting(f.Path, name, value); err != nil {
		return fmt.Errorf("%s: %w", f.Path, err)
	}
	w.Refresh()
	return nil
}
