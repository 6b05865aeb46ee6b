package merge

import (
	"slices"

	"plinth/engine/scene"
)

// areRivals reports whether the sides are two prefabs that have one name and nothing else in common.
func (m *merger) areRivals() bool {
	mine, theirs := m.sides[Mine], m.sides[Theirs]
	if !m.isPrefab || mine.Len() == 0 || theirs.Len() == 0 {
		return false
	}
	for _, e := range mine.All() {
		if theirs.Get(e.ID) != nil || m.base.Get(e.ID) != nil {
			return false
		}
	}
	for _, e := range theirs.All() {
		if m.base.Get(e.ID) != nil {
			return false
		}
	}
	return true
}

// markRivals makes a conflict of two such prefabs. Both stay in the file.
func (m *merger) markRivals() {
	mine := m.sides[Mine]
	order := mine.At(mine.LastChild(scene.Root)).Order
	for _, side := range []Side{Mine, Theirs} {
		s := m.sides[side]
		for slot := range s.Children(scene.Root) {
			e := s.At(slot).Copy()
			if side == Theirs { // my root stays the root
				order = scene.Between(order, "")
				e.Order = order
			}
			m.records[e.ID] = e
			m.addConflict(e.ID, Conflict{DeletedBy: side.other(), Rival: true})
		}
	}
}

func isRival(c Conflict) bool { return c.Rival }

// withRivals widens a choice of one of two prefabs' entities to all of them, since it is a choice between the prefabs.
func withRivals(s *scene.Scene, slots []scene.Slot, wanted func(int, Conflict) bool) ([]scene.Slot, func(scene.Slot, int, Conflict) bool) {
	var given scene.Set
	chosen := false
	for _, slot := range slots {
		given.Put(slot, true)
		for i, c := range Conflicts(s.At(slot)) {
			chosen = chosen || c.Rival && wanted(i, c)
		}
	}
	if chosen {
		slots = slices.Clone(slots)
		for slot, e := range s.All() {
			if !given.Has(slot) && slices.ContainsFunc(Conflicts(e), isRival) {
				slots = append(slots, slot)
			}
		}
	}
	return slots, func(slot scene.Slot, i int, c Conflict) bool {
		if c.Rival {
			return chosen
		}
		return given.Has(slot) && wanted(i, c)
	}
}
