package world

import (
	"maps"
	"slices"

	"plinth/engine/component"
	"plinth/engine/scene"
)

// layers is which layers there are, and what this user has done to them and to the rest of the view.
type layers struct {
	members map[string]int
	states  map[string]Flags // Concealed and Locked; none is 0
	apart   *scene.Set       // concealed without their descendants, or nil; it never changes
}

func (l *layers) clone() layers { return layers{maps.Clone(l.members), maps.Clone(l.states), l.apart} }

// count takes note of a record that has changed, and reports whether it is in another layer now.
func (l *layers) count(before, after *scene.Entity) bool {
	from, to := component.LayerOf(before), component.LayerOf(after)
	if from == to {
		return false
	}
	if to != "" {
		l.members[to]++
	}
	l.members[from]--
	if l.members[from] <= 0 {
		delete(l.members, from)
	}
	return true
}

// userFlags returns the flags of an entity whose parent has those above, without those that its record sets.
func (w *World) userFlags(slot scene.Slot, e *scene.Entity, above Flags) Flags {
	flags := above & (Hidden | Locked | concealedBelow)
	var own Flags
	if len(w.layers.states) > 0 {
		own = w.layers.states[component.LayerOf(e)]
	}
	flags |= own & Locked
	if own&Concealed != 0 || w.concealed.Has(slot) {
		flags |= concealedBelow
	}
	if flags&concealedBelow != 0 || w.layers.apart != nil && w.layers.apart.Has(slot) {
		flags |= Concealed
	}
	return flags
}

// Layers lists the layers that entities name, sorted.
func (w *World) Layers() []string { return slices.Sorted(maps.Keys(w.layers.members)) }

// Layer returns how many entities name a layer, and whether this user has it Concealed or Locked.
func (w *World) Layer(name string) (members int, state Flags) {
	return w.layers.members[name], w.layers.states[name]
}

// SetLayer conceals or locks a layer for this user, or does so no more. It changes no record, and reads them all.
func (w *World) SetLayer(name string, state Flags) {
	state &= Concealed | Locked
	if name == "" || state == w.layers.states[name] {
		return
	}
	w.layers.states[name] = state
	if state == 0 {
		delete(w.layers.states, name)
	}
	w.reflag(func(_ scene.Slot, e *scene.Entity) bool { return component.LayerOf(e) == name })
}

// Isolated reports whether entities have been set apart.
func (w *World) Isolated() bool { return w.layers.apart != nil }

// SetApart conceals these entities, but not their descendants, in the place of those that were
// set apart before; nil is none. It keeps the set, changes no record, and reads them all.
func (w *World) SetApart(apart *scene.Set) {
	old := w.layers.apart
	w.layers.apart = apart
	if old != apart {
		w.reflag(func(slot scene.Slot, _ *scene.Entity) bool {
			return (old != nil && old.Has(slot)) != (apart != nil && apart.Has(slot))
		})
	}
}

func (w *World) reflag(stale func(scene.Slot, *scene.Entity) bool) {
	var slots []scene.Slot
	for slot, e := range w.Scene.All() {
		if stale(slot, e) {
			w.flags[slot], slots = w.flags[slot]|moved, append(slots, slot)
		}
	}
	w.begin(len(slots))
	for _, slot := range slots {
		w.refresh(slot)
	}
	w.Commit()
}
