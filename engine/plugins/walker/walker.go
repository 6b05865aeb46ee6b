// Package walker lets a player walk a level, in the first or the third person.
package walker

import (
	"math"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/navigation"
	"plinth/engine/play"
	"plinth/engine/plugins/internal/upright"
	"plinth/engine/schema"
)

// Walker is an upright cylinder with the entity's origin at its feet, which faces the entity's -Z.
// Its sizes are in the world, whatever the entity's scale. One that is hidden does nothing.
type Walker struct {
	Speed      float64 `unit:"m/s" range:"0,100" help:"How fast it walks."`
	RunFactor  float64 `range:"0,10" help:"Multiplies the speed while the run action is held."`
	JumpHeight float64 `unit:"m" range:"0,100" help:"How high a jump lifts its feet."`
	Gravity    float64 `unit:"m/s²" range:"0,1000" step:"0.05" help:"How hard it is pulled down."`
	Height     float64 `unit:"m" range:"0.1,100" step:"0.01" help:"From its feet to the top of its head. Its eye is at nine tenths of this."`
	Radius     float64 `unit:"m" range:"0.05,10" step:"0.005" help:"How near it comes to a wall."`
	StepHeight float64 `unit:"m" range:"0,10" step:"0.005" help:"The tallest step that it walks up, or down without falling."`
	MaxSlope   float64 `unit:"°" range:"0,80" step:"0.25" help:"The steepest slope that it stands on. It slides down steeper ones."`
	TurnSpeed  float64 `unit:"°/s" range:"0,3600" step:"1" help:"How fast a key or a stick turns it. The mouse is in proportion."`
	FOV        float64 `unit:"°" range:"1,179" step:"0.25" help:"The vertical field of view."`
	View       View    `choices:"first,third" help:"From its eye, or from behind. From behind, the entity turns to the way that it walks."`
	Distance   float64 `unit:"m" range:"0,100" when:"view=third" help:"From its eye to the camera, which comes nearer to stay out of walls."`
	IdleClip   string  `when:"view=third" help:"The clip that its model plays while it stands. A part of the name will do."`
	WalkClip   string  `when:"view=third" help:"The clip while it walks."`
	JumpClip   string  `when:"view=third" help:"The clip while it is in the air."`
}

// View is where the camera is.
type View string

// The views.
const (
	First View = "first"
	Third View = "third"
)

// Type is the schema of [Walker].
var Type = schema.Register(
	Walker{
		Speed: 4, RunFactor: 2, JumpHeight: 1, Gravity: 20, Height: 1.8, Radius: 0.3, StepHeight: 0.5, MaxSlope: 50, TurnSpeed: 150, FOV: 60,
		View: First, Distance: 4, IdleClip: "idle", WalkClip: "walk", JumpClip: "jump",
	},
	schema.Info{Help: "Walks the level, in the first or the third person. The first visible one is the player.", Icon: "walker", Kind: true})

// Cylinder makes it a [component.Character].
func (w *Walker) Cylinder() (radius, height float64) { return w.Radius, w.Height }

// EyeHeight is from the feet.
func (w *Walker) EyeHeight() float64 { return 0.9 * w.Height }

// Sketch draws the body, and an arrow from the eye along the way that it faces.
func (w *Walker) Sketch(b *debugdraw.Buffer, m *geom.Affine, s debugdraw.Style) {
	pose := geom.Euler(geom.Vec3{0, upright.Heading(m), 0})
	pose.Origin = m.Origin
	upright.SketchCylinder(b, m, w.Radius, w.Height, s)
	b.Arrow(pose.Point(geom.Vec3{0, w.EyeHeight(), 0}), pose.Point(geom.Vec3{0, w.EyeHeight(), -3 * w.Radius}), s)
}

// FormatVersion makes it [component.Versioned]. The first had only the first person.
func (w *Walker) FormatVersion() int {
	if w.View == Third {
		return 2
	}
	return 1
}

// Gait makes it a [navigation.Pedestrian].
func (w *Walker) Gait() (navigation.Size, float64) {
	return navigation.Size{Radius: w.Radius, Height: w.Height, Step: w.StepHeight, MaxSlope: w.MaxSlope}, w.Speed
}

func (w *Walker) shape() upright.Shape {
	return upright.Shape{Radius: w.Radius, Height: w.Height, Step: w.StepHeight, MaxSlope: w.MaxSlope}
}

// move is a step of its body, at a speed upward, and returns the speed after it.
func (w *Walker) move(b *upright.Body, way geom.Vec3, jump bool, rising float64) float64 {
	b.Free()
	if b.Standing && jump && w.JumpHeight*w.Gravity > 0 {
		b.Standing, rising = false, math.Sqrt(2*w.Gravity*w.JumpHeight)
	}
	b.Walk(way)
	return b.Gravitate(rising, w.Gravity, play.Seconds)
}
