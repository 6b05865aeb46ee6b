package prefab

import (
	"slices"

	"plinth/engine/scene"
)

// expand makes all of an instance in a scene what its prefab and its overrides say.
func (in *instance) expand(tx *scene.Tx) error {
	s := tx.Scene
	inner, added := in.members(s)
	for _, slot := range added {
		if e := s.At(slot); e.Parent != in.root.ID && e.Parent != in.idOf(e.Prefab.Under) {
			if err := tx.Put(slot, in.attached(e, false)); err != nil {
				return err
			}
		}
	}
	for _, slot := range inner {
		if e := s.At(slot); e != nil {
			if _, stays := in.nodeOf(e.ID); !stays {
				if err := in.evict(tx, slot); err != nil {
					return err
				}
			}
		}
	}
	for i := range in.nodes {
		if _, err := in.update(tx, i); err != nil {
			return err
		}
	}
	return in.attachChildren(tx)
}

// members lists the inner entities, parents first, and the children that have been added under one.
func (in *instance) members(s *scene.Scene) (inner, added []scene.Slot) {
	return in.below(s, s.Slot(in.root.ID))
}

func (in *instance) below(s *scene.Scene, top scene.Slot) (inner, added []scene.Slot) {
	for i := 0; ; i++ {
		for child := range s.Children(top) {
			if e := s.At(child); in.owns(e) {
				inner = append(inner, child)
			} else if e.Prefab != nil && e.Prefab.Under != 0 {
				added = append(added, child)
			}
		}
		if i == len(inner) {
			return inner, added
		}
		top = inner[i]
	}
}

// update brings one node up to date, and reports whether that has added it. Its parent must be up to date.
func (in *instance) update(tx *scene.Tx, i int) (added bool, err error) {
	s := tx.Scene
	slot := s.Slot(in.idOf(in.nodes[i].ID))
	var old *scene.Entity
	if slot != scene.Root {
		old = s.At(slot)
	}
	in.sharePart(old)
	e := in.record(i)
	switch wanted := e != nil && (i == 0 || old != nil && old.Parent == e.Parent || in.owns(s.Get(e.Parent))); {
	case old != nil && !in.owns(old):
	case wanted && old != nil:
		err = tx.Put(slot, e)
	case wanted:
		_, err = tx.Add(e)
		added = true
	case old != nil:
		err = in.evict(tx, slot)
	}
	return added, err
}

// sharePart lets new records have the same part as one that is there already, which may be nil.
func (in *instance) sharePart(e *scene.Entity) {
	if in.part == nil && e.Inner() && in.owns(e) && !e.IsInstance() && e.Prefab.Under == 0 {
		in.part = e.Prefab
	}
}

// evict deletes an inner entity. What has been added below it waits under the root.
func (in *instance) evict(tx *scene.Tx, slot scene.Slot) error {
	_, added := in.below(tx.Scene, slot)
	for _, child := range added {
		if err := tx.Put(child, in.attached(tx.Scene.At(child), false)); err != nil {
			return err
		}
	}
	tx.Delete(slot)
	return nil
}

// attachChildren moves those that wait under the root to their inner entities.
func (in *instance) attachChildren(tx *scene.Tx) error {
	s := tx.Scene
	var waiting []scene.Slot
	for child := range s.Children(s.Slot(in.root.ID)) {
		if p := s.At(child).Prefab; p != nil && p.Under != 0 {
			waiting = append(waiting, child)
		}
	}
	for _, child := range waiting {
		e := s.At(child)
		if err := tx.Put(child, in.attached(e, in.owns(s.Get(in.idOf(e.Prefab.Under))))); err != nil {
			return err
		}
	}
	return nil
}

// collapse leaves of an instance, or of what was one, only its root and the children that were added, in their stored form.
func collapse(tx *scene.Tx, root scene.Slot) error {
	s := tx.Scene
	in := instance{root: s.At(root)}
	inner, added := in.members(s)
	for _, slot := range added {
		e, p := s.At(slot).Copy(), *s.At(slot).Prefab
		p.Instance, e.Parent, e.Prefab = 0, in.root.ID, &p
		if err := tx.Put(slot, e); err != nil {
			return err
		}
	}
	for _, slot := range slices.Backward(inner) {
		tx.Delete(slot)
	}
	return nil
}
