package renderable

import (
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// Substitute is what an entity shows in place of its own geometry. The zero Substitute is none.
type Substitute struct {
	// Generator runs only if no entity shows one with that key. Its Builder has no scale. If it is nil, nothing shows.
	Generator component.Generator
	Key       uint64          // stands for all that it makes; not 0
	For       scene.Component // that it takes the place of
}

// Substitute is for a [world.Propagator], which must then return the entity.
func (s *Set) Substitute(slot scene.Slot, with Substitute) {
	if with.Key == 0 {
		delete(s.substitutes, slot)
	} else {
		s.substitutes[slot] = with
	}
}

func (s *Set) substituted(with Substitute) *Prototype {
	o, key := &s.objects, generatorKey{of: with.For.Type, substitute: with.Key}
	if with.Generator == nil {
		return &o.nothing
	} else if l := o.prototypes[key]; l != nil && !o.outdated[l] {
		return l
	}
	l := &Prototype{Bounds: geom.EmptyBox(), origin: &origin{generatorKey: key, from: with.For.Data}}
	with.Generator.Generate(builder{o.meshCache, l})
	o.generatedCache.add(l)
	return l
}
