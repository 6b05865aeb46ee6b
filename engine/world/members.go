package world

import (
	"cmp"
	"slices"

	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Member is one entity's component.
type Member struct {
	Slot scene.Slot
	Data schema.Data
}

// Members lists the entities that have a component, by slot. It is valid until
// the world next changes. The first call may read the whole scene, so a task must be given the list and not ask for it.
func (w *World) Members(t *schema.Type) []Member {
	list, known := w.members[t]
	if !known && slices.Contains(w.used, t) {
		for slot, e := range w.Scene.All() {
			for _, c := range e.Components {
				if c.Type == t {
					list = append(list, Member{slot, c.Data})
				}
			}
		}
		w.members[t] = list
	}
	return list
}

// noteUse records an entity's types of component, so that a plugin which the scene does not use costs no search of it.
func (w *World) noteUse(e *scene.Entity) {
	if e == nil {
		return
	}
	for _, c := range e.Components {
		if !slices.Contains(w.used, c.Type) {
			w.used = append(w.used, c.Type)
		}
	}
}

// First returns the first visible entity in the tree that has a component, or Root. It calls Members.
func (w *World) First(t *schema.Type) (first scene.Slot) {
	for _, m := range w.Members(t) {
		if w.Flags(m.Slot)&Hidden == 0 && (first == scene.Root || precedes(w.Scene, m.Slot, first)) {
			first = m.Slot
		}
	}
	return first
}

// precedes is the order of [scene.Scene.Sort], without its allocations.
func precedes(s *scene.Scene, a, b scene.Slot) bool {
	deeper := depth(s, a) - depth(s, b)
	for range deeper {
		a = s.Parent(a)
	}
	for range -deeper {
		b = s.Parent(b)
	}
	if a == b {
		return deeper < 0
	}
	for s.Parent(a) != s.Parent(b) {
		a, b = s.Parent(a), s.Parent(b)
	}
	x, y := s.At(a), s.At(b)
	return cmp.Or(cmp.Compare(x.Order, y.Order), cmp.Compare(x.ID, y.ID)) < 0
}

func depth(s *scene.Scene, slot scene.Slot) (n int) {
	for ; slot != scene.Root; slot = s.Parent(slot) {
		n++
	}
	return n
}

// maxInserts is the largest patch for which lists are mended, and not made again.
const maxInserts = 64

func (w *World) followMembers(p scene.Patch) {
	for t, list := range w.members {
		for _, c := range p {
			if c.Slot == scene.Root || c.Before != nil && c.After != nil && c.Before.SharesComponents(c.After) {
				continue
			}
			before, after := dataOf(c.Before, t), dataOf(c.After, t)
			if before == after {
				continue
			}
			i, found := slices.BinarySearchFunc(list, c.Slot, func(m Member, slot scene.Slot) int { return cmp.Compare(m.Slot, slot) })
			if found && after != nil {
				list[i].Data = after
				continue
			} else if len(p) > maxInserts {
				delete(w.members, t)
				break
			} else if found {
				list = slices.Delete(list, i, i+1)
			} else if after != nil {
				list = slices.Insert(list, i, Member{c.Slot, after})
			}
			w.members[t] = list
		}
	}
}

func dataOf(e *scene.Entity, t *schema.Type) schema.Data {
	if e == nil {
		return nil
	}
	return e.Component(t)
}
