package project

import (
	"errors"
	"io/fs"

	"plinth/engine/content"
	"plinth/project/internal/disk"
)

// meta reads an asset's .meta, or makes up the one that it is known by while it has none.
func (p *Project) meta(path string) (content.Meta, error) {
	meta, err := content.ReadMeta(p.root.FS(), path)
	if errors.Is(err, fs.ErrNotExist) {
		if e := content.ReadCatalog(p.root.FS(), p.Catalog()).At(path); e != nil {
			return e.Meta, nil
		}
	}
	return meta, err
}

// ImportSettings reads the settings of the asset at a path from its .meta. Without one they are the defaults.
func (p *Project) ImportSettings(path string) (content.ImportSettings, error) {
	return content.ReadSettings(p.root.FS(), path)
}

// SetImportSetting writes one setting to an asset's .meta, unless it is so already; call ScanAssets afterwards.
func (p *Project) SetImportSetting(path, name, value string) error {
	meta, err := p.meta(path)
	if err != nil {
		return err
	}
	before := meta.Settings
	if err := meta.Settings.Set(content.KindOf(path), name, value); err != nil || meta.Settings == before {
		return err
	}
	if meta.Hash == "" {
		if meta.Hash, err = content.HashFile(p.root.FS(), path); err != nil {
			return err
		}
	}
	return disk.Write(p.root, path+content.MetaSuffix, meta.Encode())
}
