// Package follow2d lets a camera follow the player of a 2D level.
package follow2d

import (
	"errors"
	"math"

	"plinth/engine/component"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/plugins/internal/each"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Follow2D moves its entity in the world's XY plane. With a Camera, the limits hold all of the picture.
type Follow2D struct {
	Target  schema.EntityID `unset:"The player" help:"What it follows."`
	Offset  geom.Vec2       `unit:"m" help:"From the target to where it wants to be."`
	Lag     float64         `unit:"s" range:"0,60" step:"0.005" help:"The time in which it makes up two thirds of the way. With 0 it keeps up."`
	Slack   geom.Vec2       `unit:"m" range:"0," help:"How far the target may stray to each side before it follows."`
	Limited bool            `help:"Keeps the picture between min and max."`
	Min     geom.Vec2       `unit:"m" when:"limited=true" help:"The bottom left of what may be seen, in the world."`
	Max     geom.Vec2       `unit:"m" when:"limited=true" help:"Its top right."`
}

// Type is the schema of [Follow2D].
var Type = schema.Register(Follow2D{Lag: 0.2, Min: geom.Vec2{-20, -10}, Max: geom.Vec2{20, 10}},
	schema.Info{Help: "Follows the player smoothly, within limits. It is for the Camera of a 2D level.", Icon: "follow"})

// Check makes it [component.Checked].
func (f *Follow2D) Check(scene.Context) error {
	if f.Limited && (f.Min[0] > f.Max[0] || f.Min[1] > f.Max[1]) {
		return errors.New("its min is above its max")
	}
	return nil
}

// Sketch draws its limits.
func (f *Follow2D) Sketch(b *debugdraw.Buffer, m *geom.Affine, s debugdraw.Style) {
	if half := f.Max.Sub(f.Min).Mul(0.5); f.Limited {
		b.Rectangle(f.Min.Add(half).Vec3(m.Origin[2]), geom.Vec3{half[0]}, geom.Vec3{0, half[1]}, s)
	}
}

// limit takes the middle of a picture and half of its size. One that is too large is centred.
func (f *Follow2D) limit(at geom.Vec3, half geom.Vec2) geom.Vec3 {
	for axis := 0; axis < 2 && f.Limited; axis++ {
		room := min(half[axis], (f.Max[axis]-f.Min[axis])/2)
		at[axis] = min(max(at[axis], f.Min[axis]+room), f.Max[axis]-room)
	}
	return at
}

// Its turn comes after those of the bodies.
func init() { play.Register(play.Plugin{Name: Type.Name, Moves: 60, Start: start}) }

type state struct {
	begun bool
	at    geom.Vec3 // in the world, so that a parent does not take it along
}

type system struct {
	*each.Mover[Follow2D, state]
	level  *play.Level
	player scene.Slot
}

func start(l *play.Level) play.System {
	sys := &system{level: l}
	sys.Mover = each.NewMover(l, Type, 512, sys.follow)
	return sys
}

func (sys *system) Plan(f *play.Frame) {
	if len(f.World.Members(Type)) > 0 {
		sys.player = sys.level.Player()
	}
	sys.Mover.Plan(f)
}

func (sys *system) follow(s *play.Step, slot scene.Slot, f *Follow2D, own *state, move *each.Move) {
	w, target := s.World, sys.player
	if f.Target != 0 {
		target = w.Scene.Slot(f.Target)
	}
	into, solid := new(w.NextMatrix(w.Scene.Parent(slot))).Inverse()
	if target == scene.Root || w.Scene.At(target) == nil || w.Scene.Under(target, slot) || !solid {
		return
	}
	wanted := w.NextMatrix(target).Origin.Vec2().Add(f.Offset).Vec3(w.NextMatrix(slot).Origin[2])
	move.Teleport = !own.begun || w.Teleported(target)
	for axis := 0; axis < 2 && !move.Teleport; axis++ {
		way := wanted[axis] - own.at[axis]
		wanted[axis] = own.at[axis] + math.Copysign(max(math.Abs(way)-f.Slack[axis], 0), way)*play.Seconds/(f.Lag+play.Seconds)
	}
	var half geom.Vec2
	if camera := scene.Get[component.Camera](w.Scene.At(slot)); camera != nil && camera.Projection == component.Orthographic {
		half = geom.Vec2{camera.Size / 2, camera.Size / 2}
	}
	own.begun, own.at = true, f.limit(wanted, half)
	move.Position = into.Point(own.at)
}

// Direct makes it a [play.Director]. Only here is it known how wide the picture is.
func (sys *system) Direct(size geom.Vec2, view geom.View, has bool) (geom.View, bool) {
	w := sys.level.World
	for _, m := range w.Members(Type) {
		if has && view.Ortho > 0 && view.Pose.Origin == w.Matrix(m.Slot).Origin {
			view.Pose.Origin = m.Data.(*Follow2D).limit(view.Pose.Origin, size.Mul(view.Ortho/2/size[1]))
		}
	}
	return view, has
}
