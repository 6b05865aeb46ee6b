package world

import (
	"slices"

	"plinth/engine/scene"
)

// Feed collects the entities whose record, matrix or flags have changed, or that have been deleted,
// for what catches up with a world when it chooses to. It may name one that is as it was. No task may use it.
type Feed struct {
	world *World
	name  string
	has   scene.Set
	slots []scene.Slot
}

// Watch returns a feed that starts with every entity. It takes the place of any other of that name.
func Watch(w *World, name string) *Feed {
	f := &Feed{world: w, name: name}
	others := slices.DeleteFunc(slices.Clone(w.followers.Load().all), func(each Follower) bool {
		other, ok := each.(*Feed)
		return ok && other.name == name
	})
	w.setFollowers(append(others, f))
	f.Reset()
	return f
}

// Drain visits, once each, the entities that have changed since the last call.
func (f *Feed) Drain(visit func(scene.Slot)) {
	for _, slot := range f.slots {
		f.has.Put(slot, false)
		visit(slot)
	}
	f.slots = f.slots[:0]
}

// Reset implements [Follower]. It names the slots of deleted entities too.
func (f *Feed) Reset() {
	for slot := scene.Root + 1; int(slot) < len(f.world.flags); slot++ {
		f.Update(slot, Moved)
	}
}

// Update implements [Updater].
func (f *Feed) Update(slot scene.Slot, _ Change) {
	if f.has.Put(slot, true) {
		f.slots = append(f.slots, slot)
	}
}
