package component

import (
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// Sensor is a component that tells its entity's rules and script when something enters or leaves it, as a Trigger does.
type Sensor interface {
	// Sensed returns its box in the entity's space; and the one entity that it watches for, or 0 for any player.
	Sensed() (box geom.Box, by scene.ID)
}

// Goal is a component that marks a place for the player to reach.
type Goal interface {
	// GoalRadius is how near the player's middle line must come to the entity's origin, in metres.
	GoalRadius() float64
}
