package scene

import (
	"iter"
	"strings"

	"plinth/engine/geom"
	"plinth/engine/schema"
)

// Scene is a tree of entities. No edit or look-up costs more in a large scene
// than the logarithm of its size, unless its comment says so.
type Scene struct {
	records table
	slots   index
	nodes   []node
	count   int
	names   nameIndex
	open    Set // the outline's open rows
	trail   trail
	types   *schema.Set

	tx      *Tx
	inTx    Set   // the slots that tx has changed
	pending Patch // what Changes returns next
	touched Set   // the slots in pending
}

// node is a slot's place in the tree.
type node struct {
	parent   Slot
	run      *run // of its parent's children, that holds it
	children *siblings
}

// New returns an empty scene.
func New() *Scene {
	s, _ := Load(nil, nil)
	return s
}

// Len returns the number of entities.
func (s *Scene) Len() int { return s.count }

// Slots returns one more than the highest slot.
func (s *Scene) Slots() int { return len(s.nodes) }

// At returns the record in a slot, or nil if that entity is deleted.
func (s *Scene) At(slot Slot) *Entity { return s.records.At(slot) }

// Get returns an entity's record, or nil.
func (s *Scene) Get(id ID) *Entity {
	if slot := s.Slot(id); slot != Root || id == SettingsID {
		return s.At(slot)
	}
	return nil
}

// Slot returns an entity's slot, or Root if the scene never had it.
func (s *Scene) Slot(id ID) Slot { return s.slots.find(id).slot }

// Parent returns the slot of an entity's parent.
func (s *Scene) Parent(slot Slot) Slot { return s.nodes[slot].parent }

// Snapshot costs one pointer for every 256 entities.
func (s *Scene) Snapshot() Snapshot { return s.records.snapshot() }

// All yields every entity, in no useful order.
func (s *Scene) All() iter.Seq2[Slot, *Entity] { return s.records.All() }

// Under reports whether slot is ancestor or lies below it.
func (s *Scene) Under(slot, ancestor Slot) bool {
	for slot != ancestor && slot != Root {
		slot = s.Parent(slot)
	}
	return slot == ancestor
}

// Path returns the names from the top level down to an entity, joined by slashes.
func (s *Scene) Path(slot Slot) string {
	var names []string
	for _, step := range s.lineage(slot, nil) {
		names = append(names, s.At(step).Name)
	}
	return strings.Join(names, "/")
}

// Matrix maps an entity's space into the world. It walks the entity's ancestors.
func (s *Scene) Matrix(slot Slot) geom.Affine {
	if slot == Root {
		return geom.Identity()
	}
	above, local := s.Matrix(s.Parent(slot)), s.At(slot).Transform.Matrix()
	return above.Mul(&local)
}

// Changes returns what has changed since the last call, for the one follower
// of the scene. The result is valid until the next edit.
func (s *Scene) Changes() Patch {
	changes := s.pending[:0]
	for _, c := range s.pending {
		s.touched.Put(c.Slot, false)
		c.After = s.At(c.Slot)
		if c.After != c.Before {
			changes = append(changes, c)
		}
	}
	s.pending = changes[:0]
	return changes
}

// slotFor gives an ID a slot if it has none.
func (s *Scene) slotFor(id ID) Slot {
	s.slots.reserve(1)
	c := s.slots.find(id)
	if c.id == 0 {
		*c = cell{id, Slot(len(s.nodes))}
		s.slots.used, s.nodes = s.slots.used+1, append(s.nodes, node{})
	}
	return c.slot
}

// swap is the one place where a record changes; a nil record deletes.
func (s *Scene) swap(slot Slot, e *Entity) {
	old := s.At(slot)
	if s.touched.Put(slot, true) {
		s.pending = append(s.pending, Change{Slot: slot, Before: old})
	}
	s.records.put(slot, e)
	if slot == Root {
		return
	}
	s.names.update(slot, old, e, len(s.pending))
	if old != nil && e != nil && old.Parent == e.Parent && old.Order == e.Order {
		return
	}
	if old != nil {
		if s.trail.has.Has(slot) {
			s.trail.backTo(s.Parent(slot))
		}
		s.unlink(slot)
		s.count--
	}
	if e != nil {
		s.link(slot, s.Slot(e.Parent))
		s.count++
	}
}

// Setting returns one of the scene's settings, or its default. The caller must not change it.
func (s *Scene) Setting(t *schema.Type) schema.Data {
	if own := s.At(Root).Component(t); own != nil {
		return own
	}
	return t.New()
}
