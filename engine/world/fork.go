package world

import (
	"maps"
	"slices"
	"sync"
	"unsafe"

	"plinth/engine/geom"
	"plinth/engine/scene"
)

// Fork returns a world of its own, on a fork of the scene. It copies arrays, and computes only its figures, from their start.
// Both belong to the same goroutine. A world that runs must be settled first.
func (w *World) Fork() *World {
	f := &World{Assets: w.Assets, System: w.System, objects: w.objects, faces: w.faces, figures: map[scene.Slot]*figure{}}
	var other sync.WaitGroup
	other.Go(func() { f.Scene, f.matrices = w.Scene.Fork(), w.matrices.clone() })
	f.entities, f.markers, f.members = slices.Clone(w.entities), w.markers.Clone(), maps.Clone(w.members)
	for t, list := range f.members {
		f.members[t] = slices.Clone(list)
	}
	f.objects.all, f.objects.free, f.objects.tree = w.objects.all.clone(), slices.Clone(w.objects.free), w.objects.tree.Clone()
	f.objects.wardrobe = w.objects.clone()
	if w.previews != nil { // which the fork lacks
		for _, shown := range w.previews.shown {
			f.objects.forget(&w.previews.objects, shown)
		}
	}
	f.concealed, f.layers, f.used = w.concealed.Clone(), w.layers.clone(), slices.Clone(w.used)
	other.Wait()
	for _, slot := range slices.Sorted(maps.Keys(w.figures)) {
		f.pose(slot)
		f.showFigure(slot)
	}
	f.objects.tree.Commit()
	return f
}

// Bytes estimates the memory that goes when the world does, without the records and the assets.
func (w *World) Bytes() int {
	bytes := len(w.matrices.pages)*pageSize*int(unsafe.Sizeof(geom.Affine{})) + len(w.entities)*int(unsafe.Sizeof(entity{})) +
		len(w.objects.all.pages)*pageSize*int(unsafe.Sizeof(Object{})) + w.objects.tree.Bytes() + w.markers.Bytes()
	if w.live != nil {
		bytes += w.live.solids.tree.Bytes()
		for i := range w.live.buffers {
			if w.live.buffers[i].Load() != nil {
				bytes += int(unsafe.Sizeof(buffers{}))
			}
		}
	}
	return bytes
}
