package scene

import (
	"cmp"
	"errors"
	"iter"
	"slices"

	"plinth/engine/internal/cores"
)

// ErrSameID refuses records of which two have one ID.
var ErrSameID = errors.New("two entities have the same ID")

// Load is [Assemble] for records that are known to be sound. The scene is nil if they are not.
func Load(settings *Entity, entities []*Entity) (s *Scene, strays []*Entity) {
	s, strays, _ = Assemble(settings, entities)
	return s, strays
}

// Assemble builds a scene from records, which it may change. Settings may be nil.
// An entity whose parent is missing, or that has the lowest ID in a cycle, goes to
// the top level and is returned among the strays, which are sorted by ID. Records
// without an Order follow their siblings in the order given.
func Assemble(settings *Entity, entities []*Entity) (s *Scene, strays []*Entity, err error) {
	if len(entities) > MaxEntities {
		return nil, nil, ErrTooMany
	}
	s = &Scene{nodes: make([]node, 0, len(entities)+1), count: len(entities)}
	s.slots.reserve(len(entities) * 17 / 16)
	if settings == nil {
		settings = &Entity{ID: SettingsID, Transform: identity}
	}
	s.records.put(s.slotFor(SettingsID), settings)
	for _, e := range entities {
		s.records.put(s.slotFor(e.ID), e)
	}
	if len(s.nodes) != len(entities)+1 {
		return nil, nil, ErrSameID
	}
	for slot, e := range s.All() {
		s.nodes[slot].parent = s.Slot(e.Parent)
		if e.Parent != 0 && s.Parent(slot) == Root {
			strays = append(strays, s.lift(slot))
		}
	}
	if strays, err = s.makeTree(strays); err != nil {
		return nil, nil, err
	}
	slices.SortFunc(strays, func(a, b *Entity) int { return cmp.Compare(a.ID, b.ID) })
	s.groupSiblings()
	s.renumber()
	return s, strays, nil
}

// lift makes an entity a stray.
func (s *Scene) lift(slot Slot) *Entity {
	e := s.At(slot)
	e.Parent, e.Stray, s.nodes[slot].parent = 0, true, Root
	return e
}

// makeTree breaks cycles, which adds to strays, and refuses a tree that is too deep.
func (s *Scene) makeTree(strays []*Entity) ([]*Entity, error) {
	const unseen, climbing = 0, -1
	depths := make([]int16, len(s.nodes))
	var way []Slot // up from start
	for start := range s.All() {
		for depths[start] == unseen {
			slot := start
			for way = way[:0]; slot != Root && depths[slot] == unseen; slot = s.Parent(slot) {
				depths[slot], way = climbing, append(way, slot)
			}
			if depths[slot] == climbing {
				lowest := slices.MinFunc(way[slices.Index(way, slot):], func(a, b Slot) int { return cmp.Compare(s.At(a).ID, s.At(b).ID) })
				strays = append(strays, s.lift(lowest))
				for _, step := range way {
					depths[step] = unseen
				}
				continue
			}
			for _, step := range slices.Backward(way) {
				depths[step] = depths[s.Parent(step)] + 1
				if depths[step] > maxDepth {
					return nil, tooDeep(s.At(step))
				}
			}
		}
	}
	return strays, nil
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
