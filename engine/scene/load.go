package scene

import "slices"

// Load builds a scene from records with distinct IDs, which it takes over;
// settings may be nil. An entity whose parent is missing, or is its own
// descendant, goes to the top level and is returned among the strays. Records
// without an Order follow their siblings in the order given.
func Load(settings *Entity, entities []*Entity) (s *Scene, strays []*Entity) {
	s = &Scene{slots: make(map[ID]Slot, len(entities)+1), nodes: make([]node, 1, len(entities)+1)}
	if settings == nil {
		settings = &Entity{ID: SettingsID, Transform: identity}
	}
	s.slots[SettingsID], s.count = Root, len(entities)
	s.records.put(Root, settings)
	for _, e := range entities {
		s.records.put(s.slotFor(e.ID), e)
	}
	for slot, e := range s.All() {
		if s.nodes[slot].parent = s.Slot(e.Parent); e.Parent != 0 && s.Parent(slot) == Root {
			e.Parent, strays = 0, append(strays, e)
		}
	}
	strays = append(strays, s.breakCycles()...)
	s.groupSiblings()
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
			e.Parent, s.nodes[slot].parent, strays = 0, Root, append(strays, e)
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
	start := int32(0)
	for parent, end := range ends[:len(s.nodes)] {
		if end > start {
			s.adopt(Slot(parent), grouped[start:end:end])
		}
		start = end
	}
}

func (s *Scene) adopt(parent Slot, family []Slot) {
	var last Order
	for _, slot := range family {
		last = max(last, s.At(slot).Order)
	}
	for _, slot := range family {
		if e := s.At(slot); e.Order == "" {
			last = Between(last, "")
			e.Order = last
		}
	}
	slices.SortFunc(family, s.compareSiblings)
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
