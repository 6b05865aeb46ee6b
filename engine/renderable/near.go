package renderable

import (
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/scene"
)

// Near visits the entities whose geometry or marker may touch b, some more than once. It takes in what is concealed.
func (s *Set) Near(b geom.Box, visit func(scene.Slot)) {
	s.objects.tree.Box(&b, func(i int32) bool {
		visit(s.objects.all.At(i).Slot)
		return true
	})
	s.markers.Box(&b, func(i int32) bool {
		visit(scene.Slot(i))
		return true
	})
}

// DrawnFaces is like [Solids.Faces] for the geometry that is drawn, whatever collides.
// A face's corners run counter-clockwise from its front, mirrored or not.
func (s *Set) DrawnFaces(b geom.Box, accept func(scene.Slot) bool, visit func(Face)) {
	s.objects.tree.Box(&b, func(i int32) bool {
		if object := s.objects.all.At(i); !object.concealed && accept(object.Slot) {
			s.submeshFaces(object.Slot, object.submesh, &b, func(f Face) {
				if object.Mirrored {
					f.Corners[1], f.Corners[2] = f.Corners[2], f.Corners[1]
				}
				visit(f)
			})
		}
		return true
	})
}

// Meshes visits an entity's own meshes in their pose, each with its matrix into the entity's space. The entity need not be in the scene.
func (s *Set) Meshes(e *scene.Entity, visit func(*mesh.Mesh, *geom.Affine)) {
	slot := s.slotOf(e)
	l, f := s.prototypeOf(e, slot), s.Poses.Current(slot)
	for i := range l.submeshes {
		if f != nil && f.Rig == l.rig {
			visit(f.Meshes[i].Mesh(), &f.Meshes[i].Matrix)
		} else {
			visit(l.submeshes[i].Mesh, &l.submeshes[i].Matrix)
		}
	}
}

// PlacedTree is the faces of a render object as it is posed, with its matrix into the world.
type PlacedTree struct {
	*mesh.Tree
	Matrix geom.Affine
}

func (s *Set) treeOf(object *Object) PlacedTree {
	shape, m := object.submesh.shape(), object.matrix(s.world.Matrix(object.Slot))
	if len(object.Skinning()) > 0 {
		return PlacedTree{mesh.NewTree(shape), m}
	}
	return PlacedTree{s.facesOf(shape), m}
}

// Trees returns those of an entity's render objects.
func (s *Set) Trees(slot scene.Slot) (trees []PlacedTree) {
	for i := s.entities[slot].object; i != 0; i = s.objects.all.At(i).next {
		trees = append(trees, s.treeOf(s.objects.all.At(i)))
	}
	return trees
}

// DrawnTrees is like DrawnFaces for whole objects of triangles.
func (s *Set) DrawnTrees(b geom.Box, accept func(scene.Slot) bool, visit func(scene.Slot, PlacedTree)) {
	s.objects.tree.Box(&b, func(i int32) bool {
		if object := s.objects.all.At(i); !object.concealed && object.submesh.Mesh.Mode == mesh.Triangles && accept(object.Slot) {
			visit(object.Slot, s.treeOf(object))
		}
		return true
	})
}
