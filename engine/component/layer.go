package component

import (
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Layer puts an entity, with its descendants, in a layer. A layer is there for as long as an entity names it.
type Layer struct {
	Name string `help:"Entities with the same name here are in one layer."`
}

// LayerType is the schema of [Layer].
var LayerType = schema.Register(Layer{}, schema.Info{
	Help: "Puts this entity and all below it in a layer, which each user hides and locks for themselves.",
	Icon: "layers",
})

// LayerOf returns the layer that an entity, which may be nil, names itself; or "".
func LayerOf(e *scene.Entity) string {
	if e != nil {
		if layer := scene.Get[Layer](e); layer != nil {
			return layer.Name
		}
	}
	return ""
}
