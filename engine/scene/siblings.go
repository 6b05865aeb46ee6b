package scene

import (
	"cmp"
	"slices"
	"sort"
)

const (
	maxRun = 256
	stale  = -1
)

// siblings is the sorted children of one parent. They are held in short runs,
// so that one insertion or removal moves little however many there are.
type siblings struct {
	runs  []*run // none is empty
	count int
	rows  int // in the outline, with those of open descendants; or stale
	// The run and the place of the last insertion, which the next one tends to follow.
	last, lastAt int
}

type run struct {
	slots []Slot
	place int // among the runs
	rows  int
}

func (s *Scene) compareSiblings(a, b Slot) int {
	x, y := s.At(a), s.At(b)
	if c := cmp.Compare(x.Order, y.Order); c != 0 {
		return c
	}
	return cmp.Compare(x.ID, y.ID)
}

func (s *Scene) link(slot, parent Slot) {
	family := s.nodes[parent].children
	if family == nil {
		family = &siblings{runs: []*run{{}}}
		s.nodes[parent].children = family
	}
	r := s.runFor(family, slot)
	at := len(r.slots)
	if at > 0 && s.compareSiblings(slot, r.slots[at-1]) < 0 {
		at = s.placeIn(r.slots, slot, family.lastAt)
	}
	r.slots = slices.Insert(r.slots, at, slot)
	family.count, family.last, family.lastAt = family.count+1, r.place, at
	s.nodes[slot].parent, s.nodes[slot].run = parent, r
	s.staleRows(slot)
	if len(r.slots) > maxRun {
		tail := &run{slots: slices.Clone(r.slots[maxRun/2:]), rows: stale}
		r.slots = r.slots[:maxRun/2]
		for _, moved := range tail.slots {
			s.nodes[moved].run = tail
		}
		family.runs = slices.Insert(family.runs, r.place+1, tail)
		family.renumber(r.place)
	}
}

// placeIn returns where slot goes in a run. It first tries just after the place before.
func (s *Scene) placeIn(slots []Slot, slot Slot, before int) int {
	for at := before + 2; at > before && at < len(slots); at-- {
		if s.compareSiblings(slots[at-1], slot) < 0 && s.compareSiblings(slot, slots[at]) < 0 {
			return at
		}
	}
	at, _ := slices.BinarySearchFunc(slots, slot, s.compareSiblings)
	return at
}

// runFor returns the last run that begins before slot, or else the first.
func (s *Scene) runFor(family *siblings, slot Slot) *run {
	runs := family.runs
	startsAfter := func(i int) bool { return i == len(runs) || i > 0 && s.compareSiblings(slot, runs[i].slots[0]) < 0 }
	if i := family.last; i < len(runs) && !startsAfter(i) && startsAfter(i+1) {
		return runs[i]
	}
	return runs[sort.Search(len(runs), startsAfter)-1]
}

func (s *Scene) unlink(slot Slot) {
	s.staleRows(slot)
	n := &s.nodes[slot]
	family, r := s.nodes[n.parent].children, n.run
	if at := slices.Index(r.slots, slot); at == 0 {
		r.slots = r.slots[1:]
	} else {
		r.slots = slices.Delete(r.slots, at, at+1)
	}
	n.run = nil
	family.count--
	if family.count == 0 {
		s.nodes[n.parent].children = nil
	} else if len(r.slots) == 0 {
		family.runs = slices.Delete(family.runs, r.place, r.place+1)
		family.renumber(r.place)
	}
}

func (f *siblings) renumber(from int) {
	for i := from; i < len(f.runs); i++ {
		f.runs[i].place = i
	}
}

// ChildCount returns the number of an entity's children.
func (s *Scene) ChildCount(parent Slot) int {
	if family := s.nodes[parent].children; family != nil {
		return family.count
	}
	return 0
}

// FirstChild returns Root if there is none.
func (s *Scene) FirstChild(parent Slot) Slot {
	if family := s.nodes[parent].children; family != nil {
		return family.runs[0].slots[0]
	}
	return Root
}

// LastChild returns Root if there is none.
func (s *Scene) LastChild(parent Slot) Slot {
	if family := s.nodes[parent].children; family != nil {
		slots := family.runs[len(family.runs)-1].slots
		return slots[len(slots)-1]
	}
	return Root
}

// Next returns the following sibling, or Root.
func (s *Scene) Next(slot Slot) Slot {
	r, family := s.nodes[slot].run, s.nodes[s.Parent(slot)].children
	runs, at := family.runs, family.lastAt+1 // where a run of insertions has got to
	if at >= len(r.slots) || r.slots[at] != slot {
		at = slices.Index(r.slots, slot)
	}
	if at+1 < len(r.slots) {
		return r.slots[at+1]
	} else if r.place+1 < len(runs) {
		return runs[r.place+1].slots[0]
	}
	return Root
}

// Previous returns the sibling before, or Root.
func (s *Scene) Previous(slot Slot) Slot {
	r, runs := s.nodes[slot].run, s.nodes[s.Parent(slot)].children.runs
	if at := slices.Index(r.slots, slot); at > 0 {
		return r.slots[at-1]
	} else if r.place > 0 {
		slots := runs[r.place-1].slots
		return slots[len(slots)-1]
	}
	return Root
}
