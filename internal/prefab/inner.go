package prefab

import (
	"slices"

	"plinth/engine/scene"
)

// InnerID returns the ID that an entity of a prefab has in an instance, of either form. With 0 it is the instance's source.
func (l *Library) InnerID(root *scene.Entity, source scene.ID) scene.ID {
	in := l.bare(root.Prefab.PrefabRef, root.ID, "")
	if source == 0 {
		source = in.anchor
	}
	return in.idOf(source)
}

// SourceID undoes InnerID. It never returns 0.
func (l *Library) SourceID(root *scene.Entity, id scene.ID) scene.ID {
	in := l.bare(root.Prefab.PrefabRef, root.ID, "")
	return in.sourceOf(id)
}

// Removed returns the IDs of the inner entities that the instances in a scene lack, and would have again if they were reverted.
func (x *Instances) Removed(s *scene.Scene) map[scene.ID]bool {
	ids := map[scene.ID]bool{}
	for _, f := range x.families {
		for slot := range f.roots {
			root := s.At(slot)
			if !root.IsInstance() || !slices.ContainsFunc(root.Prefab.Overrides, func(o scene.Override) bool { return o.Field == "" }) {
				continue
			}
			in := x.instance(root)
			for _, n := range in.nodes {
				if id := in.idOf(n.ID); s.Get(id) == nil {
					ids[id] = true
				}
			}
		}
	}
	return ids
}

// Clash returns another instance that has taken one of an outermost instance's inner entities, or nil.
// That happens where two branches made different prefabs of the same entities.
func (x *Instances) Clash(s *scene.Scene, root *scene.Entity) *scene.Entity {
	in := x.instance(root)
	for _, n := range in.nodes[1:] {
		if e := s.Get(in.idOf(n.ID)); e.Inner() && !in.owns(e) {
			return s.Get(e.Prefab.Instance)
		}
	}
	return nil
}

// Waiting reports whether an added child is under its instance's root because the entity that it was added to is not there.
func Waiting(e *scene.Entity) bool {
	return e.Prefab != nil && !e.Inner() && e.Prefab.Under != 0 && e.Parent == e.Prefab.Instance
}

// Relinked returns a record whose links, those in its overrides too, lead where to says. That is e itself if none changes.
func Relinked(e *scene.Entity, to map[scene.ID]scene.ID) *scene.Entity {
	if len(e.Unknown) == 0 && !e.IsInstance() && !slices.ContainsFunc(e.Components, func(c scene.Component) bool { return c.Type.HasLinks() }) {
		return e
	}
	rename := func(id scene.ID) scene.ID {
		if next, ok := to[id]; ok {
			return next
		}
		return id
	}
	next := e.Copy()
	relinkEntity(next, to)
	next.Unknown = slices.Clone(e.Unknown)
	for i, u := range next.Unknown {
		next.Unknown[i].JSON = relink(u.JSON, rename)
	}
	if e.IsInstance() {
		p := *e.Prefab
		p.Overrides = relinkOverrides(p.Overrides, rename)
		next.Prefab = &p
	}
	if next.Equal(e) {
		return e
	}
	return next
}
