package scene

import (
	"cmp"
	"fmt"
	"slices"
)

// Spawner adds and deletes the entities of a running level, outside any transaction. Their IDs are the same in
// every run, and the slots of those that it has both added and deleted are used again. The zero Spawner is ready.
type Spawner struct {
	count   uint64
	spawned Set
	dead    []cell // destroyed since the last Recycle
	free    []Slot
}

const firstSpawned = 0x5000_0000_0000_0000

// Spawn adds a copy of a record as the last child of parent, which may be the Root, and returns its slot.
func (p *Spawner) Spawn(s *Scene, e *Entity, parent Slot) (Slot, error) {
	if s.At(parent) == nil || s.addedByTx(parent) {
		return Root, fmt.Errorf("the parent of %s is gone", e.Name)
	}
	e = e.Copy()
	e.ID, e.Parent, e.Order = p.nextID(s), 0, Between("", "")
	if parent != Root {
		e.Parent = s.At(parent).ID
	}
	if last := s.LastChild(parent); last != Root {
		e.Order = Between(s.At(last).Order, "")
	}
	slot := Slot(len(s.nodes))
	if len(p.free) > 0 {
		slot = p.free[len(p.free)-1]
	} else {
		s.nodes = append(s.nodes, node{})
		p.free = append(p.free, slot)
	}
	if err := cmp.Or(s.checkShadowed(e), (&Tx{Scene: s}).check(slot, nil, e)); err != nil {
		return Root, err
	}
	p.free = p.free[:len(p.free)-1]
	s.index(cell{e.ID, slot})
	p.spawned.Put(slot, true)
	s.swap(slot, e)
	return slot, nil
}

// addedByTx reports whether taking the open transaction back would delete an entity.
func (s *Scene) addedByTx(slot Slot) bool {
	return s.inTx.Has(slot) && slices.ContainsFunc(s.tx.patch, func(c Change) bool { return c.Slot == slot && c.Before == nil })
}

// nextID counts through a range that a random ID is most unlikely to be in, and passes over any that is.
func (p *Spawner) nextID(s *Scene) ID {
	for {
		p.count++
		if id := ID(firstSpawned + p.count); s.Slot(id) == Root {
			return id
		}
	}
}

// Destroy deletes a subtree, as [Scene.Subtree] lists it. No open transaction may have changed any of it.
func (p *Spawner) Destroy(s *Scene, subtree []Slot) {
	for _, slot := range subtree {
		if p.spawned.Put(slot, false) {
			p.dead = append(p.dead, cell{s.At(slot).ID, slot})
		}
		s.swap(slot, nil)
	}
}

// Recycle frees the slots of the spawned entities that have been destroyed, and visits each.
// Call it once all that keeps state by slot has seen them gone.
func (p *Spawner) Recycle(s *Scene, visit func(Slot)) {
	for _, c := range p.dead {
		if s.At(c.slot) != nil { // an undo has brought it back
			continue
		}
		s.slots.remove(c.id)
		s.open.Put(c.slot, false)
		p.free = append(p.free, c.slot)
		visit(c.slot)
	}
	p.dead = p.dead[:0]
}
