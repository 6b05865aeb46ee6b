package scene

// nameIndex finds entities by name. It is built when it is first asked, and
// dropped by an edit so large that building it again is no dearer.
type nameIndex struct {
	first map[string]Slot
	links []struct{ before, after Slot } // chain the slots of one name
}

// Named returns the entities of exactly that name, in no useful order. The
// first call, and the first after a huge edit, reads the whole scene.
func (s *Scene) Named(name string) (slots []Slot) {
	if s.names.first == nil {
		s.names = nameIndex{first: make(map[string]Slot, s.count)}
		for slot, e := range s.All() {
			s.names.add(slot, e.Name)
		}
	}
	for slot := s.names.first[name]; slot != Root; slot = s.names.links[slot].after {
		slots = append(slots, slot)
	}
	return slots
}

func (x *nameIndex) update(slot Slot, before, after *Entity, editSize int) {
	if x.first == nil || before != nil && after != nil && before.Name == after.Name {
		return
	}
	if editSize > 64+len(x.links)/8 {
		*x = nameIndex{}
		return
	}
	if before != nil {
		x.remove(slot, before.Name)
	}
	if after != nil {
		x.add(slot, after.Name)
	}
}

func (x *nameIndex) add(slot Slot, name string) {
	for int(slot) >= len(x.links) {
		x.links = append(x.links, struct{ before, after Slot }{})
	}
	after := x.first[name]
	x.links[slot].before, x.links[slot].after = Root, after
	x.links[after].before, x.first[name] = slot, slot
}

func (x *nameIndex) remove(slot Slot, name string) {
	link := x.links[slot]
	x.links[link.after].before = link.before
	switch {
	case link.before != Root:
		x.links[link.before].after = link.after
	case link.after != Root:
		x.first[name] = link.after
	default:
		delete(x.first, name)
	}
}
