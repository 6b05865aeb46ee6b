package world

import (
	"cmp"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// recipe finds a look that has been made.
type recipe struct {
	of    *schema.Type
	hash  uint64     // of the component
	scale [3]float32 // zero if it does not depend on that
}

// making is how a look was made.
type making struct {
	recipe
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
func (w *World) scaleOf(slot scene.Slot) [3]float32 {
	scale := [3]float32{1, 1, 1}
	for i, axis := range w.Matrix(slot).Axes {
		if length := geom.Snap(axis.Len(), 1e-6); length > 0 && length < 1e9 {
			scale[i] = float32(length)
		}
	}
	return scale
}

// worn returns the look that an entity shows, or nil.
func (o *objects) worn(state *entity) *look {
	if state.object == 0 {
		return nil
	}
	return o.all.at(state.object).piece.look
}

// outgrown reports whether an entity shows a look that was made for another scale.
func (w *World) outgrown(slot scene.Slot) bool {
	if len(w.objects.made) == 0 {
		return false
	}
	l := w.objects.worn(&w.entities[slot])
	return l != nil && l.made != nil && l.made.scale != [3]float32{} && l.made.scale != w.scaleOf(slot)
}

// generated returns the look of a Generator in the entity at slot, which is the Root for one that is not in the scene.
func (w *World) generated(c scene.Component, slot scene.Slot) *look {
	o, r := &w.objects, recipe{of: c.Type}
	if _, scaled := c.Data.(component.Scaled); scaled {
		r.scale = w.scaleOf(slot)
	}
	if l := o.worn(&w.entities[slot]); l != nil && l.made != nil && l.made.from == c.Data && l.made.scale == r.scale {
		return l
	}
	r.hash = c.Type.Value(c.Data).Hash()
	if l := o.made[r]; l != nil && (l.made.from == c.Data || c.Type.Equal(l.made.from, c.Data)) {
		return l
	}
	l := &look{bounds: geom.EmptyBox(), made: &making{recipe: r, from: c.Data}}
	c.Data.(component.Generator).Generate(geometry{o.wardrobe, l})
	c.Type.Assets(c.Data, func(id asset.ID) { o.held[id] = true })
	o.keep(l)
	return l
}

// geometry is the [component.Geometry] of a look that is being made.
type geometry struct {
	wardrobe *wardrobe
	look     *look
}

func (g geometry) Assets() *asset.Library { return g.wardrobe.assets }

func (g geometry) Scale() geom.Vec3 { return geom.Wide(cmp.Or(g.look.made.scale, [3]float32{1, 1, 1})) }

func (g geometry) Mesh(key any, build func() *mesh.Mesh) *mesh.Mesh {
	return g.wardrobe.mesh(g.look, key, build)
}

func (g geometry) Value(key any, compute func() any) any {
	return g.wardrobe.value(g.look, key, compute)
}

func (g geometry) Add(p component.Piece) {
	if p.Matrix = cmp.Or(p.Matrix, geom.Identity()); len(p.Mesh.Indices) > 0 {
		g.look.add(p)
	}
}

func (g geometry) Fail(err error) { g.look.err = err }
