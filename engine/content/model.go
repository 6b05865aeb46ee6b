package content

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/internal/source"
)

// ModelFile is a model with what was learned in reading it.
type ModelFile struct {
	Model *asset.Model
	// Files are the other files that the model uses, as named in the file
	// system and sorted. They include images that are not drawn.
	Files []string
	// Warnings tell of what is missing or left out. Each begins with the model's name.
	Warnings []string
}

// ReadModel reads a file with the importer for its extension, or else as glTF 2.0 or GLB. A damaged
// file is an error that begins with name. A missing MTL is a warning, and so is a texture that is
// missing or damaged, which shows as a magenta checker. So is a damaged clip or skin, which is left out. It ignores
// import settings, which a library applies. It is safe for concurrent use, and models share equal textures.
func ReadModel(fsys fs.FS, name string) (*ModelFile, error) {
	file, err := readModel(fsys, name)
	if errors.Is(err, source.ErrPanic) {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return file, err
}

func readModel(fsys fs.FS, name string) (_ *ModelFile, err error) {
	defer source.Recover(&err)
	read := modelImporters[extensionOf(name)]
	if read == nil {
		read = readGLTF
	}
	model, files, warnings, err := read(fsys, name)
	if err != nil {
		return nil, err
	}
	if err := model.BakeRestPose(); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &ModelFile{Model: model, Files: files, Warnings: warnings}, nil
}

func isOBJ(name string) bool { return strings.EqualFold(path.Ext(name), ".obj") }
