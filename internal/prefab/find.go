package prefab

import (
	"slices"

	"plinth/engine/scene"
)

// knows reports whether a prefab has an entity, or had it as its root.
func (f file) knows(source scene.ID) bool {
	return f.err == nil && (f.Get(source) != nil || f.roots.has(source))
}

// candidates returns the prefabs that a reference may stand for if its name does not fit: the best of those that know its source.
func (l *Library) candidates(ref scene.PrefabRef, missing bool) []string {
	var renamed, variants, roots, others []string
	for _, name := range l.names() {
		f := l.file(name)
		if !f.knows(ref.Source) {
			continue
		}
		e := f.Get(ref.Source)
		switch {
		case slices.Contains(member[[]string](f.Scene, formerNamesKey), ref.Name):
			renamed = append(renamed, name)
		case e.IsInstance() && e.Prefab.Source == e.ID: // a prefab was made of the entity, and then this one of the instance
			if missing && e == firstRoot(f.Scene) && e.Prefab.Name != ref.Name && l.file(e.Prefab.Name).knows(e.ID) {
				variants = append(variants, name)
			}
		case e == firstRoot(f.Scene) || f.roots.has(ref.Source):
			roots = append(roots, name)
		case missing:
			others = append(others, name)
		}
	}
	for _, names := range [][]string{renamed, variants, roots} {
		if names != nil {
			return names
		}
	}
	return others
}

// Foreign reports whether an instance was made from another prefab than the one that has its name now,
// as when two branches each made one of that name and only one was kept.
func (x *Instances) Foreign(root *scene.Entity) bool {
	l, ref := x.Library, root.Prefab.PrefabRef
	f := l.file(l.find(ref))
	return f.err == nil && ref.Source != 0 && !f.knows(ref.Source)
}
