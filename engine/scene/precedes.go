package scene

import "cmp"

// Precedes is the order of [Scene.Sort], without its allocations.
func Precedes(s *Scene, a, b Slot) bool {
	deeper := depth(s, a) - depth(s, b)
	for range deeper {
		a = s.Parent(a)
	}
	for range -deeper {
		b = s.Parent(b)
	}
	if a == b {
		return deeper < 0
	}
	for s.Parent(a) != s.Parent(b) {
		a, b = s.Parent(a), s.Parent(b)
	}
	x, y := s.At(a), s.At(b)
	return cmp.Or(cmp.Compare(x.Order, y.Order), cmp.Compare(x.ID, y.ID)) < 0
}

func depth(s *Scene, slot Slot) (n int) {
	for ; slot != Root; slot = s.Parent(slot) {
		n++
	}
	return n
}
