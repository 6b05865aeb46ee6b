package blockout

import (
	"slices"

	"plinth/engine/geom"
	"plinth/engine/internal/box"
	"plinth/engine/scene"
)

// Each opening has a handle on its left, right, bottom and top, and one in its middle.
const perOpening, middle = 5, 4

// Handles has one for each face of the box: -X, +X, -Y, +Y, -Z and +Z. Those of an arch's or a wall's openings follow.
func (s *Shape) Handles(scene.Context) []scene.Motions {
	more := perOpening * len(s.openings())
	if s.Kind == Arch {
		more = 1
	}
	return append(box.Handles(), slices.Repeat([]scene.Motions{scene.Move}, more)...)
}

// CanEdit is true for every handle.
func (s *Shape) CanEdit(c scene.Context, handle int) bool {
	return handle >= 0 && handle < len(s.Handles(c))
}

func (s *Shape) openingOf(handle int) (o *Opening, edge int) {
	handle -= len(boxFaces)
	return &s.Openings[handle/perOpening], handle % perOpening
}

// Transform returns the middle of a face, of an opening or of its edge.
func (s *Shape) Transform(_ scene.Context, handle int) geom.Transform {
	switch {
	case box.Has(handle):
		return box.Handle(s.Bounds(), handle)
	case s.Kind == Arch:
		return geom.At(geom.Vec3{s.Size[0]/2 - s.thickness(), (s.Size[1] - s.thickness()) / 4})
	}
	o, edge := s.openingOf(handle)
	if edge == middle {
		return geom.At(new(o.Bounds()).Center())
	}
	return box.Handle(o.Bounds(), edge)
}

// Direction makes it [scene.Sliding].
func (s *Shape) Direction(handle int) geom.Vec3 {
	switch {
	case box.Has(handle):
		return geom.Axis(handle / 2)
	case s.Kind == Arch:
		return geom.Axis(0)
	}
	_, edge := s.openingOf(handle)
	return geom.Axis(edge / 2 % 2)
}

// SetTransform moves a face or an edge, and leaves all else where it is in the world.
func (s *Shape) SetTransform(c scene.Context, handle int, to geom.Transform) error {
	switch {
	case to.Position == s.Transform(c, handle).Position:
	case box.Has(handle):
		return s.dragFace(c, handle, to.Position)
	case s.Kind == Arch:
		s.Thickness = geom.Round(max(min(s.Size[0]/2-to.Position[0], 0.49*s.Size[0]), MinSize))
	default:
		o, edge := s.openingOf(handle)
		s.dragOpening(o, edge, to.Position)
	}
	return nil
}

func (s *Shape) dragOpening(o *Opening, edge int, to geom.Vec3) {
	b, wall := o.Bounds(), s.Bounds()
	center, size := b.Center(), b.Size()
	for axis := range 2 {
		to[axis] = min(max(to[axis], wall.Min[axis]), wall.Max[axis])
		if edge == middle {
			center[axis] = to[axis]
		}
	}
	if edge != middle {
		box.Drag(b, edge, to, &center, &size)
	}
	*o = Opening{geom.Round(center[0]), geom.Round(max(center[1]-size[1]/2, 0)), geom.Round(min(size[0], maxSize)), geom.Round(min(size[1], maxSize))}
}

func (s *Shape) dragFace(c scene.Context, face int, to geom.Vec3) error {
	axis, old := face/2, s.Bounds()
	to[axis] = min(max(to[axis], old.Max[axis]-maxSize), old.Min[axis]+maxSize)
	center := old.Center()
	box.Drag(old, face, to, &center, &s.Size)
	shift := geom.RoundVec(center.Sub(geom.Vec3{0, s.Size[1] / 2})) // of the origin
	if shift == (geom.Vec3{}) {
		return nil
	}
	for i, o := range s.Openings {
		s.Openings[i].Offset = min(max(geom.Round(o.Offset-shift[0]), -maxSize), maxSize)
		if o.Sill > 0 { // a door stays on the floor
			s.Openings[i].Sill = min(max(geom.Round(o.Sill-shift[1]), 0), maxSize)
		}
	}
	t := &c.Entity.Transform
	t.Position = geom.RoundChanged(t.Position, new(t.Matrix()).Point(shift))
	for _, slot := range slices.Collect(c.Scene.Children(c.Scene.Slot(c.Entity.ID))) {
		child := c.Scene.At(slot).Copy()
		child.Transform.Position = geom.RoundChanged(child.Transform.Position, child.Transform.Position.Sub(shift))
		if err := c.Tx.Put(slot, child); err != nil {
			return err
		}
	}
	return nil
}
