package scene

import (
	"slices"
	"strings"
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
			e.Parent, strays = 0, append(strays, e)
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

// renumber gives the entities their slots, and their records their places in
// memory, in tree order. Files list them by random ID; but whatever visits many
// does so in tree order, and is several times faster if that runs along memory.
func (s *Scene) renumber() {
	order, slotOf := s.Subtree(append(make([]Slot, 0, len(s.nodes)), Root), Root), make([]Slot, len(s.nodes))
	for slot, old := range order {
		slotOf[old] = Slot(slot)
	}
	old, nodes := s.records, make([]node, len(order), len(order)*17/16)
	s.records = table{}
	var block []Entity
	var text strings.Builder
	pack := func(s string) string { // names and keys follow their records
		if text.Cap()-text.Len() < len(s) {
			text = strings.Builder{}
			text.Grow(max(len(s), 4096))
		}
		text.WriteString(s)
		return text.String()[text.Len()-len(s):]
	}
	for slot, was := range order {
		if len(block) == 0 {
			block = make([]Entity, min(pageSize, len(order)-slot))
		}
		block[0] = *old.At(was)
		block[0].Name, block[0].Order = pack(block[0].Name), Order(pack(string(block[0].Order)))
		s.records.put(Slot(slot), &block[0])
		block, nodes[slot] = block[1:], s.nodes[was]
		if nodes[slot].parent = slotOf[nodes[slot].parent]; nodes[slot].children != nil {
			for _, r := range nodes[slot].children.runs {
				for i, child := range r.slots {
					r.slots[i] = slotOf[child]
				}
			}
		}
	}
	for i, c := range s.slots.cells {
		s.slots.cells[i].slot = slotOf[c.slot]
	}
	s.nodes = nodes
}
