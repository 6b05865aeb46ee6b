package world

import "plinth/engine/scene"

// Feed collects the entities whose record, matrix or flags have changed, or that have been
// deleted, for what mirrors a part of a world. It may name one that is as it was. No task may use it.
type Feed struct {
	name  string
	has   scene.Set
	slots []scene.Slot
}

// Watch returns a feed that starts with every entity. It takes the place of any other of that name.
func (w *World) Watch(name string) *Feed {
	f := &Feed{name: name}
	f.fill(w)
	for i, other := range w.feeds {
		if other.name == name {
			w.feeds[i] = f
			return f
		}
	}
	w.feeds = append(w.feeds, f)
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

func (f *Feed) add(slot scene.Slot) {
	if f.has.Put(slot, true) {
		f.slots = append(f.slots, slot)
	}
}

func (f *Feed) fill(w *World) {
	for slot := scene.Root + 1; int(slot) < len(w.entities); slot++ {
		f.add(slot)
	}
}

func (w *World) tell(slot scene.Slot) {
	for _, f := range w.feeds {
		f.add(slot)
	}
}

// Moving visits what has been moved since the last Swap, and all below it, parents first. Nothing may move meanwhile.
func (w *World) Moving(visit func(scene.Slot)) {
	w.live.eachWritten(func(slot scene.Slot) {
		above := w.Scene.Parent(slot)
		for above != scene.Root && w.live.written[above] == 0 {
			above = w.Scene.Parent(above)
		}
		if above == scene.Root {
			w.eachBelow(slot, visit)
		}
	})
}

func (w *World) eachBelow(slot scene.Slot, visit func(scene.Slot)) {
	visit(slot)
	for child := range w.Scene.Children(slot) {
		w.eachBelow(child, visit)
	}
}

// grip is the entities whose transforms a transaction has changed in a running world.
type grip struct {
	tx    *scene.Tx
	slots scene.Set
}

func (g *grip) follow(open *scene.Tx, p scene.Patch) {
	if open != g.tx {
		*g = grip{tx: open}
	}
	for _, c := range p {
		if open != nil && c.Before != nil && c.After != nil && c.Before.Transform != c.After.Transform {
			g.slots.Put(c.Slot, true)
		}
	}
}

// Held reports whether a drag that is still under way has moved an entity or an ancestor, in a world that runs.
func (w *World) Held(slot scene.Slot) bool {
	g := &w.live.grip
	if g.tx == nil || g.tx != w.Scene.Open() {
		return false
	}
	for slot != scene.Root && !g.slots.Has(slot) {
		slot = w.Scene.Parent(slot)
	}
	return slot != scene.Root
}
