package content

import (
	"errors"
	"fmt"
	"io/fs"

	"plinth/engine/asset"
)

// NewLibrary returns a library that loads a project's models, and tells warn
// what they lack. Give it the result of [ScanAssets].
func NewLibrary(fsys fs.FS, warn func(string)) *asset.Library {
	l := asset.NewLibrary(func(path string) (*asset.Model, error) {
		file, err := ReadModel(fsys, path)
		if err != nil {
			return nil, err
		}
		for _, warning := range file.Warnings {
			warn(warning)
		}
		file.Model.Warnings = file.Warnings
		return file.Model, nil
	})
	l.ReadTexture = func(path string) (*asset.Texture, error) { return ReadTexture(fsys, path) }
	l.ReadShader = func(path string) (*asset.Shader, error) { return ReadShader(fsys, path) }
	return l
}

// ScanAssets lists a project's models and images. A file without a usable
// .meta gets an ID made from its path.
func ScanAssets(fsys fs.FS) (files []asset.File, warnings []string) {
	owners := map[asset.ID]string{}
	_ = fs.WalkDir(fsys, "assets", func(path string, entry fs.DirEntry, err error) error { // errors become warnings
		switch {
		case err != nil:
			if !errors.Is(err, fs.ErrNotExist) {
				warnings = append(warnings, err.Error())
			}
			return nil
		case entry.Name()[0] == '.' && entry.IsDir():
			return fs.SkipDir
		case entry.Name()[0] == '.' || entry.IsDir() || KindOf(path) == "":
			return nil
		}
		meta, err := ReadMeta(fsys, path)
		if owner, taken := owners[meta.ID]; taken {
			err = fmt.Errorf("%s has the same ID as %s; delete the .meta of the copy", path, owner)
		}
		if err != nil {
			if meta.ID = AssetID(path, ""); !errors.Is(err, fs.ErrNotExist) {
				warnings = append(warnings, err.Error())
			}
		}
		owners[meta.ID] = path
		files = append(files, asset.File{ID: meta.ID, Path: path, Kind: KindOf(path)})
		return nil
	})
	return files, warnings
}
