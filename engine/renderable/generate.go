package renderable

import (
	"cmp"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// generatorKey finds a prototype that has been made.
type generatorKey struct {
	of    *schema.Type
	hash  uint64     // of the component
	scale [3]float32 // zero if it does not depend on that

	substitute uint64 // in place of those, the key of a [Substitute]
}

// origin is how a prototype was made.
type origin struct {
	generatorKey
	from   schema.Data
	meshes []any // their keys
	values []any // likewise
}

// generatorOf returns an entity's first Generator that is an Aid, or its first that is none.
func generatorOf(e *scene.Entity, aid bool) (scene.Component, bool) {
	for _, c := range e.Components {
		if _, ok := c.Data.(component.Generator); ok {
			if _, aids := c.Data.(component.Aid); aids == aid {
				return c, true
			}
		}
	}
	return scene.Component{}, false
}

// scaleOf returns the lengths of an entity's axes in the world, too coarsely for a turn to change them.
func (s *Set) scaleOf(slot scene.Slot) [3]float32 {
	scale := [3]float32{1, 1, 1}
	for i, axis := range s.world.Matrix(slot).Axes {
		if length := geom.Snap(axis.Len(), 1e-6); length > 0 && length < 1e9 {
			scale[i] = float32(length)
		}
	}
	return scale
}

// prototypeOf returns the prototype that an entity shows, or nil.
func (o *objects) prototypeOf(state *entity) *Prototype {
	if state.object == 0 {
		return nil
	}
	return o.all.At(state.object).submesh.prototype
}

// staleForScale reports whether an entity shows a prototype that was made for another scale.
func (s *Set) staleForScale(slot scene.Slot) bool {
	if len(s.objects.prototypes) == 0 {
		return false
	}
	l := s.objects.prototypeOf(&s.entities[slot])
	return l != nil && l.origin != nil && l.origin.scale != [3]float32{} && l.origin.scale != s.scaleOf(slot)
}

// generated returns the prototype of a Generator in the entity at slot, which is the Root for one that is not in the scene.
func (s *Set) generated(c scene.Component, slot scene.Slot) *Prototype {
	o, r := &s.objects, generatorKey{of: c.Type}
	if _, scaled := c.Data.(component.Scaled); scaled {
		r.scale = s.scaleOf(slot)
	}
	if l := o.prototypeOf(&s.entities[slot]); l != nil && l.origin != nil && l.origin.from == c.Data && l.origin.scale == r.scale && l.origin.substitute == 0 && !o.outdated[l] {
		return l
	}
	r.hash = c.Type.Value(c.Data).Hash()
	if l := o.prototypes[r]; l != nil && !o.outdated[l] && (l.origin.from == c.Data || c.Type.Equal(l.origin.from, c.Data)) {
		return l
	}
	l := &Prototype{Bounds: geom.EmptyBox(), origin: &origin{generatorKey: r, from: c.Data}}
	c.Data.(component.Generator).Generate(builder{o.meshCache, l})
	c.Type.Assets(c.Data, o.hold)
	o.generatedCache.add(l)
	return l
}

// builder is the [component.Builder] of a prototype that is being made.
type builder struct {
	cache     *meshCache
	prototype *Prototype
}

func (g builder) Assets() *asset.Library { return g.cache.assets }

func (g builder) Scale() geom.Vec3 {
	return geom.Wide(cmp.Or(g.prototype.origin.scale, [3]float32{1, 1, 1}))
}

func (g builder) Mesh(key any, build func() *mesh.Mesh) *mesh.Mesh {
	return g.cache.mesh(g.prototype, key, build)
}

func (g builder) Value(key any, compute func() any) any {
	return g.cache.value(g.prototype, key, compute)
}

func (g builder) Add(p component.GeneratedMesh) {
	p.Matrix = cmp.Or(p.Matrix, geom.Identity())
	if len(p.Mesh.Indices) > 0 {
		g.prototype.add(p)
	}
}

func (g builder) Fail(err error) { g.prototype.err = err }
