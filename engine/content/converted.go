package content

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content/internal/gltfread"
	"plinth/engine/internal/source"
)

// ConvertedFolder has a GLB for each model that another program had to convert, named for the content of its source.
// So it follows the source through renames, and is out of date once that is saved again.
const ConvertedFolder = "converted"

// ErrNotConverted is the error for a model that has no file there.
var ErrNotConverted = errors.New("it has not been converted since it was last saved; open the project in the editor, and commit its folder " + ConvertedFolder)

// convertedTypes always need it. A glTF does if it has Draco.
var convertedTypes = []string{".fbx", ".dae", ".blend"}

// AlwaysConverted goes by a file's extension.
func AlwaysConverted(name string) bool { return slices.Contains(convertedTypes, extensionOf(name)) }

var conversionName = regexp.MustCompile(`^` + ConvertedFolder + `/[0-9a-f]{32}\.glb$`)

// IsConversion reports whether a path is one that Conversion could return.
func IsConversion(path string) bool { return conversionName.MatchString(path) }

// Conversion returns the path of a model's converted file, and whether that is there.
func Conversion(fsys fs.FS, name string) (path string, exists bool, err error) {
	d, err := readDigest(fsys, name)
	if err != nil {
		return "", false, err
	}
	pathOf := func(hash string) string {
		return ConvertedFolder + "/" + strings.TrimPrefix(hash, "sha256:")[:32] + ".glb"
	}
	path = pathOf(cmp.Or(d.lf, d.exact))
	if _, err := fs.Stat(fsys, path); err == nil {
		return path, true, nil
	}
	if d.pointer {
		return "", false, fmt.Errorf("%s: %w", name, source.ErrLFS)
	}
	return path, false, nil
}

// HasDraco reports whether a glTF can be read only once it is converted.
func HasDraco(fsys fs.FS, name string) bool {
	if extension := extensionOf(name); extension != ".glb" && extension != ".gltf" {
		return false
	}
	return errors.Is(gltfread.Check(fsys, name), gltfread.ErrDraco)
}

func readGLTF(fsys fs.FS, name string) (model *asset.Model, files, warnings []string, err error) {
	model, files, warnings, err = gltfread.Model(fsys, name)
	if errors.Is(err, gltfread.ErrDraco) {
		return readConverted(fsys, name)
	}
	return model, files, warnings, err
}

// readConverted reads the converted file as if it lay in its source's place, where its textures are.
func readConverted(fsys fs.FS, name string) (model *asset.Model, files, warnings []string, err error) {
	path, exists, err := Conversion(fsys, name)
	if err != nil {
		return nil, nil, nil, err
	}
	if !exists {
		return nil, nil, nil, fmt.Errorf("%s: %w", name, ErrNotConverted)
	}
	return gltfread.ModelFrom(fsys, name, path)
}
