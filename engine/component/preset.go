package component

import (
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Presetter is a component that offers kinds of entity to add.
type Presetter interface {
	// Presets returns new ones, and the title of the submenu that they are in.
	Presets() (group string, all []Preset)
}

// Preset is an entity with the Presetter's component, and any others. Its title is one word, which in lower case names it in the console.
type Preset struct {
	Title, Icon string
	Data        schema.Data
	Others      []scene.Component
}
