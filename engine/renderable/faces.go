package renderable

import (
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/scene"
)

// Face is a triangle in world space.
type Face struct {
	Corners [3]geom.Vec3
	Slot    scene.Slot
	// Posed is 0 unless a pose places it. Then it and Index find the face again, in [Poses.Corners].
	Posed, Index int32
}

func (s *Set) submeshFaces(slot scene.Slot, p *submesh, b *geom.Box, visit func(Face)) {
	m, shape := s.world.Matrix(slot).Mul(&p.Matrix), p.shape()
	each := func(face int32) bool {
		first := 3 * int(face)
		f := Face{[3]geom.Vec3{m.Point(shape.Corner(first)), m.Point(shape.Corner(first + 1)), m.Point(shape.Corner(first + 2))}, slot, p.number, face}
		if f.Touches(b) {
			visit(f)
		}
		return true
	}
	if inverse, solid := m.Inverse(); solid && p.worthTree() {
		local := b.Mapped(&inverse)
		s.facesOf(shape).Box(&local, each)
		return
	}
	for face := range int32(shape.TriangleCount()) {
		each(face)
	}
}

// Touches reports whether the face's bounds touch a box.
func (f *Face) Touches(b *geom.Box) bool {
	for axis := range 3 {
		p, q, r := f.Corners[0][axis], f.Corners[1][axis], f.Corners[2][axis]
		if low, high := b.Min[axis], b.Max[axis]; p < low && q < low && r < low || p > high && q > high && r > high {
			return false
		}
	}
	return true
}

// Faces visits the faces whose bounds touch b, of the visible entities that accept takes, concealed or not. It costs what is near b.
func (s *Set) Faces(b geom.Box, accept func(scene.Slot) bool, visit func(Face)) {
	s.objects.tree.Box(&b, func(i int32) bool {
		if object := s.objects.all.At(i); accept(object.Slot) {
			s.submeshFaces(object.Slot, object.submesh, &b, visit)
		}
		return true
	})
}

// PrototypeFaces is Faces for a prototype that stands where an entity does.
func (s *Set) PrototypeFaces(slot scene.Slot, p *Prototype, b geom.Box, visit func(Face)) {
	for i := range p.submeshes {
		s.submeshFaces(slot, &p.submeshes[i], &b, visit)
	}
}

// AnyIn reports whether b touches the bounds of a visible entity that accept takes. B need not be finite.
func (s *Set) AnyIn(b geom.Box, accept func(scene.Slot) bool) bool {
	return !s.objects.tree.Box(&b, func(i int32) bool { return !accept(s.objects.all.At(i).Slot) })
}

// FirstFace returns the entity and the distance of the nearest of those faces that a ray meets, from either side, within limit. With none it is the Root.
func (s *Set) FirstFace(r geom.Ray, limit float64, accept func(scene.Slot) bool) (found scene.Slot, distance float64) {
	s.objects.tree.Ray(r, limit, func(i int32) float64 {
		if object := s.objects.all.At(i); object.submesh.Mesh.Mode == mesh.Triangles && accept(object.Slot) {
			if distance, _, ok := s.cross(object, r, limit, true); ok && (found == scene.Root || distance < limit || object.Slot < found) {
				found, limit = object.Slot, distance
			}
		}
		return limit
	})
	return found, limit
}

// ShownBounds returns the box round an entity's render objects, in its space. Tasks may call it.
func (s *Set) ShownBounds(slot scene.Slot) geom.Box {
	first := s.entities[slot].object
	if first == 0 {
		return geom.EmptyBox()
	}
	if p := s.objects.all.At(first).submesh; p.posed == nil {
		return p.prototype.Bounds
	}
	return s.Poses.Current(slot).Bounds
}
