package renderable

import (
	"maps"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/geom"
)

// meshCache is what the objects and the previews of a world share.
type meshCache struct {
	assets  *asset.Library
	models  map[component.Model]*Prototype
	held    map[asset.ID]bool // the other assets that batches and prototypes were made from
	shared  map[asset.ID]*component.Material
	nothing Prototype
	byName  map[partKey]*Prototype // for the parts that their models lack
	batches batches
	generatedCache
}

func newMeshCache(assets *asset.Library) *meshCache {
	return &meshCache{assets, map[component.Model]*Prototype{}, map[asset.ID]bool{}, map[asset.ID]*component.Material{}, Prototype{Bounds: geom.EmptyBox()}, map[partKey]*Prototype{}, newBatches(), newGeneratedCache()}
}

func (o *meshCache) clone() *meshCache {
	return &meshCache{o.assets, maps.Clone(o.models), maps.Clone(o.held), maps.Clone(o.shared), o.nothing, maps.Clone(o.byName), o.batches.clone(), o.generatedCache.clone()}
}

// release stops counting an entity's objects among the users of their prototype and batches.
func (o *meshCache) release(in *objects, state *entity) {
	if l := in.prototypeOf(state); l != nil {
		o.countUser(l, -1)
	}
	for i := state.object; i != 0; i = in.all.At(i).next {
		o.batches.release(in.all.At(i).Batch)
	}
}

// hold notes that something was made from an asset, and so from those that it names.
func (o *meshCache) hold(id asset.ID) {
	o.held[id] = true
	for _, used := range content.DocumentUses(o.assets, id) {
		o.held[used] = true
	}
}
