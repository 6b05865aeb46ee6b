package scene

import (
	"cmp"
	"iter"
	"slices"

	"plinth/engine/internal/cores"
)

// Load builds a scene from records, which it may change, and is nil if two have
// the same ID. Settings may be nil. An entity whose parent is missing, or is its own
// descendant, goes to the top level and is returned among the strays. Records
// without an Order follow their siblings in the order given.
func Load(settings *Entity, entities []*Entity) (s *Scene, strays []*Entity) {
	s = &Scene{nodes: make([]node, 0, len(entities)+1), count: len(entities)}
	s.slots.reserve(len(entities) * 17 / 16)
	if settings == nil {
		settings = &Entity{ID: SettingsID, Transform: identity}
	}
	s.records.put(s.slotFor(SettingsID), settings)
	for _, e := range entities {
		s.records.put(s.slotFor(e.ID), e)
	}
	for slot, e := range s.All() {
		if s.nodes[slot].parent = s.Slot(e.Parent); e.Parent != 0 && s.Parent(slot) == Root {
			e.Parent, e.Stray, strays = 0, true, append(strays, e)
		}
	}
	strays = append(strays, s.breakCycles()...)
	if len(s.nodes) != len(entities)+1 {
		return nil, nil
	}
	s.groupSiblings()
	s.renumber()
	return s, strays
}

func (s *Scene) breakCycles() (strays []*Entity) {
	seenFrom := make([]Slot, len(s.nodes))
	for start := range s.All() {
		slot := start
		for ; slot != Root && seenFrom[slot] == 0; slot = s.Parent(slot) {
			seenFrom[slot] = start
		}
		if slot != Root && seenFrom[slot] == start {
			e := s.At(slot)
			e.Parent, e.Stray, s.nodes[slot].parent, strays = 0, true, Root, append(strays, e)
		}
	}
	return strays
}

// groupSiblings sorts all slots by parent, in one array, and each family by its keys.
func (s *Scene) groupSiblings() {
	ends := make([]int32, len(s.nodes)+1)
	for slot := range s.All() {
		ends[s.Parent(slot)+1]++
	}
	for i := 1; i < len(ends); i++ {
		ends[i] += ends[i-1]
	}
	grouped := make([]Slot, s.count)
	for slot := range s.All() {
		parent := s.Parent(slot)
		grouped[ends[parent]] = slot
		ends[parent]++
	}
	eachPage(len(s.nodes), func(from, to int) {
		for parent := from; parent < to; parent++ {
			start := int32(0)
			if parent > 0 {
				start = ends[parent-1]
			}
			if end := ends[parent]; end > start {
				s.adopt(Slot(parent), grouped[start:end:end])
			}
		}
	})
}

// eachPage shares out the pages of n slots among the cores.
func eachPage(n int, do func(from, to int)) {
	cores.Share((n+pageSize-1)/pageSize, func(pages iter.Seq[int]) {
		for page := range pages {
			do(page*pageSize, min((page+1)*pageSize, n))
		}
	})
}

func (s *Scene) adopt(parent Slot, family []Slot) {
	type key struct {
		prefix uint64 // of the order, which settles most comparisons without a look at the record
		order  Order
		slot   Slot
	}
	var few [128]key
	keys, last := slices.Grow(few[:0], len(family)), Order("")
	for _, slot := range family {
		keys = append(keys, key{order: s.At(slot).Order, slot: slot})
	}
	for i := range keys {
		keys[i].prefix = keys[i].order.prefix()
	}
	for i := range keys {
		last = max(last, keys[i].order)
	}
	for i := range keys {
		if keys[i].order == "" {
			last = Between(last, "")
			s.At(keys[i].slot).Order, keys[i].prefix = last, last.prefix()
		}
	}
	slices.SortFunc(keys, func(a, b key) int {
		if a.prefix != b.prefix {
			return cmp.Compare(a.prefix, b.prefix)
		}
		return s.compareSiblings(a.slot, b.slot)
	})
	for i := range keys {
		family[i] = keys[i].slot
	}
	children := &siblings{count: len(family), rows: stale}
	for slots := range slices.Chunk(family, maxRun/2) {
		r := &run{slots: slots, rows: stale, place: len(children.runs)}
		children.runs = append(children.runs, r)
		for _, slot := range slots {
			s.nodes[slot].run = r
		}
	}
	s.nodes[parent].children = children
}
