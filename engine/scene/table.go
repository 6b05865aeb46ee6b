package scene

import (
	"iter"
	"slices"
)

// Slot is an entity's place in the dense arrays of one Scene and of whatever
// follows that Scene. An ID keeps its slot for as long as the Scene lives, also
// while it is deleted, unless a [Spawner] has made and destroyed it.
type Slot int32

// Root is the slot of the settings record, and the parent of the top level.
const Root Slot = 0

const pageSize = 256

type page [pageSize]*Entity

// Snapshot is a Scene's records at one moment. It is safe to read from any goroutine.
type Snapshot struct{ pages []*page }

// At returns the record in a slot, or nil.
func (s Snapshot) At(slot Slot) *Entity {
	if n := int(slot) / pageSize; n < len(s.pages) {
		return s.pages[n][slot%pageSize]
	}
	return nil
}

// Slots returns a number that is above every slot.
func (s Snapshot) Slots() int { return len(s.pages) * pageSize }

// All yields every record but the settings, in the order of their slots.
func (s Snapshot) All() iter.Seq2[Slot, *Entity] {
	return func(yield func(Slot, *Entity) bool) {
		for n, p := range s.pages {
			for i, e := range p {
				if slot := Slot(n*pageSize + i); e != nil && slot != Root && !yield(slot, e) {
					return
				}
			}
		}
	}
}

// table is a paged array of records whose pages are copied when they are first
// written after a snapshot.
type table struct {
	Snapshot
	shared []bool
}

func (t *table) put(slot Slot, e *Entity) {
	n := int(slot) / pageSize
	for n >= len(t.pages) {
		t.pages, t.shared = append(t.pages, new(page)), append(t.shared, false)
	}
	if t.shared[n] {
		own := *t.pages[n]
		t.pages[n], t.shared[n] = &own, false
	}
	t.pages[n][slot%pageSize] = e
}

func (t *table) snapshot() Snapshot {
	for n := range t.shared {
		t.shared[n] = true
	}
	return Snapshot{slices.Clone(t.pages)}
}
