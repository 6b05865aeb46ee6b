package physics

import (
	"slices"

	"plinth/engine/geom"
	"plinth/engine/internal/box"
	"plinth/engine/plugins/physics/internal/form"
	"plinth/engine/scene"
)

func (b *Body2D) handles() int {
	switch b.Shape {
	case Box:
		return 4
	case Circle:
		return 1
	case Polygon:
		return len(b.Points)
	}
	return 0
}

func (b *Body2D) bounds() geom.Box { return box.Of(b.Center.Vec3(0), b.Size.Vec3(0)) }

// Handles has one for each side of a box (-X, +X, -Y and +Y), one for a circle's radius, or one for each point of a polygon.
func (b *Body2D) Handles(scene.Context) []scene.Motions {
	if b.Shape == Polygon {
		return slices.Repeat([]scene.Motions{scene.AnyMotion}, b.handles())
	}
	return slices.Repeat([]scene.Motions{scene.Move}, b.handles())
}

// CanEdit is true for every handle.
func (b *Body2D) CanEdit(_ scene.Context, handle int) bool {
	return handle >= 0 && handle < b.handles()
}

// Transform returns where a handle is.
func (b *Body2D) Transform(_ scene.Context, handle int) geom.Transform {
	switch b.Shape {
	case Circle:
		return geom.At(b.Center.Add(geom.Vec2{b.Size[0] / 2}).Vec3(0))
	case Polygon:
		return geom.At(b.Center.Add(b.Points[handle]).Vec3(0))
	}
	return box.Handle(b.bounds(), handle)
}

// SetTransform moves a handle. The opposite side of a box, and the middle of a circle, stay where they are.
func (b *Body2D) SetTransform(c scene.Context, handle int, to geom.Transform) error {
	from := to.Position.Sub(b.Center.Vec3(0))
	switch b.Shape {
	case Circle:
		if to.Position[0] != b.Transform(c, handle).Position[0] {
			diameter := geom.Round(max(2*from[0], form.Smallest))
			b.Size = geom.Vec2{diameter, diameter}
		}
	case Polygon:
		b.Points[handle] = geom.RoundChanged(b.Points[handle].Vec3(0), from).Vec2()
	case Box:
		center, size := b.Center.Vec3(0), b.Size.Vec3(0)
		box.Drag(b.bounds(), handle, to.Position, &center, &size)
		b.Center, b.Size = center.Vec2(), size.Vec2()
	}
	return nil
}

// Direction makes it [scene.Sliding]. The points of a polygon have none, and take the gizmo.
func (b *Body2D) Direction(handle int) geom.Vec3 {
	if b.Shape == Polygon {
		return geom.Vec3{}
	}
	return geom.Axis(handle / 2)
}

// CopyHandle repeats a point of a polygon.
func (b *Body2D) CopyHandle(point int) {
	b.Points = slices.Insert(b.Points, point+1, b.Points[point])
}

// RemoveHandle takes a point out of a polygon.
func (b *Body2D) RemoveHandle(point int) { b.Points = slices.Delete(b.Points, point, point+1) }

// FixedHandles is true but for a polygon.
func (b *Body2D) FixedHandles() bool { return b.Shape != Polygon }
