package merge

import "plinth/engine/scene"

// Where both sides have unpacked an instance, or made one prefab of the same entities, base has none of the records.
// What only one side has would pass for an addition.

// askAboutParts asks about each part that only one side has of an instance which both have unpacked.
func (m *merger) askAboutParts(root scene.ID) {
	was := m.expanded(m.base, root)
	for _, slot := range was.Subtree(nil, scene.Root) {
		id := was.At(slot).ID
		for _, side := range []Side{Mine, Theirs} {
			kept := m.sides[side.other()].Get(id)
			if !was.At(slot).Inner() || kept == nil || m.get(id) == nil {
				continue
			}
			_, has := m.homeOf(side, root, id)
			_, hasParent := m.homeOf(side, root, kept.Parent)
			if !has && hasParent {
				m.addConflict(id, Conflict{DeletedBy: side})
			}
		}
	}
}

// askAboutPrefab asks about all that only one side has of a prefab which both have made.
func (m *merger) askAboutPrefab() error {
	if !m.isPrefab || m.base.Len() > 0 || m.sides[Mine].Len() == 0 || m.sides[Theirs].Len() == 0 {
		return nil
	}
	for _, side := range []Side{Mine, Theirs} {
		s := m.sides[side]
		for _, e := range m.sides[side.other()].All() {
			if s.Get(e.ID) == nil && (e.Parent == 0 || s.Get(e.Parent) != nil) {
				m.addConflict(e.ID, Conflict{DeletedBy: side})
			}
		}
	}
	return m.askAboutMembers(scene.Root)
}

// askAboutMembers asks about each component or override that only one side has, on the entities of my subtree that both have as new records.
func (m *merger) askAboutMembers(top scene.Slot) error {
	s := m.sides[Mine]
	for _, slot := range s.Subtree(nil, top) {
		id := s.At(slot).ID
		base, mine, theirs := m.versions(id)
		if base != nil && slot != top || theirs == nil || m.get(id) == nil {
			continue
		}
		for _, f := range differences(mine, theirs) {
			asked := f.Path.Parent() == components || f.Path.Parent() == overridesField
			if changesPrefab(mine, theirs) { // one side has unpacked more
				asked = f.Path == "/prefab" && base == nil
			}
			if !asked || f.Old != "" && f.New != "" {
				continue
			}
			if base.IsInstance() && mine.IsInstance() && value(f.Old+f.New).same(jsonOf(base).finder()(f.Path)) {
				continue // one side has dropped it
			}
			keeper := Mine
			if f.Old == "" {
				keeper = Theirs
			}
			if err := m.mergeAt(keeper, id, f.Path, undecided, ""); err != nil {
				return err
			}
		}
	}
	return nil
}
