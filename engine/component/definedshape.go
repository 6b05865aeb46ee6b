package component

import (
	"slices"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

const (
	sides       = 6   // the handles of a box or a sphere: +X, -X, +Y, -Y, +Z, -Z
	arrowLength = 1.5 // metres
)

// shapes returns the fields that are dragged, the box's first.
func (d *Defined) shapes() (shapes []schema.Value) {
	for _, name := range [2]string{d.Definition.Box, d.Definition.Radius} {
		if v, ok := d.Field(name); ok {
			shapes = append(shapes, v)
		}
	}
	return shapes
}

// extent returns the number that a handle changes, the handle's direction, and that number for each metre along it.
func (d *Defined) extent(handle int) (p schema.Path, direction geom.Vec3, perMetre float64) {
	f, axis := d.shapes()[handle/sides].Field, handle%sides/2
	direction[axis] = float64(1 - 2*(handle%2))
	p = d.Type().Path().Member(f)
	if f.Kind == schema.Vector {
		return p.Member(f.Fields[axis]), direction, 2
	}
	return p, direction, 1
}

// Handles has one for each face of the box, and then six on the sphere.
func (d *Defined) Handles(scene.Context) []scene.Motions {
	return slices.Repeat([]scene.Motions{scene.Move}, sides*len(d.shapes()))
}

// CanEdit is true for every handle.
func (d *Defined) CanEdit(_ scene.Context, handle int) bool {
	return handle >= 0 && handle < sides*len(d.shapes())
}

// Transform returns where a handle is.
func (d *Defined) Transform(_ scene.Context, handle int) geom.Transform {
	p, direction, perMetre := d.extent(handle)
	v, _ := p.Get(d) // it lies in no list
	return geom.At(direction.Mul(v.Number() / perMetre))
}

// SetTransform resizes a shape about the entity's origin, as far as its field allows.
func (d *Defined) SetTransform(_ scene.Context, handle int, t geom.Transform) error {
	p, direction, perMetre := d.extent(handle)
	size := geom.Round(t.Position.Dot(direction) * perMetre)
	return p.Set(d, p.Field.Of(min(max(size, 0, p.Field.Min), p.Field.Max)))
}

// Sketch draws the arrow, which the entity's scale does not change, the box and the sphere.
func (d *Defined) Sketch(b *debugdraw.Buffer, m *geom.Affine, s debugdraw.Style) {
	if d.Definition.Arrow {
		pose := m.Orthonormal()
		b.Arrow(m.Origin, pose.Point(geom.Vec3{0, 0, -arrowLength}), s)
	}
	if size, ok := d.Field(d.Definition.Box); ok {
		half := size.Vec3().Mul(0.5)
		b.Box(geom.Box{Min: half.Mul(-1), Max: half}, m, s)
	}
	if radius, ok := d.Field(d.Definition.Radius); ok {
		for i, axis := range m.Axes {
			b.Circle(m.Origin, axis.Mul(radius.Number()), m.Axes[(i+1)%3].Mul(radius.Number()), s)
		}
	}
}
