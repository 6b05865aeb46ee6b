package merge

import (
	"slices"

	"plinth/engine/scene"
)

// attachedAt returns a record as a child of the entity that has that home.
func attachedAt(e *scene.Entity, h home) *scene.Entity {
	var p scene.Prefab
	if e.Prefab != nil {
		p = *e.Prefab
	}
	e = e.Copy()
	e.Parent, p.Under = h.record, h.source
	e.SetPrefab(p)
	return e
}

// reattach finds the parent of each entity that a side has put under something which the other stores in another way.
func (m *merger) reattach() {
	for _, side := range []Side{Mine, Theirs} {
		s := m.sides[side.other()]
		for _, slot := range s.Subtree(nil, scene.Root) {
			e := s.At(slot)
			if merged := m.get(e.ID); e.Parent != 0 && merged != nil && attachmentOf(merged) == attachmentOf(e) {
				m.reattachChild(side, merged)
			}
		}
	}
}

func (m *merger) reattachChild(side Side, child *scene.Entity) {
	under := attachmentOf(child).source
	if under == 0 && m.get(child.Parent) != nil {
		return
	}
	if own := m.sides[side].Get(child.ID); own != nil && attachmentOf(own) == attachmentOf(child) {
		return
	}
	parent, root := child.Parent, child.Parent
	if old := m.sides[side.other()].Get(child.Parent); under != 0 && old.IsInstance() {
		parent = m.prefabs.InnerID(old, under)
	}
	var h home
	var found bool
	switch absorber := m.absorber(side, child.Parent); {
	case m.get(child.Parent) == nil && absorber != nil:
		root = absorber.ID
		h, found = home{root, m.prefabs.SourceID(absorber, parent)}, true
	case m.prefabChanger(root) == side:
		h, found = m.homeOf(side, root, parent)
	default:
		return
	}
	switch {
	case found && !m.liesUnder(h.record, child.ID):
	case !found && m.sides[side.other()].Get(root) != nil && m.revivePart(side, root, parent):
		h = home{record: parent}
	default: // it has nowhere to go but the root
		h = home{record: root}
		m.addConflict(child.ID, Conflict{DeletedBy: side})
	}
	m.records[child.ID] = attachedAt(child, h)
}

// liesUnder reports whether an entity of the result is another, or lies below it.
func (m *merger) liesUnder(id, ancestor scene.ID) bool {
	var seen []scene.ID
	for e := m.get(id); e != nil && !slices.Contains(seen, e.ID); e = m.get(e.Parent) {
		if e.ID == ancestor {
			return true
		}
		seen = append(seen, e.ID)
	}
	return false
}

// attachmentOf returns an entity's parent, with the part of that under which it has been added.
func attachmentOf(e *scene.Entity) home {
	if e.Prefab == nil {
		return home{record: e.Parent}
	}
	return home{e.Parent, e.Prefab.Under}
}
