package content

import (
	"errors"
	"fmt"
	"strconv"

	"plinth/engine/asset"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Records is what a scene file holds, which need not form a tree.
type Records struct {
	Settings *scene.Entity // may be nil
	Entities []*scene.Entity
	Assets   map[asset.ID]string // where each asset was when they were saved
	comments bool                // the text had comments, which are not kept
}

// RecordsOf lists the records of a snapshot in their stored form.
func RecordsOf(s scene.Snapshot) *Records {
	r := &Records{Settings: s.At(scene.Root), Entities: make([]*scene.Entity, 0, s.Slots())}
	for _, e := range s.All() {
		e = e.Stored()
		if e != nil {
			r.Entities = append(r.Entities, e)
		}
	}
	return r
}

// DecodeRecords is [DecodeScene] without building the tree.
func DecodeRecords(name string, data []byte) (*Records, error) {
	return DecodeProjectRecords(nil, name, data)
}

// DecodeProjectRecords is [DecodeProjectScene] without building the tree.
func DecodeProjectRecords(types *schema.Set, name string, data []byte) (records *Records, err error) {
	comments, err := sceneFormat.decode(name, data, func(r *reader) (err error) {
		if _, err := cutEntities(r, func([]byte) {}); errors.Is(err, scene.ErrTooMany) {
			return err
		}
		records, err = dialect{types: types}.newReader(r).read(nil)
		return err
	})
	if err != nil {
		return nil, err
	}
	records.comments = comments
	return records, nil
}

// Build makes a scene of the records, and changes those that have no place in it. It refuses
// a repeated ID, and a scene past the limits. Errors begin with name.
func (r *Records) Build(name string) (*SceneFile, error) {
	s, strays, err := scene.Assemble(r.Settings, r.Entities)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	file := &SceneFile{Scene: s, Assets: r.Assets, Comments: r.comments}
	for _, e := range strays {
		file.Warnings = append(file.Warnings,
			fmt.Sprintf("%s: the parent of %s is missing or lies below it, so it is now at the top level", name, e.Name))
	}
	return file, nil
}

// fileMembers holds the settings record's unknown members. They come from the
// top of the file, where "name" or "order" is as unknown as any other key.
const fileMembers = "file"

// EncodeEntity returns one record as compact JSON, with the defaults that a file leaves out.
func EncodeEntity(e *scene.Entity) []byte {
	b := append(schema.AppendText([]byte(`{"name":`), e.Name), `,"parent":`...)
	if e.Parent == 0 {
		b = append(b, "null"...)
	} else {
		b = schema.AppendText(b, e.Parent.String())
	}
	if e.Order != "" {
		b = schema.AppendText(append(b, `,"order":`...), string(e.Order))
	}
	b = strconv.AppendBool(append(b, `,"visible":`...), !e.Hidden)
	b = strconv.AppendBool(append(b, `,"locked":`...), e.Locked)
	b = appendPrefab(b, e.Prefab)
	if e.Prefab != nil && (e.IsInstance() || len(e.Prefab.Overrides) > 0) {
		b = appendOverrides(b, e.Prefab.Overrides, "", ":", "")
	}
	if unknown := appendUnknown(nil, e.Unknown, "", ",", ":"); e.ID == scene.SettingsID && unknown != nil {
		b = append(append(append(b, `,"`+fileMembers+`":{`...), unknown[1:]...), '}')
	} else {
		b = append(b, unknown...)
	}
	b = append(b, `,"components":`...)
	separator := byte('{')
	for _, t := range e.Types() {
		b = append(schema.AppendText(append(b, separator), t.Name), ':')
		b, separator = t.AppendWhole(b, e.Component(t), e.Unknown), ','
	}
	return append(appendUnknown(b, e.Unknown, inComponents, ",", ":"), "}}"...)
}

// DecodeEntity reads what [EncodeEntity] wrote.
func DecodeEntity(id scene.ID, text []byte) (*scene.Entity, error) {
	return DecodeProjectEntity(nil, id, text)
}

// DecodeProjectEntity is [DecodeEntity] for a project that has these types; see [DecodeProjectScene].
func DecodeProjectEntity(types *schema.Set, id scene.ID, text []byte) (*scene.Entity, error) {
	r, e := dialect{types: types}.newReader(newReader("", text)), scene.NewEntity("")
	e.ID = id
	err := r.object("an entity", func(key []byte) error {
		if id == scene.SettingsID && string(key) == fileMembers {
			return r.object(fileMembers, func(key []byte) error { return r.keep(&e.Unknown, "", key) })
		}
		known := len(e.Unknown)
		err := r.entityMember(e, key)
		if id == scene.SettingsID && len(e.Unknown) > known && e.Unknown[known].In == "" {
			return fmt.Errorf("the settings have no key %.60q", e.Unknown[known].Name)
		}
		return err
	})
	if err == nil {
		err = r.end()
	}
	finishEntity(e)
	return e, err
}
