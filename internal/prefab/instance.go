package prefab

import (
	"cmp"
	"slices"

	"plinth/engine/scene"
	"plinth/engine/schema"
)

// instance is one use of a Template.
type instance struct {
	*Template
	root      *scene.Entity // in either form
	overrides []scene.Override
	library   *Library
	anchor    scene.ID // the entity in the prefab that an override with no ID is for
	forth     shift
	part      *scene.Prefab // which most inner entities share; nil until it is needed
}

func (l *Library) instance(root *scene.Entity, within string) instance {
	return l.instanceOf(l.Get(root.Prefab.PrefabRef, within), root)
}

func (l *Library) instanceOf(t *Template, root *scene.Entity) instance {
	in := instance{Template: t, root: root, overrides: root.Prefab.Overrides, library: l, anchor: root.Prefab.Source}
	if in.anchor == 0 || t.Err != nil {
		in.anchor = t.Root().ID
	}
	in.forth = newShift(in.anchor, root.ID)
	if !root.Prefab.Expanded && (root.Hidden || len(root.Components) > 0 || len(root.Unknown) > 0) { // as by hand, or after a merge
		d := in.differ(0)
		d.entity(t.Root(), new(scene.Entity), root, true)
		in.take(d)
	}
	return in
}

// swapped lets the prefab's root be the instance's, also once another entity has taken the anchor's place.
func (in *instance) swapped(source scene.ID) scene.ID {
	switch source {
	case in.Root().ID:
		return in.anchor
	case in.anchor:
		return in.Root().ID
	}
	return source
}

// idOf returns the ID that an entity of the prefab has in the instance.
func (in *instance) idOf(source scene.ID) scene.ID { return in.forth.of(in.swapped(source)) }

// sourceOf undoes idOf.
func (in *instance) sourceOf(id scene.ID) scene.ID {
	return in.swapped(newShift(in.root.ID, in.anchor).of(id))
}

func (in *instance) nodeOf(id scene.ID) (int, bool) {
	i, ok := in.index[in.sourceOf(id)]
	return i, ok
}

// owns reports whether a record is the instance's root or one of its inner entities.
func (in *instance) owns(e *scene.Entity) bool {
	return e != nil && (e.ID == in.root.ID || e.Inner() && e.Prefab.Instance == in.root.ID)
}

// keyOf returns the Entity of the overrides of an entity of the prefab.
func (in *instance) keyOf(source scene.ID) scene.ID {
	if source == in.anchor {
		return 0
	}
	return source
}

// span returns where the overrides with that key lie.
func (in *instance) span(key scene.ID) (from, to int) {
	from, _ = slices.BinarySearchFunc(in.overrides, key, func(o scene.Override, key scene.ID) int { return cmp.Compare(o.Entity, key) })
	for to = from; to < len(in.overrides) && in.overrides[to].Entity == key; {
		to++
	}
	return from, to
}

func (in *instance) overridesOf(i int) []scene.Override {
	from, to := in.span(in.keyOf(in.nodes[i].ID))
	return in.overrides[from:to]
}

func (in *instance) differ(i int) *differ {
	return &differ{key: in.keyOf(in.nodes[i].ID), list: slices.Clone(in.overridesOf(i))}
}

// take gives entities the overrides that have been collected for them.
func (in *instance) take(all ...*differ) {
	var next []scene.Override
	replaced := map[scene.ID]bool{}
	for _, d := range all {
		next, replaced[d.key] = append(next, d.list...), true
	}
	for _, o := range in.overrides {
		if !replaced[o.Entity] {
			next = append(next, o)
		}
	}
	slices.SortFunc(next, scene.CompareOverrides)
	in.overrides = next
}

// record returns the instance's version of a node, or nil if it has removed it.
func (in *instance) record(i int) *scene.Entity {
	n := &in.nodes[i]
	e := n.Copy()
	if n.links != nil {
		to := make(map[scene.ID]scene.ID, len(n.links))
		for _, id := range n.links {
			to[id] = in.idOf(id)
		}
		relinkEntity(e, to)
	}
	shared := e.Components
	for _, o := range in.overridesOf(i) {
		if o.Field == "" && o.JSON == removed && i > 0 {
			return nil
		}
		applyNext(e, shared, o, in.library.types)
	}
	if i == 0 {
		return in.asRoot(e)
	}
	e.ID, e.Parent = in.idOf(n.ID), in.idOf(n.Parent)
	if n.IsInstance() {
		e.Prefab = &scene.Prefab{PrefabRef: n.Prefab.PrefabRef, Instance: in.root.ID, Inner: true}
		return e
	}
	if in.part == nil {
		in.part = &scene.Prefab{Instance: in.root.ID, Inner: true}
	}
	e.Prefab = in.part
	return e
}

func relinkEntity(e *scene.Entity, to map[scene.ID]scene.ID) {
	for _, c := range e.Components {
		if data := c.Type.Relink(c.Data, to); data != c.Data {
			e.Set(c.Type, data)
		}
	}
}

// asRoot gives the prefab's root all that is the instance's own.
func (in *instance) asRoot(e *scene.Entity) *scene.Entity {
	own := in.root
	e.ID, e.Parent, e.Name, e.Order, e.Locked, e.Stray, e.Transform = own.ID, own.Parent, own.Name, own.Order, own.Locked, own.Stray, own.Transform
	if len(e.Unknown)+len(own.Unknown) > 0 {
		isOwn := func(u schema.Unknown) bool { return u.In == "" || u.In == scene.TransformType.Name }
		e.Unknown = slices.DeleteFunc(slices.Clone(e.Unknown), isOwn)
		e.Unknown = append(e.Unknown, slices.DeleteFunc(slices.Clone(own.Unknown), func(u schema.Unknown) bool { return !isOwn(u) })...)
		sortUnknown(e)
	}
	e.Prefab = own.Prefab
	if !own.Prefab.Expanded || !slices.Equal(own.Prefab.Overrides, in.overrides) {
		p := *own.Prefab
		p.Overrides, p.Expanded = in.overrides, true
		e.Prefab = &p
	}
	return e
}
