package prefab

import "plinth/engine/scene"

// shift takes the IDs in a prefab to those in one instance.
//
// An ID is scrambled and read as two halves (a, b). With (a, b)·(c, d) = (a+c, b + 5^a·d) those are a group,
// and an inner entity's ID is instance · root⁻¹ · source. That is as good as a hash, but it can be undone
// and it nests: making a prefab, applying an added child and unpacking all leave every ID as it was.
type shift struct{ a, b, power uint32 }

func newShift(from, to scene.ID) shift {
	fromA, fromB := halves(from)
	toA, toB := halves(to)
	s := shift{a: toA - fromA, power: 1}
	n, square := s.a, uint32(5)
	for range 14 {
		s.power *= 1 + (square-1)*(n&1) // without a branch, which random bits would mislead
		n, square = n>>1, square*square
	}
	s.power *= 1 + (square-1)*n // square is now 1 + 2^16·m, whose powers have no further terms below 2^32
	s.b = toB - s.power*fromB
	return s
}

func (s shift) of(id scene.ID) scene.ID {
	c, d := halves(id)
	x := uint64(s.a+c)<<32 | uint64(s.b+s.power*d)
	return scene.ID(scramble(x, 0x9cb4b2f8129337db, 0x4f74430c22a54005)) // the inverses of the factors in halves
}

func halves(id scene.ID) (a, b uint32) {
	x := scramble(uint64(id), 0xff51afd7ed558ccd, 0xc4ceb9fe1a85ec53)
	return uint32(x >> 32), uint32(x)
}

func scramble(x, first, second uint64) uint64 {
	x = (x ^ x>>33) * first
	x = (x ^ x>>33) * second
	return x ^ x>>33
}
