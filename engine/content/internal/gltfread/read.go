// Package gltfread turns glTF 2.0 and GLB files, and the images that they use,
// into assets. It trusts nothing in a file: every reference is checked before
// it is followed and every count before it is allocated. It reads only through
// the fs.FS that it is given.
package gltfread

import (
	"fmt"
	"io/fs"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/mesh"
)

// Model reads a model file. It also returns the other files that the model
// uses, sorted, and warnings. Errors and warnings begin with name.
func Model(fsys fs.FS, name string) (model *asset.Model, files, warnings []string, err error) {
	r := &reader{
		finder: finder{fsys: fsys, model: name},
		meshes: map[meshKey]*mesh.Mesh{},
		warned: map[string]bool{},
	}
	if model, err = r.read(); err != nil {
		return nil, nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	slices.Sort(r.files)
	files = slices.DeleteFunc(slices.Compact(r.files), func(file string) bool { return file == name })
	return model, files, r.warnings, nil
}

// reader holds what has been read of one model. Its slices run parallel to the
// document's lists.
type reader struct {
	finder
	doc        *document
	budget     budget
	views      []view
	accessors  []accessor
	attributes attributes
	images     []picture
	materials  []material
	meshes     map[meshKey]*mesh.Mesh

	files    []string
	warnings []string
	warned   map[string]bool
}

func (r *reader) read() (*asset.Model, error) {
	data, err := readFile(r.fsys, r.model)
	if err != nil {
		return nil, err
	}
	r.budget.input = int64(len(data))
	text, chunk, err := splitContainer(data)
	if err != nil {
		return nil, err
	}
	if r.doc, err = parseDocument(text); err != nil {
		return nil, err
	}
	if slices.Contains(r.doc.ExtensionsUsed, "EXT_mesh_gpu_instancing") {
		r.warn("EXT_mesh_gpu_instancing is not supported, so each set of instances shows once; export without it")
	}
	model := &asset.Model{}
	for _, step := range []func() error{
		func() error { return r.readViews(chunk) },
		r.readAccessors,
		r.findImages,
		r.readMaterials,
		func() error { return r.readShapes(model) },
		func() error { return r.readNodes(model) },
		func() error { return r.readScenes(model) },
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return model, nil
}

// warn records a message once, and no more messages than a person would read.
func (r *reader) warn(format string, args ...any) {
	if len(r.warnings) > maxWarnings {
		return
	}
	message := r.model + ": " + fmt.Sprintf(format, args...)
	if r.warned[message] {
		return
	}
	r.warned[message] = true
	if len(r.warnings) == maxWarnings {
		message = r.model + ": further warnings are left out"
	}
	r.warnings = append(r.warnings, message)
}

// damaged describes a file that breaks the specification.
func damaged(format string, args ...any) error {
	return fmt.Errorf(format+"; export the model again", args...)
}

// lookup follows a reference into one of the document's lists.
func lookup[T any](items []T, index whole, kind string) (*T, error) {
	if int(index) >= len(items) {
		return nil, damaged("%s %d does not exist (the file has %d)", kind, index, len(items))
	}
	return &items[index], nil
}
