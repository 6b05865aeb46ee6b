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

// recordUse records an entity's types of component, so that a plugin which the scene does not use costs no search of it.
func (w *World) recordUse(e *scene.Entity) {
	if e == nil {
		return
	}
	for _, c := range e.Components {
		if !slices.Contains(w.used, c.Type) {
			w.used = append(w.used, c.Type)
		}
	}
}

// First returns the first visible entity in the tree that has one of some components, or Root. It calls Members.
func (w *World) First(types ...*schema.Type) (first scene.Slot) {
	for _, t := range types {
		for _, m := range w.Members(t) {
			if w.Flags(m.Slot)&Hidden == 0 && (first == scene.Root || scene.Precedes(w.Scene, m.Slot, first)) {
				first = m.Slot
			}
		}
	}
	return first
}

func (w *World) followMembers(p scene.Patch) {
	for t, list := range w.members {
		w.members[t] = followList(list, t, p)
	}
}

func followList(list []Member, t *schema.Type, p scene.Patch) []Member {
	sorted, removed := len(list), false
	for _, c := range p {
		if c.Slot == scene.Root || c.Before != nil && c.After != nil && c.Before.SharesComponents(c.After) {
			continue
		}
		after := dataOf(c.After, t)
		if after == dataOf(c.Before, t) {
			continue
		}
		if i, found := slices.BinarySearchFunc(list[:sorted], c.Slot, func(m Member, slot scene.Slot) int { return cmp.Compare(m.Slot, slot) }); found {
			list[i].Data, removed = after, removed || after == nil
		} else if after != nil {
			list = append(list, Member{c.Slot, after})
		}
	}
	if len(list) > sorted {
		slices.SortFunc(list, func(a, b Member) int { return cmp.Compare(a.Slot, b.Slot) })
	}
	if removed {
		list = slices.DeleteFunc(list, func(m Member) bool { return m.Data == nil })
	}
	return list
}

func dataOf(e *scene.Entity, t *schema.Type) schema.Data {
	if e == nil {
		return nil
	}
	return e.Component(t)
}

// Ranks returns each entity's place in the tree, by slot. It is valid until the world
// next changes. It walks the scene if the tree has changed since the last call, so no task may call it.
func (w *World) Ranks() []int32 {
	if len(w.ranks) == 0 {
		w.ranks = append(w.ranks, make([]int32, w.Scene.Slots())...)
		for rank, slot := range w.Scene.Subtree(nil, scene.Root) {
			w.ranks[slot] = int32(rank)
		}
	}
	return w.ranks
}
