package component

import (
	"plinth/engine/geom"
	"plinth/engine/schema"
)

// Material takes the place of all the materials of the entity's Model.
type Material struct {
	Color geom.Color `help:"With alpha below ff, the surface is see-through."`
	Unlit bool       `help:"Shows the colour as it is, without light or shade."`
}

// MaterialType is the schema of [Material].
var MaterialType = schema.Register(Material{Color: geom.RGB(0xffffff)}, schema.Info{
	Help: "Colours a primitive. On a model it overrides the model's own materials.",
	Icon: "material",
})
