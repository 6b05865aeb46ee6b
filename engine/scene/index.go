package scene

import (
	"math/bits"
	"math/rand/v2"
)

// index finds an ID's slot. Nothing is ever taken out of it, so it can be a
// plain open-addressed array, which takes a huge edit's IDs several times as fast as a map.
type index struct {
	cells []cell // a power of two of them, of which at most three quarters are used
	used  int
}

type cell struct {
	id   ID // 0 is free
	slot Slot
}

// scatter is not fixed, so that no file can be made whose IDs all collide.
var scatter = rand.Uint64() | 1

// find returns the cell that has id, or the free one where it would go.
func (x *index) find(id ID) *cell {
	high, low := bits.Mul64(uint64(id)^scatter, 0x9e3779b97f4a7c15)
	for i := high ^ low; ; i++ {
		if c := &x.cells[i&uint64(len(x.cells)-1)]; c.id == id || c.id == 0 {
			return c
		}
	}
}

// reserve makes room for n more IDs.
func (x *index) reserve(n int) {
	if needed := (x.used+n)*4/3 + 1; needed > len(x.cells) {
		old := x.cells
		x.cells = make([]cell, 1<<bits.Len(uint(needed)))
		for _, c := range old {
			if c.id != 0 {
				*x.find(c.id) = c
			}
		}
	}
}
