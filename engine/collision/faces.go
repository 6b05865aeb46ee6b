package collision

import (
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

// Faces visits the faces whose bounds touch b, of the entities that accept takes. They collide from both sides. It costs what is near b.
func (s *Solids) Faces(b geom.Box, accept func(scene.Slot) bool, visit func(renderable.Face)) {
	s.drawn.Faces(b, func(slot scene.Slot) bool { return s.shapes[slot] == nil && accept(slot) }, visit)
	s.shapedFaces(b, accept, visit)
}

// shapedFaces is Faces for the entities that have a [Shaper].
func (s *Solids) shapedFaces(b geom.Box, accept func(scene.Slot) bool, visit func(renderable.Face)) {
	s.tree.Box(&b, func(i int32) bool {
		switch slot, own := scene.Slot(i), s.shapes[i]; {
		case !accept(slot):
		case own.mesh == nil:
			boxFaces(slot, s.world.Matrix(slot), &own.bounds, &b, visit)
		default:
			s.drawn.PrototypeFaces(slot, own.mesh, b, visit)
		}
		return true
	})
}

// Any reports whether b touches the bounds of anything that collides and that accept takes. B need not be finite.
func (s *Solids) Any(b geom.Box, accept func(scene.Slot) bool) bool {
	return s.drawn.AnyIn(b, func(slot scene.Slot) bool { return s.shapes[slot] == nil && accept(slot) }) ||
		!s.tree.Box(&b, func(i int32) bool { return !accept(scene.Slot(i)) })
}

// boxSides are the corners of each side of a box, in order round it.
var boxSides = [6][4]int{{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}}

func boxFaces(slot scene.Slot, m *geom.Affine, box, b *geom.Box, visit func(renderable.Face)) {
	var corners [8]geom.Vec3
	for i := range corners {
		corners[i] = m.Point(box.Corner(i))
	}
	for _, side := range boxSides {
		for i := 1; i < 3; i++ {
			f := renderable.Face{Corners: [3]geom.Vec3{corners[side[0]], corners[side[i]], corners[side[i+1]]}, Slot: slot}
			if f.Touches(b) {
				visit(f)
			}
		}
	}
}

// Raycast returns the nearest entity that collides, and that accept takes, within limit lengths of a ray's Dir; and how far it is.
func (s *Solids) Raycast(r geom.Ray, limit float64, accept func(scene.Slot) bool) (found scene.Slot, distance float64, ok bool) {
	found, limit = s.drawn.FirstFace(r, limit, func(slot scene.Slot) bool { return s.shapes[slot] == nil && accept(slot) })
	way := geom.Box{Min: r.Origin, Max: r.Origin}
	way.Add(r.At(limit))
	s.shapedFaces(way, accept, func(f renderable.Face) {
		if crossing, crosses := r.Triangle(f.Corners[0], f.Corners[1], f.Corners[2]); crosses && crossing.T >= 0 && crossing.T < limit {
			found, limit = f.Slot, crossing.T
		}
	})
	return found, limit, found != scene.Root
}

// Bounds returns the box round what of an entity itself collides, in its space.
func (s *Solids) Bounds(slot scene.Slot) geom.Box {
	if own := s.shapes[slot]; own != nil {
		return own.bounds
	}
	return s.drawn.ShownBounds(slot)
}

// SubtreeBounds returns the box round what collides of an entity and its descendants, in the space that into maps the world to.
func (s *Solids) SubtreeBounds(slot scene.Slot, into *geom.Affine) geom.Box {
	own, m := s.Bounds(slot), into.Mul(s.world.Matrix(slot))
	bounds := own.Mapped(&m)
	for child := range s.world.Scene.Children(slot) {
		bounds.Join(s.SubtreeBounds(child, into))
	}
	return bounds
}

// Deforms reports whether what collides of an entity follows its pose.
func (s *Solids) Deforms(slot scene.Slot) bool {
	return s.shapes[slot] == nil && s.drawn.HasGeometry(slot)
}
