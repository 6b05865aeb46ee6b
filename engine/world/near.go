package world

import (
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/scene"
)

// Near visits the entities whose geometry or marker may touch b, some more than once. It takes in what is concealed.
func (w *World) Near(b geom.Box, visit func(scene.Slot)) {
	w.objects.tree.Box(&b, func(i int32) bool {
		visit(w.objects.all.at(i).Slot)
		return true
	})
	w.markers.Box(&b, func(i int32) bool {
		visit(scene.Slot(i))
		return true
	})
}

// DrawnFaces is like [Solids.Faces] for the geometry that is drawn, whatever collides.
// A face's corners run counter-clockwise from its front, mirrored or not.
func (w *World) DrawnFaces(b geom.Box, accept func(scene.Slot) bool, visit func(Face)) {
	w.objects.tree.Box(&b, func(i int32) bool {
		if object := w.objects.all.at(i); !object.concealed && accept(object.Slot) {
			w.pieceFaces(object.Slot, object.piece, &b, func(f Face) {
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
func (w *World) Meshes(e *scene.Entity, visit func(*mesh.Mesh, *geom.Affine)) {
	slot := w.slotOf(e)
	l, f := w.lookOf(e, slot), w.Figure(slot)
	for i := range l.pieces {
		if f != nil && f.Rig == l.rig {
			visit(f.Pieces[i].Mesh(), &f.Pieces[i].Matrix)
		} else {
			visit(l.pieces[i].Mesh, &l.pieces[i].Matrix)
		}
	}
}
