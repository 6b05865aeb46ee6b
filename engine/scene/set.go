package scene

import "slices"

// Set is a set of slots, one bit to each. The zero Set is empty.
type Set struct {
	words []uint64
	count int
}

// Has reports whether slot is in the set.
func (s *Set) Has(slot Slot) bool {
	n := int(slot >> 6)
	return n < len(s.words) && s.words[n]>>(slot&63)&1 != 0
}

// Put adds slot or takes it out, and reports whether that was a change.
func (s *Set) Put(slot Slot, in bool) bool {
	if s.Has(slot) == in {
		return false
	}
	for int(slot>>6) >= len(s.words) {
		s.words = append(s.words, 0)
	}
	s.words[slot>>6] ^= 1 << (slot & 63)
	if in {
		s.count++
	} else {
		s.count--
	}
	return true
}

// Len returns the number of slots in the set.
func (s *Set) Len() int { return s.count }

// Clone returns a set of its own.
func (s *Set) Clone() Set { return Set{slices.Clone(s.words), s.count} }
