// Package agent lets characters find their own way: they patrol, watch and chase.
package agent

import (
	"errors"

	"plinth/engine/action"
	"plinth/engine/component"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/navigation"
	"plinth/engine/plugins/internal/aim"
	"plinth/engine/plugins/internal/upright"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// Agent walks on the navigation mesh, with the entity's origin at its feet. Its sizes are in the world. One that is hidden does nothing.
type Agent struct {
	Target      schema.EntityID `unset:"The player" help:"What it walks to. With a patrol, it does so only once it has seen that."`
	Speed       float64         `unit:"m/s" range:"0,100" help:"How fast it goes to its target."`
	Patrol      schema.EntityID `unset:"None" help:"An entity with a Path, whose points it visits in turn: round a closed one, and otherwise to and fro."`
	PatrolSpeed float64         `unit:"m/s" range:"0,100" help:"How fast it patrols."`
	Wait        float64         `unit:"s" range:"0,1e6" help:"How long it stands at each point of its patrol."`
	Sight       float64         `unit:"m" range:"0,1000" help:"How far it sees. Walls block its view."`
	Cone        float64         `unit:"°" range:"0,360" step:"0.5" help:"How wide it sees. Once it has seen its target, it looks all round."`
	Memory      float64         `unit:"s" range:"0,1e6" help:"How long after its target has gone out of sight it gives that up."`
	Height      float64         `unit:"m" range:"0.1,100" step:"0.01" help:"From its feet to the top of its head. Its eye is at nine tenths of this."`
	Radius      float64         `unit:"m" range:"0.05,10" step:"0.005" help:"How near it comes to a wall, or to another."`
	StepHeight  float64         `unit:"m" range:"0,10" step:"0.005" help:"The tallest step that it walks up or down. It never jumps or falls."`
	MaxSlope    float64         `unit:"°" range:"0,80" step:"0.25" help:"The steepest slope that it walks on."`
	IdleClip    string          `help:"The clip that its model plays while it stands. A part of the name will do."`
	WalkClip    string          `help:"The clip while it walks."`
}

// Type is the schema of [Agent].
var Type = schema.Register(Agent{
	Speed: 3, PatrolSpeed: 1.5, Sight: 12, Cone: 110, Memory: 3, IdleClip: "idle", WalkClip: "walk",
	Height: navigation.DefaultSize.Height, Radius: navigation.DefaultSize.Radius, StepHeight: navigation.DefaultSize.Step, MaxSlope: navigation.DefaultSize.MaxSlope,
}, schema.Info{Help: "Finds its own way to a target, or patrols a Path until it sees that.", Icon: "agent", Kind: true})

// NavigationSize makes it a [navigation.Navigator].
func (a *Agent) NavigationSize() navigation.Size {
	return navigation.Size{Radius: a.Radius, Height: a.Height, Step: a.StepHeight, MaxSlope: a.MaxSlope}
}

// Raises makes it an [action.Source].
func (a *Agent) Raises(kind action.EventKind) bool { return kind == action.Arrive || a.Sight > 0 }

// Check makes it [component.Checked].
func (a *Agent) Check(c scene.Context) error {
	switch {
	case c.Scene == nil:
	case component.Scene2DOf(c.Scene).Enabled:
		return errors.New("it works only in 3D; in a 2D scene, use a FollowPath")
	case scene.Has[component.Character](c.Entity) || scene.Has[component.Prop](c.Entity) || scene.Has[component.PlanarBody](c.Entity):
		return errors.New("the entity has another body, which moves it too; remove one of the two")
	case a.Patrol != 0 && c.Scene.Get(a.Patrol) != nil && a.route(c.Scene) == nil:
		return errors.New("its patrol has no Path with points")
	}
	return nil
}

// route returns the Path that it patrols, or nil.
func (a *Agent) route(s *scene.Scene) *component.Path {
	if e := s.Get(a.Patrol); a.Patrol != 0 && e != nil {
		if path := scene.Get[component.Path](e); path != nil && len(path.Points) > 0 {
			return path
		}
	}
	return nil
}

// Sketch draws its body.
func (a *Agent) Sketch(b *debugdraw.Buffer, m *geom.Affine, s debugdraw.Style) {
	upright.SketchCylinder(b, m, a.Radius, a.Height, s)
}

// SketchInWorld makes it a [collision.WorldSketcher]. It draws what it sees.
func (a *Agent) SketchInWorld(b *debugdraw.Buffer, w *world.World, slot scene.Slot, s debugdraw.Style) {
	const parts = 16
	m := w.Matrix(slot)
	pose := geom.Euler(geom.Vec3{0, upright.Heading(m), 0})
	pose.Origin = m.Origin
	ahead, eye := -a.Sight*aim.Front(w, slot, false), pose.Point(geom.Vec3{0, 0.9 * a.Height, 0})
	last := eye
	for i := 0; i <= parts && a.Sight > 0; i++ {
		sin, cos := geom.SinCos(a.Cone * (float64(i)/parts - 0.5))
		next := eye.Add(pose.Vector(geom.Vec3{sin, 0, cos}.Mul(ahead)))
		b.Line(last, next, s)
		last = next
	}
	b.Line(last, eye, s)
}

// Keyframes makes it a [plinth/engine/reach.Mover].
func (*Agent) Keyframes(*world.World, scene.Slot) ([]scene.Transform, bool) { return nil, true }
