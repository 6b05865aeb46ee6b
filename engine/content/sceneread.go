package content

import (
	"bytes"
	"errors"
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

var sceneFormat = format{"plinth-scene", 2, maxSceneBytes}

// inComponents is the path of the components that this build does not know.
const inComponents = scene.InComponents

// SceneFile is a scene with what was learned in reading it.
type SceneFile struct {
	Scene    *scene.Scene
	Assets   map[asset.ID]string // where each asset was when the scene was saved
	Comments bool                // the text had comments, which are not kept
	Warnings []string
}

// ReadScene reads a project's scene by name, with its prefab instances expanded and the components that the project defines; see [component.DefinedOn].
func ReadScene(fsys fs.FS, name string) (*SceneFile, error) {
	data, err := ReadText(fsys, ScenePath(name))
	if err != nil {
		return nil, err
	}
	definitions := ReadDefinitions(fsys)
	file, err := DecodeProjectScene(definitions.Types, ScenePath(name), data)
	if err != nil {
		return nil, err
	}
	file.Warnings = append(file.Warnings, definitions.Warnings()...)
	if err := file.resolve(fsys, name, definitions.Types); err != nil {
		return nil, fmt.Errorf("%s: %w", ScenePath(name), err)
	}
	return file, nil
}

// DecodeScene reads a scene file's text, with defaults filled in and prefab instances as they are stored. Errors begin
// with name and the line. Defined components are unknown ones until [scene.Scene.Define].
// Where one may have a built-in component's name, use [DecodeProjectScene].
func DecodeScene(name string, data []byte) (*SceneFile, error) {
	return dialect{}.decodeScene(name, data)
}

func (d dialect) decodeScene(name string, data []byte) (file *SceneFile, err error) {
	comments, err := sceneFormat.decode(name, data, func(r *reader) (err error) {
		file, err = d.readScene(r)
		return err
	})
	if err != nil {
		return nil, err
	}
	file.Comments = comments
	return file, nil
}

func (d dialect) readScene(r *reader) (*SceneFile, error) {
	if len(r.text) > runBytes {
		records, err := d.readInRuns(r)
		if err != nil {
			return nil, err
		}
		if records != nil {
			if file, err := records.Build(r.name); !errors.Is(err, scene.ErrSameID) {
				return file, err
			}
		}
	}
	records, err := d.newReader(r).read(nil) // from front to back, which finds the first fault and its line
	if err != nil {
		return nil, err
	}
	return records.Build(r.name)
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
			return r.components(file.Settings, false)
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

// sortUnknown groups unknown members by the object that holds them, in the order in which they came.
func sortUnknown(e *scene.Entity) {
	slices.SortStableFunc(e.Unknown, func(a, b schema.Unknown) int { return strings.Compare(a.In, b.In) })
}

func (d dialect) newReader(r *reader) *sceneReader {
	return &sceneReader{reader: r, dialect: d, shared: map[sharedKey]*sharedList{}}
}

type sceneReader struct {
	*reader
	dialect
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
		return fmt.Errorf("%.40q is not an entity ID, which is 16 hexadecimal digits in lower case", key)
	}
	r.entities = append(r.entities, e)
	err = r.object("an entity", func(key []byte) error { return r.entityMember(e, key) })
	finishEntity(e)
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
		e.Order = scene.Order(text)
		if err == nil && !e.Order.Valid() {
			err = fmt.Errorf("order is %.40q; expected a key such as \"a0\", or leave it out", text)
		}
	case "visible":
		e.Hidden, err = r.bool("visible")
		e.Hidden = !e.Hidden
	case "locked":
		e.Locked, err = r.bool("locked")
	case "components":
		err = r.components(e, true)
	case "prefab", "source", "under", "overrides":
		err = r.prefabMember(e, string(key))
	default:
		err = r.keep(&e.Unknown, "", key)
	}
	return err
}

func (r *sceneReader) components(e *scene.Entity, hasTransform bool) error {
	var list *sharedList
	placed := false // has read a Transform
	return r.object("components", func(key []byte) error {
		t := schema.Find(string(key))
		if t == nil || r.types.Shadows(t) && e.ID != scene.SettingsID {
			return r.keep(&e.Unknown, inComponents, key)
		}
		if t == scene.TransformType && !hasTransform {
			return errors.New("settings cannot have a Transform; remove it")
		}
		if t == scene.TransformType && !placed {
			placed = true
			unknown, err := t.ReadStored(r.in, &e.Transform)
			e.Unknown = append(e.Unknown, unknown...)
			return err
		}
		if e.Component(t) != nil {
			return fmt.Errorf("duplicate component %s; keep one of the two", t.Name)
		}
		name := t.Name
		if r.guess {
			name = string(key) // which the next read overwrites
		}
		raw, err := r.in.ReadValue()
		if err != nil {
			return err
		}
		before := list
		list = r.shared[sharedKey{before, t, string(raw)}]
		if r.guess && e.ID != scene.SettingsID && (name != t.Name || list == nil && seemsOwn(t, raw)) {
			list = before
			r.part.Reset(bytes.NewBuffer(raw))
			own, err := schema.ReadUnknown(&r.part, inComponents, name)
			e.Unknown = append(e.Unknown, own)
			return err
		}
		if list == nil {
			data := t.New()
			unknown, err := r.component(t, raw, data)
			if err != nil {
				return err
			}
			e.Set(t, data)
			list = (&sharedList{e.Components, unknown})
			if len(r.shared) < maxShared {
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
