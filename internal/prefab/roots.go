package prefab

import (
	"maps"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// formerRoot is a source that instances may have. An instance's Transform
// places that, and goes on doing so once another entity is the prefab's root.
type formerRoot struct {
	Source string `json:"source"`
	// Frame is where it stood when it was last the root, in the space of the root of today: three axes and the origin.
	Frame [4]geom.Vec3 `json:"frame"`
	// Promoted says that the root of today was an inner entity of those instances, which links and overrides may name.
	Promoted bool `json:"promoted,omitzero"`
}

// formerRoots lists them, oldest first, by the root that followed them. The last of a list is the source of new instances.
// There are several lists only where branches changed the root in different ways.
type formerRoots map[string][]formerRoot

func newFormerRoot(source scene.ID) formerRoot {
	f := formerRoot{Source: source.String()}
	f.setMatrix(geom.Identity())
	return f
}

func (f *formerRoot) matrix() geom.Affine {
	return geom.Affine{Axes: [3]geom.Vec3(f.Frame[:3]), Origin: f.Frame[3]}
}

func (f *formerRoot) setMatrix(m geom.Affine) {
	if isIdentity(m) {
		m = geom.Identity()
	}
	f.Frame = [4]geom.Vec3{m.Axes[0], m.Axes[1], m.Axes[2], m.Origin}
}

func isIdentity(m geom.Affine) bool {
	const tolerance = 1e-8 // records are rounded to nine decimals
	for i, axis := range geom.Identity().Axes {
		if m.Axes[i].Sub(axis).Len() > tolerance {
			return false
		}
	}
	return m.Origin.Len() <= tolerance
}

func indexOfSource(list []formerRoot, source scene.ID) int {
	text := source.String()
	return slices.IndexFunc(list, func(f formerRoot) bool { return f.Source == text })
}

func (all formerRoots) has(source scene.ID) bool {
	for _, list := range all {
		if indexOfSource(list, source) >= 0 {
			return true
		}
	}
	return false
}

// newSource returns the source that a new instance gets.
func (all formerRoots) newSource(root scene.ID) scene.ID {
	list := all[root.String()]
	if len(list) == 0 {
		return root
	}
	id, err := schema.ParseEntityID(list[len(list)-1].Source)
	if err != nil {
		return root
	}
	return id
}

// find returns how instances with that source stand, in the space of the entity that it also returns. A source
// that is not listed is from before the lists were kept, and goes with the oldest. The entity is nil if no list is of use.
func (all formerRoots) find(s *scene.Scene, source scene.ID) (found formerRoot, in *scene.Entity) {
	for _, key := range append([]string{firstRoot(s).ID.String()}, slices.Sorted(maps.Keys(all))...) {
		id, _ := schema.ParseEntityID(key) // no entity has the ID 0
		list, e := all[key], s.Get(id)
		if e == nil || len(list) == 0 {
			continue
		}
		i := indexOfSource(list, source)
		if i >= 0 {
			return list[i], e
		}
		if in == nil && source != firstRoot(s).ID {
			found, in = list[0], e
		}
	}
	return found, in
}
