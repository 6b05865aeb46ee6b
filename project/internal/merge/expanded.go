package merge

import (
	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/scene"
)

// subtree names an entity of one of the three scenes, with all below it.
type subtree struct {
	in  *scene.Scene
	top scene.ID
}

// expanded returns a subtree with its instances expanded from the prefabs at hand, which are only those of
// one side. An instance whose prefab is not among them has no inner entities.
func (m *merger) expanded(in *scene.Scene, top scene.ID) *scene.Scene {
	key := subtree{in, top}
	if m.expansions[key] != nil {
		return m.expansions[key]
	}
	var records []*scene.Entity
	for _, slot := range in.Subtree(nil, in.Slot(top)) {
		records = append(records, in.At(slot).Copy())
	}
	records[0].Parent = 0
	stored, _ := scene.Load(nil, records) // a part of a tree is a tree
	resolved, err := m.prefabs.Resolve(stored, "")
	if err != nil {
		resolved = stored
	}
	m.expansions[key] = resolved
	return resolved
}

// knowsPrefab reports whether the prefab that an instance was made from is at hand.
func (m *merger) knowsPrefab(root *scene.Entity) bool {
	t := m.prefabs.Get(root.Prefab.PrefabRef, "")
	return t.Err == nil && (root.Prefab.Source == 0 || t.Has(root.Prefab.Source))
}

// shown returns what an entity of an instance has at a path, and whether that is known.
func (m *merger) shown(in *scene.Scene, root, id scene.ID, path jsontext.Pointer) (value, bool) {
	e := in.Get(root)
	if !e.IsInstance() || !m.knowsPrefab(e) {
		return "", false
	}
	inner := m.expanded(in, root).Get(id)
	if inner == nil {
		return "", false
	}
	return jsonOf(inner).finder()(path), true
}

// values returns what merges the JSON of an entity.
func (m *merger) values(id scene.ID) *valueMerger {
	inherited := func(source scene.ID, path jsontext.Pointer) (value, bool) {
		root := m.base.Get(id)
		if !root.IsInstance() {
			return "", false
		}
		return m.shown(m.base, id, m.prefabs.InnerID(root, source), path)
	}
	return &valueMerger{types: m.types, inherited: inherited}
}

// plainCopy returns an entity of an expanded subtree as a record of its own.
func plainCopy(e *scene.Entity) *scene.Entity {
	e = e.Copy()
	e.Prefab = nil
	return e
}
