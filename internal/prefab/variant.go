package prefab

import (
	"cmp"
	"slices"

	"plinth/engine/scene"
)

// renaming takes the IDs in one prefab to those of the same entities in another.
type renaming func(scene.ID) scene.ID

// VariantSwap is what an instance keeps when it becomes one of a variant of its prefab:
// of one that nests or duplicates that, or that is nested in it.
type VariantSwap struct {
	Overrides []scene.Override

	old, next instance
	rename    renaming
}

// SwapForVariant returns nil if the prefabs have nothing to do with each other.
func (x *Instances) SwapForVariant(root *scene.Entity, ref scene.PrefabRef) *VariantSwap {
	s := &VariantSwap{old: x.Library.bare(root.Prefab.PrefabRef, root.ID, x.Within), next: x.Library.bare(ref, root.ID, x.Within)}
	s.rename = x.Library.correspondence(&s.old, &s.next)
	if s.rename == nil {
		return nil
	}
	for _, o := range root.Prefab.Overrides {
		source := s.rename(cmp.Or(o.Entity, s.old.anchor))
		if source != s.next.Root().ID || !OwnedByRoot(o.Field) {
			o.Entity = s.next.keyOf(source)
			s.Overrides = append(s.Overrides, o)
		}
	}
	slices.SortFunc(s.Overrides, scene.CompareOverrides)
	return s
}

// Attach returns an added child in its stored form, under the same entity of the variant. It is nil if that has none.
func (s *VariantSwap) Attach(child *scene.Entity) *scene.Entity {
	var p scene.Prefab
	if child.Prefab != nil {
		p = *child.Prefab
	}
	i, ok := s.next.index[s.rename(cmp.Or(p.Under, s.old.sourceOf(child.Parent)))]
	if !ok {
		return nil
	}
	p.Instance, p.Under = 0, 0
	if i > 0 {
		p.Under = s.next.nodes[i].ID
	}
	child = child.Copy()
	child.Parent = s.old.root.ID
	child.SetPrefab(p)
	return child
}

// NewIDs records the inner entities that get another ID.
func (s *VariantSwap) NewIDs(to map[scene.ID]scene.ID) {
	for _, n := range s.old.nodes[1:] {
		source := s.rename(n.ID)
		_, stays := s.next.index[source]
		if stays && s.old.idOf(n.ID) != s.next.idOf(source) {
			to[s.old.idOf(n.ID)] = s.next.idOf(source)
		}
	}
}

// bare returns an instance with no overrides. Its IDs are right even if the prefab cannot be had.
func (l *Library) bare(ref scene.PrefabRef, id scene.ID, within string) instance {
	in := l.instance(&scene.Entity{ID: id, Prefab: &scene.Prefab{PrefabRef: ref}}, within)
	if in.Err != nil && ref.Source != 0 {
		in.Template = placeholder(in.Name, in.Err)
		in.nodes[0].ID, in.index = ref.Source, map[scene.ID]int{ref.Source: 0}
		in.anchor, in.forth = ref.Source, newShift(ref.Source, id)
	}
	return in
}

// nested returns the instance that a node is, if the prefab's own file has it.
func (in *instance) nested(i int) (instance, bool) {
	n := in.nodes[i]
	if !n.IsInstance() || n.Inner() {
		return instance{}, false
	}
	return in.library.bare(n.Prefab.PrefabRef, n.ID, in.Name), true
}

// correspondence also goes by the prefab that from is a variant of, which finds another variant of that.
func (l *Library) correspondence(from, to *instance) renaming {
	if rename := l.embedding(from, to); rename != nil {
		return rename
	}
	for i := range from.nodes {
		nested, ok := from.nested(i)
		if !ok {
			continue
		}
		rename := copying(&nested, to)
		if i == 0 {
			rename = l.correspondence(&nested, to)
		}
		if rename != nil {
			return func(id scene.ID) scene.ID { return rename(nested.sourceOf(id)) }
		}
	}
	return nil
}

// embedding finds the first place where one prefab, or a duplicate of it, lies in another.
func (l *Library) embedding(inner, outer *instance) renaming {
	if inner.Name == outer.Name {
		return copying(inner, outer)
	}
	for i := range outer.nodes {
		nested, ok := outer.nested(i)
		if !ok {
			continue
		}
		if rename := l.embedding(inner, &nested); rename != nil {
			return func(id scene.ID) scene.ID { return nested.idOf(rename(id)) }
		}
	}
	return copying(inner, outer)
}

// copying returns nil unless two prefabs are the same, or one began as a duplicate of the other.
func copying(from, to *instance) renaming {
	if from.Name == to.Name {
		return func(id scene.ID) scene.ID { return id }
	}
	for _, n := range to.nodes {
		if related(from.anchor, n.ID) {
			return newShift(from.anchor, n.ID).of
		}
	}
	for _, n := range from.nodes {
		if related(n.ID, to.Root().ID) {
			return newShift(n.ID, to.Root().ID).of
		}
	}
	return nil
}
