package merge

import (
	"plinth/engine/scene"
	"plinth/internal/prefab"
)

// absorber returns the instance that an entity of base has become a part of, if a side has applied it or made a prefab of what it lay in; or nil.
// The side may have deleted the entity just before. Only the prefab tells, and it is at hand for one side alone.
func (m *merger) absorber(side Side, id scene.ID) *scene.Entity {
	s := m.sides[side]
	if m.base.Get(id) == nil || s.Get(id) != nil {
		return nil
	}
	for e := m.base.Get(id); e != nil && s.Get(e.ID) == nil; e = m.base.Get(e.Parent) {
		if root := s.Get(m.applied[side][e.ID]); root.IsInstance() {
			return root
		}
	}
	for _, root := range m.newInstances(side) {
		switch {
		case m.knowsPrefab(root):
			if m.expanded(s, root.ID).Get(id) != nil {
				return root
			}
		case m.base.Get(root.ID) != nil:
			if m.base.Under(m.base.Slot(id), m.base.Slot(root.ID)) {
				return root
			}
		}
	}
	return m.madeOfSeveral(side)
}

// madeOfSeveral returns the first instance with a new root that a side has made a prefab of, and whose parts are not known; or nil.
func (m *merger) madeOfSeveral(side Side) *scene.Entity {
	for _, root := range m.newInstances(side) {
		if m.base.Get(root.ID) == nil && m.get(root.ID) != nil && !m.knowsPrefab(root) {
			return root
		}
	}
	return nil
}

// newInstances lists the entities that a side has made instances of another prefab, and the instances that it has added.
func (m *merger) newInstances(side Side) []*scene.Entity {
	list, known := m.instances[side]
	if known {
		return list
	}
	s := m.sides[side]
	for _, slot := range s.Subtree(nil, scene.Root) {
		e := s.At(slot)
		if e.IsInstance() && (changesPrefab(m.base.Get(e.ID), e) || m.base.Get(e.ID) == nil && prefab.MadeInPlace(e)) {
			list = append(list, e)
		}
	}
	m.instances[side] = list
	return list
}

// carryRemovals keeps what the other side took away from an entity that a side has made an instance. The records agree on that, but the prefab still has it.
func (m *merger) carryRemovals(side Side, root scene.ID) error {
	base, other := m.base.Get(root), m.sides[side.other()].Get(root)
	for _, f := range differences(base, other) {
		var err error
		switch {
		case f.Path.Parent() == components && f.New == "":
			err = m.mergeAt(side, root, overridePath(0, f.Path.LastToken()), "", null)
		case f.Path == "/visible" && !other.Hidden:
			err = m.mergeAt(side, root, overridePath(0, "visible"), "", "true")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// mergeAbsorbed sees to the entities that neither side has a record of, because one or both made them part of a prefab.
func (m *merger) mergeAbsorbed() error {
	contested := map[scene.ID]bool{}
	for _, id := range m.changed {
		base, mine, theirs := m.versions(id)
		if mine != nil || theirs != nil || m.get(id) != nil {
			continue
		}
		byMine, byTheirs := m.absorber(Mine, id), m.absorber(Theirs, id)
		var err error
		switch {
		case byMine != nil && byTheirs != nil:
			if byMine.ID != byTheirs.ID {
				m.askAboutInstance(contested, Mine, byMine)
				m.askAboutInstance(contested, Theirs, byTheirs)
			}
		case byMine != nil:
			err = m.removePart(Mine, byMine, base)
		case byTheirs != nil:
			err = m.removePart(Theirs, byTheirs, base)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// askAboutInstance asks whether an instance that a side has made of entities should stay, since the other has made another of them.
func (m *merger) askAboutInstance(contested map[scene.ID]bool, side Side, root *scene.Entity) {
	if !contested[root.ID] && m.get(root.ID) != nil && !m.revived[root.ID] {
		contested[root.ID] = true
		m.addConflict(root.ID, Conflict{DeletedBy: side.other()})
	}
}

// removePart deletes from a side's new instance an entity that the other side has deleted.
func (m *merger) removePart(side Side, root, deleted *scene.Entity) error {
	if !m.get(root.ID).IsInstance() || m.goesWithParent(side, root, deleted) {
		return nil
	}
	return m.mergeAt(side, root.ID, overridePath(m.prefabs.SourceID(root, deleted.ID), ""), "", null)
}

func (m *merger) goesWithParent(side Side, root, deleted *scene.Entity) bool {
	return m.sides[side.other()].Get(deleted.Parent) == nil && m.absorber(side, deleted.Parent) == root
}
