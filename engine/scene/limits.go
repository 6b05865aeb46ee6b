package scene

import (
	"fmt"
	"slices"
)

// The limits of a scene, which hold for loading and for edits alike.
const (
	MaxEntities = 4_000_000
	maxDepth    = 2000 // the top level is 1
)

// ErrTooMany refuses a scene, or an edit, of more than [MaxEntities].
var ErrTooMany = fmt.Errorf("that is more than the limit of %d entities in a scene; split it into several scenes", MaxEntities)

func tooDeep(e *Entity) error {
	return fmt.Errorf("%.60s (@%s) takes the tree past the limit of %d levels deep; give it a parent nearer the top", e.Name, e.ID, maxDepth)
}

// trail is the way from the top level down to the parent that an edit last
// named. Bulk edits go in tree order, so the next one is seldom more than a step away.
type trail struct {
	slots []Slot
	has   Set
}

// moveTo makes slot the end of the trail, whose length is then that slot's depth.
func (t *trail) moveTo(s *Scene, slot Slot) {
	fork := slot
	for fork != Root && !t.has.Has(fork) {
		fork = s.Parent(fork)
	}
	t.backTo(fork)
	kept := len(t.slots)
	for ; slot != fork; slot = s.Parent(slot) {
		t.slots = append(t.slots, slot)
		t.has.Put(slot, true)
	}
	slices.Reverse(t.slots[kept:])
}

func (t *trail) backTo(slot Slot) {
	for last := len(t.slots) - 1; last >= 0 && t.slots[last] != slot; last-- {
		t.has.Put(t.slots[last], false)
		t.slots = t.slots[:last]
	}
}

// taller reports whether an entity and its descendants take more than that many levels.
func (s *Scene) taller(slot Slot, levels int) bool {
	if levels < 1 {
		return true
	}
	for child := range s.Children(slot) {
		if (levels == 1 || s.nodes[child].children != nil) && s.taller(child, levels-1) {
			return true
		}
	}
	return false
}
