package scene

import (
	"math/bits"
	"math/rand/v2"
)

// index finds an ID's slot. It is a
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
func (x *index) find(id ID) *cell { return &x.cells[x.place(id)] }

func (x *index) place(id ID) uint64 {
	mask := uint64(len(x.cells) - 1)
	high, low := bits.Mul64(uint64(id)^scatter, 0x9e3779b97f4a7c15)
	i := (high ^ low) & mask
	for x.cells[i].id != id && x.cells[i].id != 0 {
		i = (i + 1) & mask
	}
	return i
}

// remove takes out an ID that is there, and puts those that follow it in again, so that no gap hides them.
func (x *index) remove(id ID) {
	mask, i := uint64(len(x.cells)-1), x.place(id)
	x.cells[i] = cell{}
	x.used--
	for i = (i + 1) & mask; x.cells[i].id != 0; i = (i + 1) & mask {
		next := x.cells[i]
		x.cells[i] = cell{}
		*x.find(next.id) = next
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
