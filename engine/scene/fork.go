package scene

import "slices"

// Fork returns a scene of its own that has the same slots and shares all
// records. It copies the tree's links, some 60 bytes an entity. No transaction may be open.
func (s *Scene) Fork() *Scene {
	snapshot := s.Snapshot()
	f := &Scene{
		records: table{snapshot, slices.Repeat([]bool{true}, len(snapshot.pages))},
		slots:   index{slices.Clone(s.slots.cells), s.slots.used},
		nodes:   slices.Clone(s.nodes), count: s.count,
		open: s.open.Clone(), types: s.types,
	}
	children := make([]Slot, 0, s.count)
	for parent, n := range s.nodes {
		if n.children == nil {
			continue
		}
		family := *n.children
		family.runs, f.nodes[parent].children = slices.Clone(family.runs), &family
		for i, shared := range family.runs {
			own, start := *shared, len(children)
			children = append(children, shared.slots...)
			own.slots, family.runs[i] = slices.Clip(children[start:]), &own
			for _, slot := range own.slots {
				f.nodes[slot].run = &own
			}
		}
	}
	return f
}

// Amend replaces a record of a fork from outside any transaction, as a running
// level does. One that is open goes on as if the change had come before it. The
// record must keep its place in the tree.
func (s *Scene) Amend(slot Slot, e *Entity) {
	if s.inTx.Has(slot) {
		c := &s.tx.patch[slices.IndexFunc(s.tx.patch, func(c Change) bool { return c.Slot == slot })]
		if c.Before != nil {
			c.Before = Carry(c.Before, s.At(slot), e)
		}
	}
	s.swap(slot, e)
}

// Restate is Amend for a Transform that the scene's follower has already, and so is not told of. No transaction may be open.
func (s *Scene) Restate(slot Slot, t Transform) {
	e := s.At(slot).Copy()
	e.Transform = t
	s.records.put(slot, e)
}
