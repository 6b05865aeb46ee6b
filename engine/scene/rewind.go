package scene

import (
	"cmp"
	"slices"
)

// Checkpoint is a running scene, with its Spawner, at one time.
type Checkpoint struct {
	records Snapshot
	slots   int
	spawner Spawner
}

// Checkpoint costs as much as a Snapshot.
func (p *Spawner) Checkpoint(s *Scene) Checkpoint {
	return Checkpoint{s.Snapshot(), s.Slots(), p.clone()}
}

func (p *Spawner) clone() Spawner {
	return Spawner{p.count, p.spawned.Clone(), slices.Clone(p.dead), slices.Clone(p.free)}
}

// Restore takes a scene back to a checkpoint, after which the same spawns get the same IDs and slots again.
// Follow must hand the scene's Changes on. No transaction may be open.
func (p *Spawner) Restore(s *Scene, c *Checkpoint, follow func()) {
	changed := s.Snapshot().differing(c.records)
	for _, slot := range changed { // first, so that no follower sees one entity turn into another
		if now, was := s.At(slot), c.records.At(slot); now != nil && was != nil && now.ID != was.ID {
			for _, below := range s.Subtree(nil, slot) {
				s.swap(below, nil)
				changed = append(changed, below)
			}
		}
	}
	follow()
	for _, slot := range changed {
		if was := c.records.At(slot); was != nil && slot != Root {
			s.index(cell{was.ID, slot})
		}
	}
	for _, slot := range changed {
		s.swap(slot, c.records.At(slot))
	}
	follow()
	p.restoreSlots(s, c)
}

func (s *Scene) index(c cell) {
	s.slots.reserve(1)
	if found := s.slots.find(c.id); found.id == 0 {
		*found = c
		s.slots.used++
	}
}

// restoreSlots forgets the IDs that have been given out since, and frees their slots in the order in which they were taken.
func (p *Spawner) restoreSlots(s *Scene, c *Checkpoint) {
	later := p.free
	for n := c.spawner.count + 1; n <= p.count; n++ {
		id := ID(firstSpawned + n)
		if slot := s.Slot(id); slot != Root && (s.At(slot) == nil || s.At(slot).ID != id) {
			s.slots.remove(id)
			later = append(later, slot)
		}
	}
	*p = c.spawner.clone()
	for _, dead := range p.dead {
		s.index(dead)
	}
	later = slices.DeleteFunc(later, func(slot Slot) bool { return int(slot) < c.slots })
	slices.SortFunc(later, func(a, b Slot) int { return cmp.Compare(b, a) })
	p.free = append(slices.Compact(later), p.free...)
}

// differing lists the slots whose records are others, at a cost that follows their number.
func (s Snapshot) differing(older Snapshot) (slots []Slot) {
	for n, p := range s.pages {
		if n < len(older.pages) && p == older.pages[n] {
			continue
		}
		for i, e := range p {
			if slot := Slot(n*pageSize + i); e != older.At(slot) {
				slots = append(slots, slot)
			}
		}
	}
	return slots
}

// Suspend sets an open transaction aside. Before resume is called, all records must be put back as they are now.
func (s *Scene) Suspend() (resume func()) {
	tx, inTx := s.tx, s.inTx
	s.tx, s.inTx = nil, Set{}
	return func() { s.tx, s.inTx = tx, inTx }
}

// Reapply does or undoes a patch in a scene that has gone on since: in only the fields that it changed, and to only the entities that are left.
func (s *Scene) Reapply(p Patch, undo bool) {
	var patch Patch
	for _, c := range p {
		if undo {
			c.Before, c.After = c.After, c.Before
		}
		now := s.At(c.Slot)
		switch {
		case s.Slot(cmp.Or(c.Before, c.After).ID) != c.Slot || (now == nil) != (c.Before == nil):
			continue
		case c.After != nil && now != nil:
			c.After = Carry(now, c.Before, c.After)
		}
		patch = append(patch, c)
	}
	s.Apply(s.withoutOrphans(patch))
}

// withoutOrphans makes a patch leave a tree: what would be left without its parent is deleted too, or stays so.
func (s *Scene) withoutOrphans(patch Patch) Patch {
	after := map[Slot]*Entity{}
	for _, c := range patch {
		after[c.Slot] = c.After
	}
	var survives func(slot Slot) bool
	survives = func(slot Slot) bool {
		e, changed := after[slot]
		if !changed {
			e = s.At(slot)
		}
		return e != nil && (e.Parent == 0 || s.Slot(e.Parent) != Root && survives(s.Slot(e.Parent)))
	}
	for i, c := range patch {
		if survives(c.Slot) {
			continue
		}
		patch[i].After = nil
		if s.At(c.Slot) == nil {
			continue
		}
		for _, below := range s.Subtree(nil, c.Slot) {
			if _, changed := after[below]; !changed && !survives(below) {
				after[below], patch = nil, append(patch, Change{Slot: below})
			}
		}
	}
	return patch
}
