// Package each keeps a system's state for each entity that has its component, and moves those entities.
package each

import (
	"cmp"
	"iter"
	"slices"

	"plinth/engine/scene"
	"plinth/engine/world"
)

// Entry is one entity's component, and what is kept for it.
type Entry[S any] struct {
	world.Member
	State S
}

// States keeps an S, which must hold no memory of its own, for each member. It is zero for one
// that was no member in the step before. A step that failed starts again from the same states.
type States[S any] struct {
	Now []Entry[S] // by slot

	before []Entry[S]
	step   int
}

// Begin makes Now the entries for the step of that number.
func (k *States[S]) Begin(members []world.Member, step int) {
	if step != k.step {
		k.before, k.Now, k.step = k.Now, k.before, step
	}
	k.Now = slices.Grow(k.Now[:0], len(members))[:len(members)]
	old := k.before
	for i, m := range members {
		for len(old) > 0 && old[0].Slot < m.Slot {
			old = old[1:]
		}
		k.Now[i] = (Entry[S]{Member: m})
		if len(old) > 0 && old[0].Slot == m.Slot {
			k.Now[i].State = old[0].State
		}
	}
}

// Of returns an entity's state, which is zero if it has none yet.
func (k *States[S]) Of(slot scene.Slot) (state S) {
	if found := k.Find(slot); found != nil {
		state = *found
	}
	return state
}

// Find is Of for changing it; nil if it has none.
func (k *States[S]) Find(slot scene.Slot) *S {
	if i, ok := slices.BinarySearchFunc(k.Now, slot, func(e Entry[S], slot scene.Slot) int { return cmp.Compare(e.Slot, slot) }); ok {
		return &k.Now[i].State
	}
	return nil
}

// Gone yields the entities that were members in the step before, and are none now.
func (k *States[S]) Gone() iter.Seq[scene.Slot] {
	return func(yield func(scene.Slot) bool) {
		now := k.Now
		for i := range k.before {
			slot := k.before[i].Slot
			for len(now) > 0 && now[0].Slot < slot {
				now = now[1:]
			}
			if (len(now) == 0 || now[0].Slot != slot) && !yield(slot) {
				return
			}
		}
	}
}
