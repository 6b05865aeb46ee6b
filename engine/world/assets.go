package world

import (
	"sync"

	"plinth/engine/asset"
)

// FollowAssets catches up with [asset.Library.Changes]. If the world shows any of them, it is built again.
func (w *World) FollowAssets(changed map[asset.ID]asset.Kind) {
	if w.objects.holds(changed) {
		w.faces = new(sync.Map) // which would keep the old meshes
		w.Reload()
	}
}

func (o *wardrobe) holds(changed map[asset.ID]asset.Kind) bool {
	for id := range changed {
		if o.held[id] {
			return true
		}
	}
	for _, l := range o.looks {
		if changed[l.asset] != "" {
			return true
		}
	}
	return false
}
