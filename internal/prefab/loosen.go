package prefab

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"plinth/engine/scene"
)

// loosened returns one of the instance's records as it is once the instance has been unpacked, one level deep.
func (in *instance) loosened(e *scene.Entity) *scene.Entity {
	var p scene.Prefab
	i, _ := in.nodeOf(e.ID)
	switch n := in.nodes[i]; {
	case n.Inner():
		p = scene.Prefab{PrefabRef: n.Prefab.PrefabRef, Instance: in.idOf(n.Prefab.Instance), Inner: true}
	case n.IsInstance():
		p = scene.Prefab{PrefabRef: n.Prefab.PrefabRef, Overrides: in.nestedOverrides(i), Expanded: true}
		fallthrough
	case n.Prefab != nil:
		if n.Prefab.Instance != 0 {
			p.Instance, p.Under = in.idOf(n.Prefab.Instance), n.Prefab.Under
		}
	}
	if i == 0 {
		p.Instance, p.Under = in.root.Prefab.Instance, in.root.Prefab.Under
	}
	e = e.Copy()
	e.SetPrefab(p)
	return e
}

// nestedOverrides returns those of an instance in the prefab, with this instance's own on top.
func (in *instance) nestedOverrides(i int) []scene.Override {
	n := in.nodes[i]
	nested := in.library.instance(n.Entity, in.Name)
	nested.overrides = relinkOverrides(nested.overrides, func(id scene.ID) scene.ID {
		if _, inside := in.index[id]; inside {
			return in.idOf(id)
		}
		return id
	})
	differs := map[int]*differ{}
	for _, o := range in.overrides {
		j, ok := in.index[cmp.Or(o.Entity, in.anchor)]
		if !ok || !nested.owns(in.nodes[j].Entity) || j == i && OwnedByRoot(o.Field) {
			continue
		}
		k, _ := nested.nodeOf(in.nodes[j].ID)
		if differs[k] == nil {
			differs[k] = nested.differ(k)
		}
		differs[k].set(o.Field, o.JSON)
	}
	nested.take(slices.Collect(maps.Values(differs))...)
	return nested.overrides
}

// OwnedByRoot reports whether a field of an instance's root is its own, and so never an override.
func OwnedByRoot(field string) bool {
	return field == "" || field == "name" || field == "order" || field == "locked" || Within(field, scene.TransformType.Name)
}

// Unpack turns an outermost instance into plain entities and the instances that were nested in it. All keep their IDs.
func (x *Instances) Unpack(tx *scene.Tx, root scene.Slot) error {
	s := tx.Scene
	in := x.instance(s.At(root))
	if in.Err != nil {
		return fmt.Errorf("%s cannot be unpacked: %w", in.root.Name, in.Err)
	}
	inner, added := in.members(s)
	for _, slot := range append(inner, root) {
		if err := tx.Put(slot, in.loosened(s.At(slot))); err != nil {
			return err
		}
	}
	for _, slot := range added {
		e, p := s.At(slot).Copy(), *s.At(slot).Prefab
		p.Instance, p.Under = 0, 0
		if s.At(s.Parent(slot)).Inner() {
			nested := x.instance(s.Get(s.At(s.Parent(slot)).Prefab.Instance))
			p.Instance, p.Under = nested.root.ID, nested.sourceOf(e.Parent)
		}
		e.SetPrefab(p)
		if err := tx.Put(slot, e); err != nil {
			return err
		}
	}
	return nil
}

// Detach returns a record as it would be with the instances round it unpacked, as far as one for which goesAlong holds.
func (x *Instances) Detach(s *scene.Scene, e *scene.Entity, goesAlong func(root scene.ID) bool) *scene.Entity {
	if e.Prefab == nil || e.Prefab.Instance == 0 {
		return e
	}
	root := s.Get(e.Prefab.Instance)
	if !e.Inner() { // an added child goes by its parent
		p, parent := *e.Prefab, s.Get(e.Parent)
		if goesAlong(root.ID) {
			return e
		}
		p.Instance, p.Under = 0, 0
		if parent.Inner() && goesAlong(parent.ID) {
			parent = x.Detach(s, parent, goesAlong)
			if parent.Inner() {
				nested := x.instance(x.Detach(s, s.Get(parent.Prefab.Instance), goesAlong))
				p.Instance, p.Under = nested.root.ID, nested.sourceOf(parent.ID)
			}
		}
		e = e.Copy()
		e.SetPrefab(p)
		return e
	}
	for e.Inner() && !goesAlong(e.Prefab.Instance) {
		in := x.instance(root)
		e = in.loosened(e)
		if e.Inner() {
			root = in.loosened(s.Get(e.Prefab.Instance))
		}
	}
	if !e.Inner() && e.Prefab != nil && e.Prefab.Instance != 0 && !goesAlong(e.Prefab.Instance) {
		p := *e.Prefab
		p.Instance, p.Under = 0, 0
		e.SetPrefab(p)
	}
	return e
}

// CopyID returns the ID of an inner entity in a copy of its instance.
func CopyID(id, instance, copied scene.ID) scene.ID { return newShift(instance, copied).of(id) }
