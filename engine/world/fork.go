package world

import (
	"maps"
	"slices"
	"sync"
	"unsafe"
)

// Fork returns a world of its own, on a fork of the scene. It copies arrays.
// Both belong to the same goroutine. A world that runs must be written back first.
func (w *World) Fork() *World {
	f := &World{Assets: w.Assets, Variables: w.Variables}
	var other sync.WaitGroup
	other.Go(func() { f.Scene, f.matrices = w.Scene.Fork(), w.matrices.Clone() })
	f.flags, f.members = slices.Clone(w.flags), maps.Clone(w.members)
	for t, list := range f.members {
		f.members[t] = slices.Clone(list)
	}
	f.concealed, f.layers, f.used = w.concealed.Clone(), w.layers.clone(), slices.Clone(w.used)
	var all []Follower
	var catchUp []func()
	for i, source := range w.followers.Load().all {
		if forker, ok := source.(Forker); ok {
			copied, stale := forker.Fork(f)
			all = append(all, copied)
			catchUp = append(catchUp, func() { notifyOf(copied, stale, Restyled) })
		} else if i < len(registered) {
			fresh := registered[i](f)
			all = append(all, fresh)
			catchUp = append(catchUp, func() { f.derive(fresh) })
		}
	}
	other.Wait()
	f.setFollowers(all)
	for _, run := range catchUp {
		run()
	}
	return f
}

// Bytes estimates the memory that goes when the world does, without the records and the assets.
func (w *World) Bytes() int {
	bytes := w.matrices.Bytes() + len(w.flags)
	for sizer := range implementing[Sizer](w) {
		bytes += sizer.Bytes()
	}
	for i := 0; w.live != nil && i < len(w.live.buffers); i++ {
		if w.live.buffers[i].Load() != nil {
			bytes += int(unsafe.Sizeof(buffers{}))
		}
	}
	return bytes
}
