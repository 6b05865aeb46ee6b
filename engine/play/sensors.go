package play

import (
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// Sensors is a System that tells one whose turn is later what the 2D bodies of the level touch after a step.
// In each step one task of that later system places the boxes and calls Sense; after that any may call Visitors.
type Sensors interface {
	System
	// HasBodies is false until the level has had one. Until then nothing else may be called.
	HasBodies() bool
	// Place gives an entity a box for this step, in the space that m maps into the world. Its depth does not count.
	Place(slot scene.Slot, box geom.Box, m geom.Affine)
	Sense()
	// Visitors appends the bodies in an entity's box; or without one, those that touch its own body.
	Visitors(slot scene.Slot, to []Visitor) []Visitor
}

// Visitor is a body that touches something.
type Visitor struct {
	Slot            scene.Slot
	Dynamic, Player bool
	Passed          bool // right through the box, within the step
}
