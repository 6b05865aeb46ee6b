package world

import (
	"iter"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/scene"
)

// Visible visits the render objects that may show in f, roughly nearest first,
// until visit returns false.
func (w *World) Visible(f *geom.Frustum, visit func(*Object) bool) {
	all := &w.objects.all
	w.objects.tree.Frustum(f, func(i int32, _ bool) bool { return all.at(i).concealed || visit(all.at(i)) })
}

// VisibleInGame is like Visible, but takes in what this user has concealed.
func (w *World) VisibleInGame(f *geom.Frustum, visit func(*Object) bool) {
	all := &w.objects.all
	w.objects.tree.Frustum(f, func(i int32, _ bool) bool { return visit(all.at(i)) })
}

// Markers is like Visible for the origins of the entities that have no
// geometry, or that have a component which sketches itself.
func (w *World) Markers(f *geom.Frustum, visit func(scene.Slot) bool) {
	w.markers.Frustum(f, func(i int32, _ bool) bool {
		return w.entities[i].flags&Concealed != 0 || visit(scene.Slot(i))
	})
}

// Models visits the models that the world holds, some more than once: those that it shows or has shown.
func (w *World) Models() iter.Seq[asset.ID] {
	return func(yield func(asset.ID) bool) {
		for model := range w.objects.looks {
			if !yield(model.Asset) {
				return
			}
		}
	}
}

// HasGeometry reports whether an entity itself has render objects.
func (w *World) HasGeometry(slot scene.Slot) bool { return w.entities[slot].object != 0 }

// Touching visits the entities of which a vertex, edge or face lies in f, some more than once.
func (w *World) Touching(f *geom.Frustum, accept func(*Object) bool, visit func(scene.Slot)) {
	w.objects.tree.Frustum(f, func(i int32, inside bool) bool {
		if object := w.objects.all.at(i); !object.concealed && accept(object) && (inside || w.touches(object, f)) {
			visit(object.Slot)
		}
		return true
	})
}

func (w *World) touches(object *Object, f *geom.Frustum) bool {
	m, shape := object.matrix(w.Matrix(object.Slot)), object.piece.shape()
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
func (w *World) Extent() geom.Box {
	b := w.objects.tree.Bounds()
	b.Join(w.markers.Bounds())
	return b
}

// Bounds returns the exact box round the vertices of all visible geometry: in its pose if the world
// runs, and otherwise as it is stored. It reads the vertices of the outermost objects.
func (w *World) Bounds() geom.Box {
	b := geom.EmptyBox()
	add := func(slot scene.Slot, within *geom.Affine, shape *mesh.Mesh) {
		m := w.Matrix(slot).Mul(within)
		for j := range shape.Indices {
			b.Add(m.Point(shape.Corner(j)))
		}
	}
	w.objects.tree.Beyond(&b, func(i int32) {
		if object := w.objects.all.at(i); object.piece.posed == nil || w.live != nil {
			add(object.Slot, &object.piece.Matrix, object.piece.shape())
		}
	})
	for slot := range w.figures {
		for piece := range w.Pieces(slot) {
			if w.live == nil && w.Matrix(slot).Within(reach) {
				add(slot, &piece.Matrix, piece.Mesh)
			}
		}
	}
	return b
}

// SubtreeBounds returns a box round the geometry of entities and their
// descendants, or round their origins if they have none. It visits them all.
func (w *World) SubtreeBounds(tops []scene.Slot) geom.Box {
	geometry, origins := geom.EmptyBox(), geom.EmptyBox()
	var slots []scene.Slot
	for _, top := range tops {
		slots = w.Scene.Subtree(slots[:0], top)
		for _, slot := range slots {
			m := w.Matrix(slot)
			if !m.Within(reach) {
				continue
			}
			origins.Add(m.Origin)
			if f := w.Figure(slot); f != nil && w.HasGeometry(slot) {
				geometry.Join(f.Bounds.Mapped(m))
				continue
			}
			for i := w.entities[slot].object; i != 0; i = w.objects.all.at(i).next {
				placed := w.objects.all.at(i).matrix(m)
				geometry.Join(w.objects.all.at(i).piece.Mesh.Bounds.Mapped(&placed))
			}
		}
	}
	if geometry.Empty() {
		return origins
	}
	return geometry
}
