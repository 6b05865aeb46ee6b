package renderable

import (
	"iter"
	"maps"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/mesh"
	"plinth/engine/scene"
)

// Assets visits those that the world holds, some more than once: what it shows or has shown.
func (s *Set) Assets() iter.Seq[asset.ID] {
	return func(yield func(asset.ID) bool) {
		for _, l := range s.objects.models {
			if !yield(l.asset) {
				return
			}
		}
		for id := range s.objects.held {
			if !yield(id) {
				return
			}
		}
	}
}

// Outdate implements [world.AssetUser]. Beside the users, it costs one look at each render object's batch.
func (s *Set) Outdate(changed map[asset.ID]asset.Kind) (users []scene.Slot) {
	if !s.objects.holds(changed) {
		return nil
	}
	named := func(c scene.Component) bool { return s.objects.names(c, changed) }
	batches, meshes, previews := s.objects.outdate(changed)
	for m := range meshes {
		s.faces.Delete(m)
	}
	for slot, state := range s.entities {
		stale := false
		for i := state.object; i != 0 && !stale; i = s.objects.all.At(i).next {
			stale = batches[s.objects.all.At(i).Batch]
		}
		if state.object == 0 || state.marked { // it may be hidden, have failed, or have a proxy
			e := s.world.Scene.At(scene.Slot(slot))
			stale = stale || e != nil && slot != int(scene.Root) && (slices.ContainsFunc(e.Components, named) || previews && slices.ContainsFunc(e.Components, isDefined))
		}
		if stale {
			users = append(users, scene.Slot(slot))
		}
	}
	return users
}

func isDefined(c scene.Component) bool {
	_, defined := c.Data.(*component.Defined)
	return defined
}

func (o *meshCache) holds(changed map[asset.ID]asset.Kind) bool {
	for id := range changed {
		if o.held[id] {
			return true
		}
	}
	for _, l := range o.models {
		if changed[l.asset] != "" {
			return true
		}
	}
	return false
}

// names reports whether a component names one of some assets, itself or through a document.
func (o *meshCache) names(c scene.Component, assets map[asset.ID]asset.Kind) (found bool) {
	c.Type.Assets(c.Data, func(id asset.ID) {
		found = found || assets[id] != ""
		found = found || slices.ContainsFunc(content.DocumentUses(o.assets, id), func(used asset.ID) bool { return assets[used] != "" })
	})
	return found
}

// outdate forgets what was made from assets. It returns, by number, the batches that may have been, the meshes, and whether a definition's model was.
func (o *meshCache) outdate(changed map[asset.ID]asset.Kind) (batches []bool, meshes map[*mesh.Mesh]bool, previews bool) {
	meshes = map[*mesh.Mesh]bool{}
	drop := func(l *Prototype, stale bool) bool {
		for ; stale && l != nil; l = l.posable {
			for i := range l.submeshes {
				meshes[l.submeshes[i].Mesh] = true
			}
		}
		return stale
	}
	maps.DeleteFunc(o.models, func(key component.Model, l *Prototype) bool {
		previews = previews || key.Asset == "" && changed[l.asset] != ""
		return drop(l, changed[l.asset] != "")
	})
	maps.DeleteFunc(o.byName, func(_ partKey, l *Prototype) bool { return changed[l.asset] != "" })
	batches, others := make([]bool, len(o.batches.all)), false
	for id := range changed {
		others = others || o.held[id]
		for batch := range o.batches.madeFrom[id] {
			batches[batch] = true
		}
		delete(o.batches.madeFrom, id)
		delete(o.shared, id)
	}
	for l := range o.users {
		if others && drop(l, o.names(scene.Component{Type: l.origin.of, Data: l.origin.from}, changed)) {
			o.outdated[l] = true
		}
	}
	for i := range batches {
		batches[i] = batches[i] || meshes[o.batches.all[i].Mesh]
	}
	o.batches.generation = generations.Add(1)
	return batches, meshes, previews
}
