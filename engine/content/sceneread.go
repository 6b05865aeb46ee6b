package content

import (
	"bytes"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/asset"
	_ "plinth/engine/component" // registers the built-in components
	"plinth/engine/scene"
	"plinth/engine/schema"
)

var sceneFormat = format{"plinth-scene", 1}

// inComponents is the path of the components that this build does not know.
const inComponents = "components"

// SceneFile is a scene with what was learned in reading it.
type SceneFile struct {
	Scene    *scene.Scene
	Assets   map[asset.ID]string // where each asset was when the scene was saved
	Comments bool                // the text had comments, which are not kept
	Warnings []string
}

// ReadScene reads a project's scene by name.
func ReadScene(fsys fs.FS, name string) (*SceneFile, error) {
	data, err := fs.ReadFile(fsys, ScenePath(name))
	if err != nil {
		return nil, err
	}
	return DecodeScene(ScenePath(name), data)
}

// DecodeScene reads a scene file's text, with defaults filled in. Errors begin
// with name and the line.
func DecodeScene(name string, data []byte) (*SceneFile, error) {
	r := newSceneReader(name, data)
	if head, runs := splitScene(r.text); runs != nil {
		if entities, ok := readRuns(runs); ok {
			if records, err := newSceneReader(name, head).read(entities); err == nil {
				if file, err := records.Build(name); err == nil {
					return file, nil
				}
			}
		}
	}
	records, err := r.read(nil) // from front to back, which finds the first fault and its line
	if err != nil {
		return nil, err
	}
	return records.Build(name)
}

// read reads the whole text, and adds entities that were read elsewhere.
func (r *sceneReader) read(entities []*scene.Entity) (*Records, error) {
	file := &Records{Settings: scene.NewEntity(""), Assets: map[asset.ID]string{}}
	file.Settings.ID, r.entities = scene.SettingsID, entities
	err := sceneFormat.read(r.reader, func(key []byte) error {
		switch string(key) {
		case "assets":
			return r.object("assets", func(key []byte) (err error) {
				id := asset.ID(key)
				file.Assets[id], err = r.string("an asset's path")
				return err
			})
		case "settings":
			return r.components(file.Settings)
		case "entities":
			return r.object("entities", r.entity)
		}
		return r.keep(&file.Settings.Unknown, "", key)
	})
	if err != nil {
		return nil, err
	}
	sortUnknown(file.Settings)
	file.Entities = r.entities
	return file, nil
}

// sortUnknown makes records equal in whatever order their keys came.
func sortUnknown(e *scene.Entity) {
	slices.SortStableFunc(e.Unknown, func(a, b schema.Unknown) int { return strings.Compare(a.In, b.In) })
}

func newSceneReader(name string, data []byte) *sceneReader {
	return &sceneReader{reader: newReader(name, data), shared: map[sharedKey]*sharedList{}}
}

type sceneReader struct {
	*reader
	entities []*scene.Entity
	shared   map[sharedKey]*sharedList
	part     jsontext.Decoder
}

// Records never change, so entities whose components read the same share them.
type (
	sharedKey struct {
		before *sharedList
		t      *schema.Type
		text   string
	}
	sharedList struct {
		components []scene.Component
		unknown    []schema.Unknown // of the last one
	}
)

const maxShared = 1 << 14

func (r *sceneReader) entity(key []byte) error {
	e := scene.NewEntity("")
	var err error
	if e.ID, err = schema.ParseEntityID(string(key)); err != nil {
		return err
	}
	if len(key) != 16 || e.ID >= scene.SystemID || bytes.ContainsAny(key, "ABCDEF") {
		return fmt.Errorf("%q is not an entity ID, which is 16 hexadecimal digits in lower case", key)
	}
	r.entities = append(r.entities, e)
	err = r.object("an entity", func(key []byte) error { return r.entityMember(e, key) })
	sortUnknown(e)
	return err
}

func (r *sceneReader) entityMember(e *scene.Entity, key []byte) (err error) {
	var text string
	switch string(key) {
	case "name":
		e.Name, err = r.string("name")
	case "parent":
		if r.in.PeekKind() == 'n' {
			return r.in.SkipValue()
		}
		if text, err = r.string("parent"); err == nil {
			e.Parent, err = schema.ParseEntityID(text)
		}
	case "order":
		text, err = r.string("order")
		if e.Order = scene.Order(text); err == nil && !e.Order.Valid() {
			err = fmt.Errorf("order is %q; expected a key such as \"a0\", or leave it out", text)
		}
	case "visible":
		e.Hidden, err = r.bool("visible")
		e.Hidden = !e.Hidden
	case "locked":
		e.Locked, err = r.bool("locked")
	case "components":
		err = r.components(e)
	default:
		err = r.keep(&e.Unknown, "", key)
	}
	return err
}

func (r *sceneReader) components(e *scene.Entity) error {
	var list *sharedList
	placed := false // has read a Transform
	return r.object("components", func(key []byte) error {
		t := schema.Find(string(key))
		if t == nil {
			return r.keep(&e.Unknown, inComponents, key)
		}
		if t == scene.TransformType && !placed {
			raw, err := r.in.ReadValue()
			if placed = true; err != nil || readTransform(raw, &e.Transform) {
				return err
			}
			unknown, err := r.component(t, raw, &e.Transform)
			e.Unknown = append(e.Unknown, unknown...)
			return err
		}
		if e.Component(t) != nil {
			return fmt.Errorf("duplicate component %s; keep one of the two", t.Name)
		}
		raw, err := r.in.ReadValue()
		if err != nil {
			return err
		}
		before := list
		if list = r.shared[sharedKey{before, t, string(raw)}]; list == nil {
			data := t.New()
			unknown, err := r.component(t, raw, data)
			if err != nil {
				return err
			}
			e.Set(t, data)
			if list = (&sharedList{e.Components, unknown}); len(r.shared) < maxShared {
				r.shared[sharedKey{before, t, string(raw)}] = list
			}
		}
		e.Components, e.Unknown = list.components, append(e.Unknown, list.unknown...)
		return nil
	})
}

// component decodes the value that has just been read.
func (r *sceneReader) component(t *schema.Type, raw []byte, data schema.Data) ([]schema.Unknown, error) {
	r.part.Reset(bytes.NewBuffer(raw))
	unknown, err := t.ReadStored(&r.part, data)
	if err != nil {
		return nil, &placedError{err, r.in.InputOffset() - int64(len(raw)) + r.part.InputOffset()}
	}
	return unknown, nil
}
