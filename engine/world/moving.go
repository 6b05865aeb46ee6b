package world

import "plinth/engine/scene"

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

// dragged is the entities whose transforms a transaction has changed in a running world.
type dragged struct {
	tx    *scene.Tx
	slots scene.Set
}

func (g *dragged) follow(open *scene.Tx, p scene.Patch) {
	if open != g.tx {
		*g = dragged{tx: open}
	}
	for _, c := range p {
		if open != nil && c.Before != nil && c.After != nil && c.Before.Transform != c.After.Transform {
			g.slots.Put(c.Slot, true)
		}
	}
}

// Dragged reports whether a drag that is still under way has moved an entity or an ancestor, in a world that runs.
func (w *World) Dragged(slot scene.Slot) bool {
	g := &w.live.dragged
	if g.tx == nil || g.tx != w.Scene.Open() {
		return false
	}
	for slot != scene.Root && !g.slots.Has(slot) {
		slot = w.Scene.Parent(slot)
	}
	return slot != scene.Root
}
