package collision

import (
	"hash/maphash"

	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/pose"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

// Shape is a piece of what collides, as it was at one time. It never changes, so any goroutine may use it.
type Shape struct {
	Slot   scene.Slot
	Bounds geom.Box // in the world

	id     scene.ID
	placed renderable.Placed // in the world; without a Mesh it is the box
	box    geom.Box
	hash   uint64
}

var seed = maphash.MakeSeed()

// AppendShapes appends those of an entity in a pose, which may be nil, as if its matrix were m and it were visible. No task may call it.
func (s *Solids) AppendShapes(to []*Shape, slot scene.Slot, m *geom.Affine, in *pose.Pose) []*Shape {
	add := func(p renderable.Placed, box geom.Box) {
		p.Matrix = m.Mul(&p.Matrix)
		type identity struct {
			mesh   *mesh.Mesh
			matrix geom.Affine
			box    geom.Box
		}
		shape := &Shape{slot, box.Mapped(&p.Matrix), s.world.Scene.At(slot).ID, p, box, maphash.Comparable(seed, identity{p.Mesh, p.Matrix, box})}
		if limit := (geom.Box{}); !box.Empty() && new(limit.Grown(reach)).Holds(shape.Bounds) {
			to = append(to, shape)
		}
	}
	if own := s.shapes[slot]; own != nil && own.mesh == nil {
		add(renderable.Placed{Matrix: geom.Identity()}, own.bounds)
		return to
	}
	if s.shapes[slot] != nil {
		in = nil
	}
	for _, p := range s.drawn.AppendPlaced(nil, s.drawn.Prototype(slot), in) {
		if p.Mesh.Mode == mesh.Triangles {
			add(p, p.Mesh.Bounds)
		}
	}
	return to
}

// reach is how far from the origin shapes are kept, in metres.
const reach = 1e7

// Simple reports whether it is no more than a box.
func (s *Shape) Simple() bool { return s.placed.Mesh == nil || s.placed.Mesh.TriangleCount() <= 12 }

// Faces visits those whose bounds touch b.
func (s *Shape) Faces(b geom.Box, visit func(renderable.Face)) {
	shape, m := s.placed.Mesh, &s.placed.Matrix
	if shape == nil {
		boxFaces(s.Slot, m, &s.box, &b, visit)
		return
	}
	each := func(face int32) bool {
		first := 3 * int(face)
		f := renderable.Face{Corners: [3]geom.Vec3{m.Point(shape.Corner(first)), m.Point(shape.Corner(first + 1)), m.Point(shape.Corner(first + 2))}, Slot: s.Slot}
		if f.Touches(&b) {
			visit(f)
		}
		return true
	}
	if inverse, solid := m.Inverse(); solid && s.placed.Tree != nil && !b.Holds(s.Bounds) {
		within := geom.Box{Min: s.Bounds.Nearest(b.Min), Max: s.Bounds.Nearest(b.Max)} // b need not be finite
		within = within.Grown(1e-6)
		s.placed.Tree().Box(new(within.Mapped(&inverse)), each)
		return
	}
	for face := range int32(shape.TriangleCount()) {
		each(face)
	}
}
