package content

import (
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
	Comments bool                // the text had comments, which are not kept
}

// RecordsOf lists the records of a snapshot.
func RecordsOf(s scene.Snapshot) *Records {
	r := &Records{Settings: s.At(scene.Root), Entities: make([]*scene.Entity, 0, s.Slots())}
	for _, e := range s.All() {
		r.Entities = append(r.Entities, e)
	}
	return r
}

// DecodeRecords is [DecodeScene] without building the tree.
func DecodeRecords(name string, data []byte) (*Records, error) {
	return newSceneReader(name, data).read(nil)
}

// Build makes a scene of the records, and changes those that have no place in it. Errors begin with name.
func (r *Records) Build(name string) (*SceneFile, error) {
	s, strays := scene.Load(r.Settings, r.Entities)
	if s == nil {
		return nil, fmt.Errorf("%s: two entities have the same ID", name)
	}
	file := &SceneFile{Scene: s, Assets: r.Assets, Comments: r.Comments}
	for _, e := range strays {
		file.Warnings = append(file.Warnings,
			fmt.Sprintf("%s: the parent of %s is missing or lies below it, so it is now at the top level", name, e.Name))
	}
	return file, nil
}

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
	b = append(appendUnknown(b, e.Unknown, "", ",", ":"), `,"components":`...)
	separator := byte('{')
	for _, t := range e.Types() {
		b = append(schema.AppendText(append(b, separator), t.Name), ':')
		b, separator = t.AppendWhole(b, e.Component(t), e.Unknown), ','
	}
	return append(appendUnknown(b, e.Unknown, inComponents, ",", ":"), "}}"...)
}

// DecodeEntity reads what [EncodeEntity] wrote.
func DecodeEntity(id scene.ID, text []byte) (*scene.Entity, error) {
	r, e := newSceneReader("", text), scene.NewEntity("")
	e.ID = id
	err := r.object("an entity", func(key []byte) error { return r.entityMember(e, key) })
	sortUnknown(e)
	return e, err
}
