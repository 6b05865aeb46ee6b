package world

import (
	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Scope returns the variables that an entity sees.
func (w *World) Scope(slot scene.Slot) component.Scope {
	return component.Scope{Scene: w.Scene, Slot: slot, Project: w.Variables}
}

// Roster tells which entities of a running world have got, changed or lost one type of component.
// While none has, asking costs the same however many there are. The zero Roster has seen none.
type Roster struct {
	begun        bool
	revision     int
	known, spare []Listing
}

// Listing is an entity's component, as a [Roster] has seen it.
type Listing struct {
	Member
	ID scene.ID
}

// Follow visits, by slot, each entity whose component is not as at the last call. Now is nil if it has gone. Visit must not change the world.
func (r *Roster) Follow(w *World, t *schema.Type, visit func(slot scene.Slot, id scene.ID, now schema.Data)) {
	if r.begun && r.revision == w.live.revisions[t] {
		return
	}
	r.begun, r.revision = true, w.live.revisions[t]
	old, next := r.known, r.spare[:0]
	for _, m := range w.Members(t) {
		id := w.Scene.At(m.Slot).ID
		for len(old) > 0 && (old[0].Slot < m.Slot || old[0].Slot == m.Slot && old[0].ID != id) {
			visit(old[0].Slot, old[0].ID, nil)
			old = old[1:]
		}
		same := len(old) > 0 && old[0].Slot == m.Slot
		if !same || old[0].Data != m.Data {
			visit(m.Slot, id, m.Data)
		}
		if same {
			old = old[1:]
		}
		next = append(next, Listing{m, id})
	}
	for _, gone := range old {
		visit(gone.Slot, gone.ID, nil)
	}
	r.known, r.spare = next, r.known
}

// All lists them by slot, as they were at the last Follow. It is valid until the next.
func (r *Roster) All() []Listing { return r.known }

// revise counts a change to each type of component that it touches.
func (l *live) revise(c scene.Change) {
	if c.Before != nil && c.After != nil && c.Before.SharesComponents(c.After) {
		return
	}
	if l.revisions == nil {
		l.revisions = map[*schema.Type]int{}
	}
	for _, pair := range [2][2]*scene.Entity{{c.Before, c.After}, {c.After, c.Before}} {
		if pair[0] == nil {
			continue
		}
		for _, each := range pair[0].Components {
			if each.Data != dataOf(pair[1], each.Type) {
				l.revisions[each.Type]++
			}
		}
	}
}
