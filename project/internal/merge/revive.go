package merge

import (
	"maps"
	"slices"

	"plinth/engine/scene"
)

// deletedBy reports whether one side deleted an entity that the other still has.
func (m *merger) deletedBy(side Side, id scene.ID) bool {
	return m.base.Get(id) != nil && m.sides[side].Get(id) == nil && m.sides[side.other()].Get(id) != nil
}

// reviveWhatIsNeeded takes back each deletion under which the other side edited or put something.
func (m *merger) reviveWhatIsNeeded() {
	mine := m.sides[Mine]
	for _, id := range m.changed {
		switch theirs := m.sides[Theirs].Get(id); {
		case m.deletedBy(Mine, id):
			if edited(m.base.Get(id), theirs) {
				m.revive(Mine, id)
			}
		case m.deletedBy(Theirs, id):
			needed := edited(m.base.Get(id), mine.Get(id))
			for child := range mine.Children(mine.Slot(id)) {
				kept := m.get(mine.At(child).ID)
				needed = needed || kept != nil && kept.Parent == id && !m.followsIntoPrefab(Theirs, kept)
			}
			if needed {
				m.revive(Theirs, id)
			}
		case theirs != nil && m.deletedBy(Mine, theirs.Parent) && (m.held[id] || m.parent(id) == theirs.Parent) && !m.followsIntoPrefab(Mine, theirs):
			m.revive(Mine, theirs.Parent)
		}
	}
}

// reviveApplied takes back each child that a side has applied to the prefab of an instance which the other has unpacked or replaced.
func (m *merger) reviveApplied() {
	for _, side := range []Side{Mine, Theirs} {
		for _, id := range slices.Sorted(maps.Keys(m.applied[side])) {
			if m.deletedBy(side, id) && m.prefabChanger(m.applied[side][id]) == side.other() {
				m.revive(side, id)
			}
		}
	}
}

// followsIntoPrefab reports whether a child's parent has become a part of an instance on that side, under which reseat can put it.
func (m *merger) followsIntoPrefab(side Side, child *scene.Entity) bool {
	root := m.absorber(side, child.Parent)
	if root == nil || m.held[child.ID] || m.get(root.ID) == nil || m.liesUnder(root.ID, child.ID) {
		return false
	}
	return m.knowsPrefab(root) || m.base.Get(root.ID) != nil
}

// revive brings back all that went with an entity, as the side that kept it has it, under one conflict.
func (m *merger) revive(deleter Side, id scene.ID) {
	kept := m.sides[deleter.other()]
	if m.revived[id] {
		return
	}
	for m.deletedBy(deleter, kept.Get(id).Parent) {
		id = kept.Get(id).Parent
	}
	c := Conflict{DeletedBy: deleter, Places: map[string]place{}}
	var walk func(slot scene.Slot, reviving bool)
	walk = func(slot scene.Slot, reviving bool) {
		e := kept.At(slot)
		if own := m.sides[deleter].Get(e.ID); own != nil { // the deletion was not meant to take this
			if m.held[e.ID] || m.parent(e.ID) == e.Parent {
				m.addPlace(c.Places, deleter, own)
			}
			return
		}
		reviving = reviving && m.deletedBy(deleter, e.ID)
		if reviving {
			m.records[e.ID], m.revived[e.ID] = e, true
		}
		for child := range kept.Children(slot) {
			walk(child, reviving)
		}
	}
	walk(kept.Slot(id), true)
	m.conflicts[id] = []Conflict{c}
}
