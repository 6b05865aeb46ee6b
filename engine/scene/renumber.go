package scene

import "strings"

// renumber gives the entities their slots, and their records their places in
// memory, in tree order. Files list them by random ID; but whatever visits many
// does so in tree order, and is several times faster if that runs along memory.
func (s *Scene) renumber() {
	order, slotOf := s.Subtree(append(make([]Slot, 0, len(s.nodes)), Root), Root), make([]Slot, len(s.nodes))
	for slot, old := range order {
		slotOf[old] = Slot(slot)
	}
	old, nodes := s.records, make([]node, len(order), len(order)*17/16)
	pages := make([]*page, (len(order)+pageSize-1)/pageSize)
	eachPage(len(order), func(from, to int) {
		pages[from/pageSize] = packPage(old.Snapshot, order[from:to])
		for slot := from; slot < to; slot++ {
			nodes[slot] = s.nodes[order[slot]]
		}
		for slot := from; slot < to; slot++ {
			nodes[slot].renumber(slotOf)
		}
	})
	s.records = table{Snapshot{pages}, make([]bool, len(pages))}
	for i, c := range s.slots.cells {
		s.slots.cells[i].slot = slotOf[c.slot]
	}
	s.nodes = nodes
}

func (n *node) renumber(slotOf []Slot) {
	n.parent = slotOf[n.parent]
	if n.children != nil {
		for _, r := range n.children.runs {
			for i, child := range r.slots {
				r.slots[i] = slotOf[child]
			}
		}
	}
}

// packPage copies records into one block, and their names and keys into another.
func packPage(from Snapshot, slots []Slot) *page {
	p, block, size := new(page), make([]Entity, len(slots)), 0
	for i, slot := range slots {
		p[i] = from.At(slot)
	}
	for i := range block {
		block[i], p[i] = *p[i], &block[i]
		size += len(block[i].Name) + len(block[i].Order)
	}
	var text strings.Builder
	text.Grow(size)
	pack := func(s string) string {
		text.WriteString(s)
		return text.String()[text.Len()-len(s):]
	}
	for i := range block {
		block[i].Name, block[i].Order = pack(block[i].Name), Order(pack(string(block[i].Order)))
	}
	return p
}
