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
// the world next changes. The first call reads the whole scene, so a task must be given the list and not ask for it.
func (w *World) Members(t *schema.Type) []Member {
	list, known := w.members[t]
	if !known {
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

// maxInserts is the largest patch for which lists are mended, and not made again.
const maxInserts = 64

func (w *World) followMembers(p scene.Patch) {
	for t, list := range w.members {
		for _, c := range p {
			before, after := dataOf(c.Before, t), dataOf(c.After, t)
			if before == after || c.Slot == scene.Root {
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
			} else {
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
