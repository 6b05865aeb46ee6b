package world

import (
	"cmp"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// Flat returns nil unless the object is drawn as a sprite.
func (object *Object) Flat() *component.Flat { return object.piece.flat }

// Region returns what a flat object shows now.
func (object *Object) Region() component.Region {
	regions := object.piece.flat.Regions
	return regions[min(int(object.frame), len(regions)-1)]
}

// ShowFrame chooses among the regions of an entity's flat pieces. That is motion, and no new [World.Version].
func (w *World) ShowFrame(slot scene.Slot, frame uint16) {
	for i := w.entities[slot].object; i != 0; i = w.objects.all.at(i).next {
		if object := w.objects.all.at(i); object.frame != frame {
			object.frame = frame
			w.motion++
		}
	}
}

// Ranks returns each entity's place in the tree, by slot. It is valid until the world
// next changes. It walks the scene if the tree has changed since the last call, so no task may call it.
func (w *World) Ranks() []int32 {
	if len(w.ranks) == 0 {
		w.ranks = append(w.ranks, make([]int32, w.Scene.Slots())...)
		for rank, slot := range w.Scene.Subtree(nil, scene.Root) {
			w.ranks[slot] = int32(rank)
		}
	}
	return w.ranks
}

// flatHit is where a ray meets a flat object.
type flatHit struct {
	Hit
	object int32
}

// topmost returns the one that is drawn last, of those that nothing solid hides; or nil.
func (w *World) topmost(hits []flatHit, solid float64) (top *flatHit) {
	for i := range hits {
		if h := &hits[i]; h.Distance <= solid && (top == nil || w.covers(h, top)) {
			top = h
		}
	}
	return top
}

func (w *World) covers(a, b *flatHit) bool {
	const coplanar = 1e-9 // the part by which two distances may differ, and still be those of one plane
	if order := cmp.Compare(w.objects.all.at(a.object).Flat().Order, w.objects.all.at(b.object).Flat().Order); order != 0 {
		return order > 0
	} else if gap := a.Distance - b.Distance; max(gap, -gap) > coplanar*(1+a.Distance) {
		return gap < 0
	}
	return precedes(w.Scene, b.Slot, a.Slot)
}

// Material returns what an object is drawn in, with its colour and a sprite's first region.
func (w *World) Material(object *Object) asset.Material {
	m := w.objects.batches.all[object.Batch].Material
	if m.Color = object.Color; object.piece.flat != nil {
		m.Map = object.piece.Material.Map
	}
	return m
}

// Is2D reports whether the scene is marked as 2D.
func (w *World) Is2D() bool { return component.Scene2DOf(w.Scene).Enabled }

// Through returns what an entity's Camera sees in a picture of that many pixels.
// In a 2D scene an orthographic one also sees what is behind it, so that it may stand in the plane.
func (w *World) Through(slot scene.Slot, size geom.Vec2) geom.View {
	view := scene.Get[component.Camera](w.Scene.At(slot)).View(w.Matrix(slot), size)
	if view.Ortho > 0 && w.Is2D() {
		view.Near = -view.Far
	}
	return view
}
