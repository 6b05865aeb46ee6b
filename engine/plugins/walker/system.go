package walker

import (
	"math"

	"plinth/engine/collision"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/play"
	"plinth/engine/plugins/internal/aim"
	"plinth/engine/plugins/internal/each"
	"plinth/engine/scene"
	"plinth/engine/world"
)

const (
	maxFallSpeed = 60 // m/s
	killDepth    = 30 // metres below the level at which a Walker is put back
)

func init() { play.Register(play.Plugin{Name: "Walker", Moves: 40, Start: start}) }

type system struct {
	*each.Mover[Walker, state]
	world  *world.World
	solids *collision.Solids
	player scene.Slot
	idle   input.Actions // for all but the player
}

type state struct {
	begun      bool
	home, feet geom.Vec3 // in the world
	written    geom.Vec3 // the position that the last step gave it; any other is an edit's
	standing   bool
	rising     float64   // m/s
	drift      geom.Vec3 // of its last footing in one step, which it keeps in the air
	footing    footing
	eye        eye
}

func start(l *play.Level) play.System {
	sys := &system{world: l.World}
	sys.Mover = each.NewMover(l, Type, 16, sys.step)
	return sys
}

func (sys *system) Plan(f *play.Frame) {
	sys.player = f.World.First(Type)
	if sys.player != scene.Root {
		sys.solids = collision.Of(f.World)
	}
	sys.Mover.Plan(f)
}

// View is from the player's eye.
func (sys *system) View() (pose geom.Affine, fov float64, ok bool) {
	slot := sys.world.First(Type)
	if slot == scene.Root {
		return pose, 0, false
	}
	walker, eye := scene.Get[Walker](sys.world.Scene.At(slot)), sys.Of(slot).eye
	return eye.pose(walker, sys.world.Matrix(slot)), walker.FOV, true
}

func (sys *system) step(s *play.Step, slot scene.Slot, walker *Walker, st *state, move *each.Move) {
	w, in, above := s.World, s.Input, s.World.Scene.Parent(slot)
	parent := w.NextMatrix(above)
	inverse, solid := parent.Inverse()
	if w.Flags(slot)&world.Hidden != 0 || !solid {
		st.footing = footing{}
		return
	}
	if slot != sys.player {
		in = &sys.idle
	}
	feet, turn := st.resume(w, slot)
	turn += in.Axis("turnRight", "turnLeft") * walker.TurnSpeed * play.Seconds
	st.eye.tilt(in.Axis("lookDown", "lookUp") * walker.TurnSpeed * play.Seconds)

	b := newBody(walker, near{solids: sys.solids, scene: w.Scene, arena: s.Arena, self: slot}, feet, st.standing)
	st.steer(&b, walker, in, heading(w.Matrix(slot))+turn)
	turn += st.ride(w, &b)
	if !b.standing && st.feet[1] < st.home[1]-killDepth && sys.belowAll(st.feet[1]+killDepth) {
		*st, move.Teleport = state{begun: true, home: st.home, feet: st.home, eye: eye{pitch: st.eye.pitch}}, true
	}

	if st.feet != parent.Point(move.Position) {
		move.Position = geom.RoundChanged(move.Position, inverse.Point(st.feet))
	}
	_, parentTurn := carry(w.Matrix(above), &parent, feet)
	move.Rotation[1] = aim.Wrap(move.Rotation[1] + spinOf(&parent)*(turn-parentTurn))
	st.written = move.Position
}

// resume returns where a step starts from, and how far the Walker has been turned since the last.
func (st *state) resume(w *world.World, slot scene.Slot) (feet geom.Vec3, turn float64) {
	feet = w.Matrix(slot).Origin
	if !st.begun {
		st.begun, st.home = true, feet
	} else if w.Local(slot).Position != st.written {
		*st = state{begun: true, home: st.home, eye: eye{pitch: st.eye.pitch}}
	} else if carried, turn, moved := st.footing.catchUp(w, st.feet); moved && !w.Scene.Under(slot, st.footing.slot) {
		return carried, turn
	}
	return feet, 0
}

// steer moves the body through the level as the last step left it.
func (st *state) steer(b *body, walker *Walker, in *input.Actions, facing float64) {
	desired, speed := geom.Vec3{in.Axis("left", "right"), 0, in.Axis("forward", "back")}, walker.Speed
	if in.Held("run") {
		speed *= walker.RunFactor
	}
	turn := geom.Euler(geom.Vec3{0, facing, 0})
	way := turn.Vector(desired).Mul(speed * play.Seconds / max(desired.Len(), 1))
	b.free()
	if b.standing && in.Pressed("jump") && walker.JumpHeight*walker.Gravity > 0 {
		b.standing, st.rising = false, math.Sqrt(2*walker.Gravity*walker.JumpHeight)
	}
	if !b.standing {
		way = way.Add(st.drift)
	}
	b.walk(way)
	if !b.standing {
		before := st.rising
		st.rising = max(before-walker.Gravity*play.Seconds, -maxFallSpeed)
		if by := (before + st.rising) / 2 * play.Seconds; by <= 0 {
			b.fall(-by)
		} else if !b.rise(by) {
			st.rising = 0
		}
	}
	st.standing = b.standing
	if b.standing {
		st.rising = 0
	}
	st.eye.trail(b.climbed, walker.Height/2)
}

// ride takes the body along with what it stands on in this step, and returns how far that turns it.
func (st *state) ride(w *world.World, b *body) (turn float64) {
	st.footing = footing{b.on, w.NextMatrix(b.on)}
	st.feet, turn = carry(w.Matrix(b.on), &st.footing.matrix, b.feet)
	if b.standing {
		st.drift = st.feet.Sub(b.feet)
		if w.Teleported(b.on) {
			st.drift = geom.Vec3{}
		}
		st.drift[1] = 0
	}
	return turn
}

// belowAll reports whether nothing collides below a height, but for Walkers, which may be falling too.
func (sys *system) belowAll(height float64) bool {
	far, s := math.Inf(1), sys.world.Scene
	return !sys.solids.Any(geom.Box{Min: geom.Vec3{-far, -far, -far}, Max: geom.Vec3{far, height, far}}, func(slot scene.Slot) bool {
		for slot != scene.Root && s.At(slot).Component(Type) == nil {
			slot = s.Parent(slot)
		}
		return slot == scene.Root
	})
}
