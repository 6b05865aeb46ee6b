package folder

import (
	"plinth/engine/content"
	"plinth/project/internal/disk"
)

// SetImportSetting writes one setting to an asset's .meta, which must be there; call ScanAssets afterwards.
func (p *Folder) SetImportSetting(path, name, value string) error {
	meta, err := content.ReadMeta(p.root.FS(), path)
	if err != nil {
		return err
	}
	before := meta.Settings
	if err := meta.Settings.Set(content.KindOf(path), name, value); err != nil || meta.Settings == before {
		return err
	}
	return disk.Write(p.root, path+content.MetaSuffix, meta.Encode())
}
