// Package reach works out where a player can get. It floods a lattice of the places where the player fits, on foot and
// through the air, and errs toward yes; each jump, drop and squeeze then counts only once the real controller has made it.
// A [Plan] is made on the world's goroutine, and explored on any.
package reach

import (
	"plinth/engine/action"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// Player is a component that the player steers.
type Player interface {
	// Abilities returns those of an entity with this record, where it stands now.
	Abilities(w *world.World, e *scene.Entity) Abilities
	// Course takes what it needs of a world. Soft entities block nothing, and may be stood on in any of their poses.
	Course(w *world.World, e *scene.Entity, soft []Soft) Course
}

// Abilities are in metres and seconds. Heights are those of the player's origin.
type Abilities struct {
	Start          geom.Vec3
	Planar         bool     // it moves in the XY plane
	Body           geom.Box // about its origin
	Spacing        float64  // of the lattice
	Step           float64  // that it walks up or down
	Scramble       float64  // how far below the edge of a floor it may be in the air, and still get on
	Steepest       float64  // rise in a metre that it walks
	Jump           float64
	Speed, Gravity float64 // at its fastest
	Grace          float64 // how far past an edge it can still jump
	// Leeway is at least how much further a jump can go than from one point of the lattice to another.
	Leeway float64
}

// Course is a level as one player meets it. It never changes, and any goroutine may use it.
type Course interface {
	// Tile returns nil where there is nothing. It may be slow the first time.
	Tile(Key) *Tile
	// Bounds holds all that is worth exploring.
	Bounds() geom.Box
	// Pilot returns one for a single goroutine.
	Pilot() Pilot
}

// Pilot steers the real controller.
type Pilot interface {
	// Try looks for input that makes a leg, from rest.
	Try(*Leg) (Track, bool)
	// Arc returns the way of a running jump in a level direction, up to its landing.
	Arc(from, direction geom.Vec3) []geom.Vec3
}

// Soft is a subtree that the running level may move, hide or destroy.
type Soft struct {
	Slot    scene.Slot
	Motions []geom.Affine // that take it, in the world, from where it is to where it may be; the identity first
}

// Mover is a component that moves its entity while the level runs.
type Mover interface {
	// Keyframes returns transforms that it may take the entity through, in their order; false if it leaves that where it is.
	Keyframes(w *world.World, slot scene.Slot) ([]scene.Transform, bool)
}

// Crate is a component whose entity the player can push about, and climb.
type Crate interface {
	// CrateBounds is in the world, and empty if it is none.
	CrateBounds(w *world.World, slot scene.Slot) geom.Box
}

// Entrance is a [plinth/engine/component.Sensor] with actions of its own for what enters.
type Entrance interface {
	// Entrance returns those; whether they run every time; and whether nothing but the player is meant to set them off.
	Entrance() (actions []action.Action, always, forPlayer bool)
}

// Program is a component that runs code, which is judged by the texts in it alone.
type Program interface {
	// Mentions returns those texts, and whether it moves or removes entities at all, and may do so to the player.
	Mentions(scene.Context) (texts []string, changes, player bool)
}
