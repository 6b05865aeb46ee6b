package merge

import "plinth/engine/scene"

// Where both sides have unpacked an instance, base has none of its records. What only one side has would pass for an addition.

// contestParts asks about each part that only one side has of an instance which both have unpacked.
func (m *merger) contestParts(root scene.ID) {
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

// contestComponents asks about each component that only one side has on an entity of an instance which both have unpacked.
func (m *merger) contestComponents(root scene.ID) error {
	s := m.sides[Mine]
	for _, slot := range s.Subtree(nil, s.Slot(root)) {
		id := s.At(slot).ID
		base, mine, theirs := m.versions(id)
		if base != nil && id != root || theirs == nil || m.get(id) == nil || mine.IsInstance() || theirs.IsInstance() {
			continue
		}
		for _, f := range differences(mine, theirs) {
			if f.Path.Parent() != components {
				continue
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
