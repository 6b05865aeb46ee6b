package renderable

import (
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// Edge is a part of the outline of a body, in the world's XY plane. The body lies on its left.
type Edge struct{ From, To geom.Vec2 }

// Shadows knows what can shadow each 2D light of one world, whether that runs or not.
type Shadows interface {
	// Edges catches up with the world, and appends the outlines of what is near a light. It reads the world while
	// tasks may be at work. Game takes in what this user has concealed.
	Edges(to []Edge, light scene.Slot, game bool) []Edge
}

var newShadows func(*world.World) Shadows

// RegisterShadows says how a world gets its Shadows. Call it at start-up.
func RegisterShadows(start func(*world.World) Shadows) { newShadows = start }

// ShadowEdges is [Shadows.Edges]. No task may call it.
func ShadowEdges(w *world.World, to []Edge, light scene.Slot, game bool) []Edge {
	if newShadows == nil {
		return to
	}
	s := Of(w)
	if s.shadows == nil {
		s.shadows = newShadows(w)
	}
	return s.shadows.Edges(to, light, game)
}
