// Package gltfread turns glTF 2.0 and GLB files into assets.
// It trusts nothing in a file: every reference is checked before
// it is followed and every count before it is allocated. It reads only through
// the fs.FS that it is given.
package gltfread

import (
	"github.com/go-json-experiment/json"

	"fmt"
	"io/fs"

	"plinth/engine/asset"
	"plinth/engine/content/internal/picture"
	"plinth/engine/internal/source"
	"plinth/engine/mesh"
)

// Model reads a model file. It also returns the other files that the model
// uses, sorted, and warnings. Errors and warnings begin with name.
func Model(fsys fs.FS, name string) (model *asset.Model, files, warnings []string, err error) {
	return ModelFrom(fsys, name, name)
}

// Check says why a file cannot be read, as far as its JSON tells.
func Check(fsys fs.FS, name string) error {
	data, err := source.Read(fsys, name)
	if err != nil {
		return err
	}
	text, _, err := splitContainer(data)
	if err != nil {
		return err
	}
	var h header
	if err := json.Unmarshal(text, &h, lenient); err != nil {
		return err
	}
	return h.check()
}

// ModelFrom is Model for a file that stands for the one of that name.
func ModelFrom(fsys fs.FS, name, file string) (model *asset.Model, files, warnings []string, err error) {
	r := &reader{Reading: source.NewReading(fsys, name), meshes: map[meshKey]*mesh.Mesh{}, times: map[whole][]float32{}, undrawn: map[string]bool{}}
	if model, err = r.read(file); err != nil {
		return nil, nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	model.Damaged, model.Notes = r.Damaged, r.notes
	return model, r.Files(), r.Warnings, nil
}

// reader holds what has been read of one model. Its slices run parallel to the
// document's lists.
type reader struct {
	*source.Reading
	doc        *document
	budget     budget
	files      map[string][]byte // that have been read, whole
	views      []view
	accessors  []accessor
	attributes attributes
	images     []modelImage
	pixels     picture.Budget
	materials  []material
	meshes     map[meshKey]*mesh.Mesh
	times      map[whole][]float32 // of keys, by accessor
	undrawn    map[string]bool     // the extensions that materials carry
	notes      []string
}

func (r *reader) read(file string) (*asset.Model, error) {
	data, err := source.Read(r.FS, file)
	if err != nil {
		return nil, err
	}
	r.budget.input, r.files = int64(len(data)), map[string][]byte{file: data}
	text, chunk, err := splitContainer(data)
	if err != nil {
		return nil, err
	}
	if r.doc, err = parseDocument(text); err != nil {
		return nil, err
	}
	model := &asset.Model{}
	for _, step := range []func() error{
		func() error { return r.readViews(chunk) },
		r.readAccessors,
		r.findImages,
		r.readMaterials,
		func() error { return r.readShapes(model) },
		func() error { return r.readNodes(model) },
		func() error { return r.readInstances(model) },
		func() error { return r.readScenes(model) },
		func() error { return r.readSkins(model) },
		func() error { return r.readClips(model) },
		r.noteUndrawn,
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return model, nil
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
