package world

import (
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// Face is a triangle that collides from both sides, in world space.
type Face struct {
	Corners [3]geom.Vec3
	Slot    scene.Slot
}

// Faces visits the faces whose bounds touch b, of the entities that accept takes. It costs what is near b.
func (s *Solids) Faces(b geom.Box, accept func(scene.Slot) bool, visit func(Face)) {
	w := s.world
	w.objects.tree.Box(&b, func(i int32) bool {
		if object := w.objects.all.at(i); s.given[object.Slot] == nil && accept(object.Slot) {
			w.pieceFaces(object.Slot, object.piece, &b, visit)
		}
		return true
	})
	s.tree.Box(&b, func(i int32) bool {
		switch slot, given := scene.Slot(i), s.given[i]; {
		case !accept(slot):
		case given.look == nil:
			w.boxFaces(slot, &given.bounds, &b, visit)
		default:
			for i := range given.look.pieces {
				w.pieceFaces(slot, &given.look.pieces[i], &b, visit)
			}
		}
		return true
	})
}

// Any reports whether b touches the bounds of anything that collides and that accept takes. B need not be finite.
func (s *Solids) Any(b geom.Box, accept func(scene.Slot) bool) bool {
	objects := &s.world.objects
	return !objects.tree.Box(&b, func(i int32) bool {
		slot := objects.all.at(i).Slot
		return s.given[slot] != nil || !accept(slot)
	}) || !s.tree.Box(&b, func(i int32) bool { return !accept(scene.Slot(i)) })
}

func (w *World) pieceFaces(slot scene.Slot, p *piece, b *geom.Box, visit func(Face)) {
	m, shape := w.Matrix(slot).Mul(&p.Matrix), p.shape()
	each := func(face int32) bool {
		first := 3 * int(face)
		offer(Face{[3]geom.Vec3{m.Point(shape.Corner(first)), m.Point(shape.Corner(first + 1)), m.Point(shape.Corner(first + 2))}, slot}, b, visit)
		return true
	}
	if inverse, solid := m.Inverse(); solid && p.searchable() {
		local := b.Mapped(&inverse)
		w.facesOf(shape).Box(&local, each)
		return
	}
	for face := range int32(shape.TriangleCount()) {
		each(face)
	}
}

// boxSides are the corners of each side of a box, in order round it.
var boxSides = [6][4]int{{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}}

func (w *World) boxFaces(slot scene.Slot, box, b *geom.Box, visit func(Face)) {
	var corners [8]geom.Vec3
	for i := range corners {
		corners[i] = w.Matrix(slot).Point(box.Corner(i))
	}
	for _, side := range boxSides {
		for i := 1; i < 3; i++ {
			offer(Face{[3]geom.Vec3{corners[side[0]], corners[side[i]], corners[side[i+1]]}, slot}, b, visit)
		}
	}
}

func offer(f Face, b *geom.Box, visit func(Face)) {
	for axis := range 3 {
		p, q, r := f.Corners[0][axis], f.Corners[1][axis], f.Corners[2][axis]
		if low, high := b.Min[axis], b.Max[axis]; p < low && q < low && r < low || p > high && q > high && r > high {
			return
		}
	}
	visit(f)
}
