package renderable

import (
	"plinth/engine/geom"
	"plinth/engine/internal/bvh"
	"plinth/engine/mesh"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// Visible visits the render objects that may show in f, roughly nearest first,
// until visit returns false.
func (s *Set) Visible(f *geom.Frustum, visit func(*Object) bool) {
	all := &s.objects.all
	s.objects.tree.Frustum(f, func(i int32, _ bool) bool { return all.At(i).concealed || visit(all.At(i)) })
}

// Cull is Visible for what a judge lets through, which may be nil. A box holds its object, and may not be kept.
// In a game it takes in what this user has concealed.
func (s *Set) Cull(f *geom.Frustum, game bool, judge bvh.Judge, visit func(*Object, *geom.Box)) {
	s.objects.tree.Cull(f, judge, s.objects.shown(game, visit))
}

// Nearest is like Cull, but strictly by the distance from an eye; see [bvh.Tree.Nearest].
func (s *Set) Nearest(f *geom.Frustum, eye geom.Vec3, game bool, worth func(*geom.Box) bool, visit func(*Object, *geom.Box)) {
	s.objects.tree.Nearest(f, eye, worth, s.objects.shown(game, visit))
}

func (o *objects) shown(game bool, visit func(*Object, *geom.Box)) func(int32, *geom.Box) {
	return func(i int32, box *geom.Box) {
		if object := o.all.At(i); game || !object.concealed {
			visit(object, box)
		}
	}
}

// Markers is like Visible for the origins of the entities that have no
// geometry, or that have a component which sketches itself.
func (s *Set) Markers(f *geom.Frustum, visit func(scene.Slot) bool) {
	s.markers.Frustum(f, func(i int32, _ bool) bool {
		return s.world.Flags(scene.Slot(i))&world.Concealed != 0 || visit(scene.Slot(i))
	})
}

// ObjectsOf is like Cull for the objects of one entity.
func (s *Set) ObjectsOf(slot scene.Slot, game bool, visit func(*Object, *geom.Box)) {
	for i := s.entities[slot].object; i != 0; i = s.objects.all.At(i).next {
		object := s.objects.all.At(i)
		if m := object.matrix(s.world.Matrix(slot)); (game || !object.concealed) && m.Within(Reach) {
			visit(object, new(object.submesh.bounds().Mapped(&m)))
		}
	}
}

// HasGeometry reports whether an entity itself has render objects.
func (s *Set) HasGeometry(slot scene.Slot) bool { return s.entities[slot].object != 0 }

// Touching visits the entities of which a vertex, edge or face lies in f, some more than once.
func (s *Set) Touching(f *geom.Frustum, accept func(*Object) bool, visit func(scene.Slot)) {
	s.objects.tree.Frustum(f, func(i int32, inside bool) bool {
		if object := s.objects.all.At(i); !object.concealed && accept(object) && (inside || s.touches(object, f)) {
			visit(object.Slot)
		}
		return true
	})
}

func (s *Set) touches(object *Object, f *geom.Frustum) bool {
	m, shape := object.matrix(s.world.Matrix(object.Slot)), object.submesh.shape()
	local, n := f.Local(&m), shape.Mode.Corners()
	var corners [3]geom.Vec3
	for i := 0; i+n <= len(shape.Indices); i += n {
		for j := range n {
			corners[j] = shape.Corner(i + j)
		}
		if local.Touches(corners[:n]...) {
			return true
		}
	}
	return false
}

// Extent returns a box that holds all geometry and markers, perhaps loosely. It costs nothing.
func (s *Set) Extent() geom.Box {
	b := s.objects.tree.Bounds()
	b.Join(s.markers.Bounds())
	return b
}

// Bounds returns the exact box round the vertices of all visible geometry: in its pose if the world
// runs, and otherwise at rest. It reads the vertices of the outermost objects.
func (s *Set) Bounds() geom.Box {
	b := geom.EmptyBox()
	add := func(slot scene.Slot, within *geom.Affine, shape *mesh.Mesh) {
		m := s.world.Matrix(slot).Mul(within)
		for j := range shape.Indices {
			b.Add(m.Point(shape.Corner(j)))
		}
	}
	s.objects.tree.Beyond(&b, func(i int32) {
		if object := s.objects.all.At(i); object.submesh.posed == nil || s.world.Running() {
			add(object.Slot, &object.submesh.Matrix, object.submesh.shape())
		}
	})
	for slot := range s.Poses.buffers {
		for sub := range s.Submeshes(slot) {
			if !s.world.Running() && s.world.Matrix(slot).Within(Reach) {
				add(slot, &sub.Matrix, sub.Mesh)
			}
		}
	}
	return b
}

// SubtreeBounds returns a box round the geometry of entities and their
// descendants, or round their origins if they have none. It visits them all.
func (s *Set) SubtreeBounds(tops []scene.Slot) geom.Box {
	geometry, origins := geom.EmptyBox(), geom.EmptyBox()
	var slots []scene.Slot
	for _, top := range tops {
		slots = s.world.Scene.Subtree(slots[:0], top)
		for _, slot := range slots {
			m := s.world.Matrix(slot)
			if !m.Within(Reach) {
				continue
			}
			origins.Add(m.Origin)
			if f := s.Poses.Current(slot); f != nil && s.HasGeometry(slot) {
				geometry.Join(f.Bounds.Mapped(m))
				continue
			}
			for i := s.entities[slot].object; i != 0; i = s.objects.all.At(i).next {
				placed := s.objects.all.At(i).matrix(m)
				geometry.Join(s.objects.all.At(i).submesh.Mesh.Bounds.Mapped(&placed))
			}
		}
	}
	if geometry.Empty() {
		return origins
	}
	return geometry
}
