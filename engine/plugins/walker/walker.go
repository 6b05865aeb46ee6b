// Package walker lets a player walk a level in the first person.
package walker

import (
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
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
}

// Type is the schema of [Walker].
var Type = schema.Register(
	Walker{Speed: 4, RunFactor: 2, JumpHeight: 1, Gravity: 20, Height: 1.8, Radius: 0.3, StepHeight: 0.5, MaxSlope: 50, TurnSpeed: 150, FOV: 60},
	schema.Info{Help: "Walks the level in the first person. The first visible one is the player.", Icon: "walker", Kind: true})

// Cylinder makes it a [component.Character].
func (w *Walker) Cylinder() (radius, height float64) { return w.Radius, w.Height }

// EyeHeight is from the feet.
func (w *Walker) EyeHeight() float64 { return 0.9 * w.Height }

// Sketch draws the body, and an arrow from the eye along the way that it faces.
func (w *Walker) Sketch(b *debugdraw.Buffer, m *geom.Affine, s debugdraw.Style) {
	pose := geom.Euler(geom.Vec3{0, heading(m), 0})
	pose.Origin = m.Origin
	x, z, up := pose.Axes[0].Mul(w.Radius), pose.Axes[2].Mul(w.Radius), geom.Vec3{0, w.Height, 0}
	b.Circle(m.Origin, x, z, s)
	b.Circle(m.Origin.Add(up), x, z, s)
	for _, side := range [4]geom.Vec3{x, z, x.Mul(-1), z.Mul(-1)} {
		b.Line(m.Origin.Add(side), m.Origin.Add(side).Add(up), s)
	}
	b.Arrow(pose.Point(geom.Vec3{0, w.EyeHeight(), 0}), pose.Point(geom.Vec3{0, w.EyeHeight(), -3 * w.Radius}), s)
}

// heading returns the turn about the world's +Y at which m faces, in degrees.
func heading(m *geom.Affine) float64 {
	if z := geom.Unit(m.Axes[2]); planar(z).Len() > 1e-6 {
		return geom.Atan2(z[0], z[2])
	}
	return geom.Atan2(-m.Axes[0][2], m.Axes[0][0])
}

// planar returns a point as it is seen from above.
func planar(p geom.Vec3) geom.Vec2 { return geom.Vec2{p[0], p[2]} }
