package collision

import (
	"slices"

	"plinth/engine/component"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// Index keeps a Snapshot of a world up to date, at a cost that follows what has changed.
type Index struct {
	// Name is that of its [world.Feed].
	Name string
	// Patience is for a world that runs: what is moving stays as it was for so many updates, and is then left out until it rests.
	Patience int

	feed     *world.Feed
	snapshot *Snapshot
	entries  []*entry // by slot
	moving   []scene.Slot
	left     scene.Set // out
	leftOut  []scene.Slot
}

// entry never changes.
type entry struct {
	listed, latest []*Shape
	moving         int // for so many updates
}

// Update returns the same snapshot for as long as nothing in it changes. It leaves some subtrees out. No task may call it.
func (x *Index) Update(w *world.World, without []scene.Slot) *Snapshot {
	fresh := x.feed == nil
	if fresh {
		x.feed, x.snapshot = world.Watch(w, x.Name), new(Snapshot)
	}
	x.entries = append(x.entries, make([]*entry, max(w.Scene.Slots()-len(x.entries), 0))...)
	stale := slices.Concat(x.moving, x.leaveOut(w, without))
	x.feed.Drain(func(slot scene.Slot) {
		if !x.left.Has(slot) {
			stale = append(stale, slot)
		}
	})
	for _, t := range schema.Implementing[component.Poser]() {
		for i, all := 0, w.Members(t); i < len(all) && w.Running(); i++ {
			stale = append(stale, all[i].Slot)
		}
	}
	slices.Sort(stale)
	var removed, added []*Shape
	solids := Of(w)
	x.moving = nil
	for _, slot := range slices.Compact(stale) {
		old, next := x.next(solids, slot, fresh)
		x.entries[slot] = next
		if !sameShapes(old.listed, next.listed) {
			removed, added = append(removed, old.listed...), append(added, next.listed...)
		}
	}
	if removed != nil || added != nil {
		x.snapshot = x.snapshot.With(removed, added)
	}
	return x.snapshot
}

// leaveOut returns the entities that were left out and are not, or the other way round.
func (x *Index) leaveOut(w *world.World, tops []scene.Slot) (changed []scene.Slot) {
	before, listed := x.left, x.leftOut
	x.left, x.leftOut = scene.Set{}, nil
	for _, top := range tops {
		x.leftOut = w.Scene.Subtree(x.leftOut, top)
	}
	for _, slot := range x.leftOut {
		if x.left.Put(slot, true) && !before.Has(slot) {
			changed = append(changed, slot)
		}
	}
	return append(changed, slices.DeleteFunc(slices.Clone(listed), x.left.Has)...)
}

func (x *Index) next(s *Solids, slot scene.Slot, fresh bool) (old, next *entry) {
	old, next = x.entries[slot], new(entry)
	if old == nil {
		old = new(entry)
	}
	if w := s.world; w.Scene.At(slot) != nil && !x.left.Has(slot) && (w.Flags(slot)&world.Hidden == 0 || s.shapes[slot] != nil) {
		next.latest = s.AppendShapes(nil, slot, w.Matrix(slot), renderable.Of(w).Poses.Current(slot))
	}
	switch {
	case sameShapes(next.latest, old.listed):
		next.latest, next.listed = old.listed, old.listed
	case x.Patience == 0 || fresh || next.latest == nil || sameShapes(next.latest, old.latest):
		next.listed = next.latest
	default:
		next.moving, x.moving = old.moving+1, append(x.moving, slot)
		if next.moving <= x.Patience {
			next.listed = old.listed
		}
	}
	return old, next
}

func sameShapes(a, b []*Shape) bool {
	return slices.EqualFunc(a, b, func(a, b *Shape) bool { return a.hash == b.hash })
}
