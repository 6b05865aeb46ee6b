// Package collider says what shape an entity is to walk into. It has no system: the World finds what collides.
package collider

import (
	"plinth/engine/component"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/internal/box"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Shape is what an entity collides as.
type Shape string

// The shapes.
const (
	Mesh Shape = "mesh"
	Box  Shape = "box"
	None Shape = "none"
)

// Collider is how its own entity collides, visible or not. It does not reach that entity's descendants.
type Collider struct {
	Shape  Shape     `choices:"mesh,box,none" help:"A mesh or a box collides even while it is hidden. With none, things pass through."`
	Center geom.Vec3 `unit:"m" when:"shape=box" help:"In the entity's space. On an axis whose size is 0, from the middle of the geometry."`
	Size   geom.Vec3 `unit:"m" range:"0," when:"shape=box" help:"On each axis, 0 fits the entity's geometry, or is 1 m without any."`
}

// Type is the schema of [Collider].
var Type = schema.Register(Collider{Shape: Box}, schema.Info{
	Help: "Sets how the entity collides. Without one, it collides as its mesh while it is visible.",
	Icon: "collider",
})

// CollisionShape returns the shape for an entity whose geometry has those bounds.
func (c *Collider) CollisionShape(geometry geom.Box) (mesh bool, bounds geom.Box) {
	if c.Shape != Box {
		return c.Shape == Mesh, geom.EmptyBox()
	}
	if geometry.Empty() {
		geometry = box.Of(geom.Vec3{}, geom.Vec3{1, 1, 1})
	}
	bounds = box.Of(c.Center, c.Size)
	for axis, size := range c.Size {
		if size == 0 {
			bounds.Min[axis] += geometry.Min[axis]
			bounds.Max[axis] += geometry.Max[axis]
		}
	}
	return false, bounds
}

func (c *Collider) bounds(in scene.Context) geom.Box {
	geometry := geom.EmptyBox()
	if shown := scene.Get[component.Model](in.Entity); shown != nil && shown.Asset != "" {
		if model, err := in.Assets.Model(shown.Asset); err == nil {
			pieces, _ := model.Submeshes(shown.ShownPart(model, in.Entity)) // a part that is missing has none
			for _, p := range pieces {
				geometry.Join(p.Mesh.Bounds.Mapped(&p.Matrix))
			}
		}
	}
	_, bounds := c.CollisionShape(geometry)
	return bounds
}

// Handles has one for each face of a box.
func (c *Collider) Handles(scene.Context) []scene.Motions {
	if c.Shape != Box {
		return nil
	}
	return box.Handles()
}

// CanEdit is true for every face of a box.
func (c *Collider) CanEdit(_ scene.Context, face int) bool { return c.Shape == Box && box.Has(face) }

// Transform returns the middle of a face.
func (c *Collider) Transform(in scene.Context, face int) geom.Transform {
	return box.Handle(c.bounds(in), face)
}

// SetTransform moves a face, after which that axis no longer fits itself to the geometry.
func (c *Collider) SetTransform(in scene.Context, face int, t geom.Transform) error {
	box.Drag(c.bounds(in), face, t.Position, &c.Center, &c.Size)
	return nil
}

// Sketch draws the box of an entity without geometry; [plinth/engine/world.World.Sketch] draws any entity's.
func (c *Collider) Sketch(b *debugdraw.Buffer, m *geom.Affine, s debugdraw.Style) {
	_, bounds := c.CollisionShape(geom.EmptyBox())
	b.Box(bounds, m, s)
}
