package scene

import (
	"iter"
	"slices"
)

// Children yields an entity's children in order. The tree must not change meanwhile.
func (s *Scene) Children(parent Slot) iter.Seq[Slot] {
	return func(yield func(Slot) bool) {
		if family := s.nodes[parent].children; family != nil {
			for _, r := range family.runs {
				for _, slot := range r.slots {
					if !yield(slot) {
						return
					}
				}
			}
		}
	}
}

// Subtree appends top and its descendants in tree order; for Root, every entity.
func (s *Scene) Subtree(to []Slot, top Slot) []Slot {
	if top != Root {
		to = append(to, top)
	}
	for child := range s.Children(top) {
		to = s.Subtree(to, child)
	}
	return to
}

// lineage appends the slots from the top level down to slot.
func (s *Scene) lineage(slot Slot, to []Slot) []Slot {
	start := len(to)
	for ; slot != Root; slot = s.Parent(slot) {
		to = append(to, slot)
	}
	slices.Reverse(to[start:])
	return to
}

// Sort returns the slots in tree order and without repeats, in the same array.
func (s *Scene) Sort(slots []Slot) []Slot {
	if len(slots) > 1 && len(slots) > s.count/64 {
		var wanted Set
		for _, slot := range slots {
			wanted.Put(slot, true)
		}
		return s.collect(slots[:0], Root, &wanted)
	}
	var left, right []Slot
	slices.SortFunc(slots, func(a, b Slot) int {
		left, right = s.lineage(a, left[:0]), s.lineage(b, right[:0])
		for i := range min(len(left), len(right)) {
			if left[i] != right[i] {
				return s.compareSiblings(left[i], right[i])
			}
		}
		return len(left) - len(right)
	})
	return slices.Compact(slots)
}

func (s *Scene) collect(to []Slot, parent Slot, wanted *Set) []Slot {
	for child := range s.Children(parent) {
		if wanted.Has(child) {
			to = append(to, child)
		}
		to = s.collect(to, child, wanted)
	}
	return to
}

// Tops returns those of slots, which are in tree order, that lie below no other.
func (s *Scene) Tops(slots []Slot) []Slot {
	tops := make([]Slot, 0, len(slots))
	for i, slot := range slots {
		if i == 0 {
			tops = append(tops, slot)
			continue
		}
		last, before := tops[len(tops)-1], slots[i-1]
		// The entity before lies below the last top, or is it: that settles its children and siblings.
		if parent := s.Parent(slot); parent == s.Parent(last) || parent != before && !s.Under(slot, last) {
			tops = append(tops, slot)
		}
	}
	return tops
}
