package walker

import (
	"math"

	"plinth/engine/collision"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/play"
	"plinth/engine/plugins/internal/aim"
	"plinth/engine/plugins/internal/each"
	"plinth/engine/plugins/internal/gait"
	"plinth/engine/plugins/internal/upright"
	"plinth/engine/scene"
	"plinth/engine/world"
)

const (
	bodyTurnSpeed = 720 // °/s at which a Walker that is seen from behind turns to its way
	backOutSpeed  = 6   // m/s at which its camera goes back out once a wall lets it
	firstPitch    = -15 // at which that camera begins
)

// It waits for the new poses, since it may ride on one.
func init() {
	play.Register(play.Plugin{Name: "Walker", Moves: 40, After: []string{"Skinning"}, Start: start})
}

type system struct {
	*each.Mover[Walker, state]
	world  *world.World
	stage  upright.Stage
	bodies []upright.Member
	player scene.Slot
	idle   input.Actions // for all but the player
}

type state struct {
	upright.State
	view View // in the last step
	eye  eye
	gait gait.Gait
}

func start(l *play.Level) play.System {
	sys := &system{world: l.World}
	sys.Mover = each.NewMover(l, Type, math.MaxInt32, sys.step) // one task, as there is one stage
	return sys
}

func (sys *system) Plan(f *play.Frame) {
	sys.player = f.World.First(Type)
	if sys.player != scene.Root {
		sys.stage.Open(f.World)
	}
	sys.Mover.Plan(f)
}

// View is from the player's eye, or from behind that.
func (sys *system) View() (pose geom.Affine, fov float64, ok bool) {
	w, slot := sys.world, sys.world.First(Type)
	if slot == scene.Root {
		return pose, 0, false
	}
	walker, st := scene.Get[Walker](w.Scene.At(slot)), sys.Of(slot)
	if st.view == "" && walker.View == Third {
		st.eye.pitch = firstPitch
	}
	pose = st.eye.pose(walker, w.Matrix(slot))
	if walker.View == Third {
		pose.Origin = pose.Point(geom.Vec3{0, 0, sys.room(collision.Of(w), slot, &pose, walker.Distance-st.eye.drawnIn)})
	}
	return pose, walker.FOV, true
}

func (sys *system) room(solids *collision.Solids, player scene.Slot, eye *geom.Affine, limit float64) float64 {
	return room(solids, eye, limit, func(slot scene.Slot) bool { return !sys.world.Scene.Under(slot, player) })
}

func (sys *system) step(s *play.Step, slot scene.Slot, walker *Walker, st *state, move *each.Move) {
	w, in := s.World, s.Input
	if parent := w.NextMatrix(w.Scene.Parent(slot)); w.Flags(slot)&world.Hidden != 0 || parent.Det() == 0 {
		st.Skip()
		return
	}
	if slot != sys.player {
		in = &sys.idle
	}
	if st.Resume(w, slot) {
		st.eye.first, st.eye.lag = 0, 0
	}
	st.aim(w, slot, walker, in)
	way := walker.way(in, upright.Heading(w.Matrix(slot))+st.Turn+st.eye.yaw)
	st.Shape = walker.shape()
	b := sys.stage.Enter(slot, &st.Shape, st.Feet, st.Standing)
	jumps, whole := in.Pressed("jump"), way
	if !b.Standing || jumps && walker.JumpHeight*walker.Gravity > 0 {
		whole = way.Add(st.Drift)
	}
	st.Rising = walker.move(b, whole, jumps, st.Rising)
	st.eye.trail(b.Climbed, walker.Height/2)
	b.PushProps(s, way)
	if walker.View == Third {
		sys.showFromBehind(s, slot, walker, st, way)
	}
	move.Teleport = st.Rest(&sys.stage, b, move.Rotation[1])
	st.Write(w, slot, &move.Transform)
}

// aim turns and tilts the view. From behind, the entity begins with its front away from the camera.
func (st *state) aim(w *world.World, slot scene.Slot, walker *Walker, in *input.Actions) {
	if st.view == "" && walker.View == Third {
		st.eye.pitch = firstPitch
	}
	if turned := st.Turned(w, slot); turned || st.view != walker.View {
		if !turned {
			st.Turn += st.eye.yaw
		}
		st.view, st.eye.yaw = walker.View, 0
		if walker.View == Third && aim.Front(w, slot, false) < 0 {
			st.turnBody(180)
		}
	}
	turn := in.Axis("turnRight", "turnLeft") * walker.TurnSpeed * play.Seconds
	if walker.View == Third {
		st.eye.yaw = aim.Wrap(st.eye.yaw + turn)
	} else {
		st.Turn += turn
	}
	st.eye.tilt(in.Axis("lookDown", "lookUp") * walker.TurnSpeed * play.Seconds)
}

// turnBody leaves the view as it is.
func (st *state) turnBody(degrees float64) { st.Turn, st.eye.yaw = st.Turn+degrees, st.eye.yaw-degrees }

// way returns how far the input asks it to go in a step, for a view that is turned so far.
func (w *Walker) way(in *input.Actions, facing float64) geom.Vec3 {
	desired, speed := geom.Vec3{in.Axis("left", "right"), 0, in.Axis("forward", "back")}, w.Speed
	if in.Held("run") {
		speed *= w.RunFactor
	}
	turn := geom.Euler(geom.Vec3{0, facing, 0})
	return turn.Vector(desired).Mul(speed * play.Seconds / max(desired.Len(), 1))
}

func (sys *system) showFromBehind(s *play.Step, slot scene.Slot, walker *Walker, st *state, way geom.Vec3) {
	m, clip := s.World.Matrix(slot), walker.IdleClip
	eye := st.eye.pose(walker, m)
	st.eye.drawnIn = max(st.eye.drawnIn-backOutSpeed*play.Seconds, walker.Distance-sys.room(sys.stage.Solids(), slot, &eye, walker.Distance), 0)
	if way != (geom.Vec3{}) {
		back, most := way.Mul(-aim.Front(s.World, slot, false)), bodyTurnSpeed*play.Seconds
		st.turnBody(min(max(math.Remainder(geom.Atan2(back[0], back[2])-upright.Heading(m)-st.Turn, 360), -most), most))
		clip = walker.WalkClip
	}
	if !sys.stage.Body.Standing {
		clip = walker.JumpClip
	}
	st.gait.Show(s, slot, clip)
}

// Resolve makes it a [play.Resolver].
func (sys *system) Resolve(s *play.Step) (blocked bool) {
	sys.bodies = sys.bodies[:0]
	for i := range sys.Now {
		sys.bodies = append(sys.bodies, upright.Member{Slot: sys.Now[i].Slot, State: &sys.Now[i].State.State})
	}
	return sys.stage.Resolve(s, sys.bodies)
}
