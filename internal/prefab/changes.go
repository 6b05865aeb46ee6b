package prefab

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plinth/engine/scene"
)

// Overrides returns those of one entity of a resolved scene, which has none unless it belongs to an instance.
func (x *Instances) Overrides(s *scene.Scene, e *scene.Entity) []scene.Override {
	if !e.Inner() && !e.IsInstance() || len(s.Get(rootOf(e)).Prefab.Overrides) == 0 {
		return nil
	}
	in := x.instance(s.Get(rootOf(e)))
	if i, ok := in.nodeOf(e.ID); ok {
		return in.overridesOf(i)
	}
	return nil
}

// Holder returns the outermost instance that an entity is a part of, or directly lies in; or nil. For a root it is that itself.
func Holder(s *scene.Scene, e *scene.Entity) *scene.Entity {
	if !e.Inner() && !e.IsInstance() {
		e = s.Get(e.Parent)
	}
	if !e.Inner() && !e.IsInstance() {
		return nil
	}
	return s.Get(rootOf(e))
}

// Added reports whether an entity has been added to an instance, directly under one of its entities.
func Added(s *scene.Scene, e *scene.Entity) bool {
	parent := s.Get(e.Parent)
	return !e.Inner() && (parent.Inner() || parent.IsInstance())
}

// Change is one override, or one added child, of an instance.
type Change struct {
	Root     scene.Slot
	Override scene.Override
	Child    scene.Slot // or scene.Root if it is an override
	Entity   string     // the name of what is changed
	// Unused says that the prefab has nothing that the override fits. It is kept, since that may come back.
	Unused bool
}

// Changes lists those of an entity that lie in a field; or with "" all of it and of what is below it.
func (x *Instances) Changes(s *scene.Scene, slot scene.Slot, field string) (all []Change, err error) {
	e := s.At(slot)
	root := Holder(s, e)
	if root == nil {
		return nil, fmt.Errorf("%s is no part of a prefab instance", e.Name)
	}
	in, rootSlot := x.instance(root), s.Slot(root.ID)
	top, inside := in.nodeOf(e.ID)
	switch {
	case (!inside || !in.owns(e)) && field == "":
		return []Change{{Root: rootSlot, Child: slot, Entity: e.Name}}, nil
	case !inside || !in.owns(e):
		return nil, fmt.Errorf("%s has been added to the instance as a whole, so leave the field out", e.Name)
	case field != "" && top == 0 && OwnedByRoot(field):
		return nil, fmt.Errorf("an instance's own %s is never applied or reverted", strings.Split(field, ".")[0])
	}
	for _, o := range in.overrides {
		i, known := in.index[cmp.Or(o.Entity, in.anchor)]
		switch {
		case field == "" && (top == 0 || known && in.under(i, top)):
		case field == "" || !known || i != top || o.Field == "" || !overlap(s.Types().Current(o.Field), field):
			continue
		case !Within(o.Field, field) && !strings.Contains(o.Field, "."):
			return nil, fmt.Errorf("the %s of %s is overridden as a whole, so name it without a field", o.Field, e.Name)
		}
		c := Change{Root: rootSlot, Override: o, Entity: "@" + cmp.Or(o.Entity, in.anchor).String(), Unused: !known || !in.fits(i, o)}
		if known {
			c.Entity = cmp.Or(s.Get(in.idOf(in.nodes[i].ID)), in.nodes[i].Entity).Name
		}
		all = append(all, c)
	}
	if field != "" {
		return all, nil
	}
	inner, _ := in.below(s, slot)
	for _, parent := range append([]scene.Slot{slot}, inner...) {
		for child := range s.Children(parent) {
			if !in.owns(s.At(child)) {
				all = append(all, Change{Root: rootSlot, Child: child, Entity: s.At(child).Name})
			}
		}
	}
	return all, nil
}

func (t *Template) under(i, top int) bool {
	for i > top {
		i = t.nodes[i].parent
	}
	return i == top
}

func (in *instance) fits(i int, o scene.Override) bool {
	if i == 0 && OwnedByRoot(o.Field) {
		return false
	}
	return o.Field == "" && o.JSON == removed || apply(cmp.Or(in.record(i), in.nodes[i].Copy()), o, in.library.types)
}

// Revert drops overrides, and deletes added children. Reconcile does the rest.
func Revert(tx *scene.Tx, changes []Change) error {
	s, dropped := tx.Scene, map[scene.Slot]map[scene.Override]bool{}
	for _, c := range changes {
		if dropped[c.Root] == nil {
			dropped[c.Root] = map[scene.Override]bool{}
		}
		if c.Child == scene.Root {
			dropped[c.Root][c.Override] = true
		} else if s.At(c.Child) != nil {
			tx.Delete(c.Child)
		}
	}
	for _, c := range changes {
		if gone := dropped[c.Root]; gone != nil && s.At(c.Root) != nil {
			root := s.At(c.Root)
			p := *root.Prefab
			p.Overrides = slices.DeleteFunc(slices.Clone(p.Overrides), func(o scene.Override) bool { return gone[o] })
			if err := tx.Put(c.Root, Restated(root, p)); err != nil {
				return err
			}
		}
		delete(dropped, c.Root)
	}
	return nil
}

// Restated returns a record, where it is, as a bare instance with that prefab and those overrides, for Reconcile to expand.
func Restated(e *scene.Entity, p scene.Prefab) *scene.Entity {
	next := e.Copy()
	next.Prefab = &scene.Prefab{Expanded: true}
	next = next.Stored()
	p.Instance, p.Under, p.Expanded = 0, 0, false
	if e.Prefab != nil {
		p.Instance, p.Under = e.Prefab.Instance, e.Prefab.Under
	}
	next.SetPrefab(p)
	return next
}
