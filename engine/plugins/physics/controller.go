package physics

import (
	"cmp"
	"math"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/play"
	"plinth/engine/plugins/physics/internal/form"
	"plinth/engine/plugins/physics/internal/space"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

const (
	grace     = 6  // steps for which a jump is still taken after leaving a ledge, or is kept before landing
	killDepth = 30 // metres below the level at which a Platformer is put back
	liftOff   = 2  // m/s away from the ground at which it no longer stands on it
)

// controller is the state of a Platformer.
type controller struct {
	begun, warned      bool
	home               geom.Vec2
	ground             scene.Slot // that it stood on in the last step, or Root
	carried            geom.Vec2  // the velocity of that
	drift              float64    // what it keeps of that in the air
	footed, jumpBuffer int        // the steps of grace that are left
	jumped             bool       // in the last step, whose contacts it may still have
	rising, climbing   bool       // from a jump whose key is still held; on a ladder
	dropping, letGo    int        // the steps for which it falls through ledges, and takes no ladder
}

// controls is what steers it in one step.
type controls struct {
	speed, climb  float64 // in m/s; from -1 to 1
	jump, holding bool    // the key has gone down; it is down
	onLadder      bool
}

var idle input.Actions // for all but the player

func (sys *system) inputOf(s *play.Step, slot scene.Slot) *input.Actions {
	if slot == sys.player {
		return s.Input
	}
	return &idle
}

// heading is from -1 to 1. The arrow keys are bound to turning.
func heading(in *input.Actions) float64 {
	return min(max(in.Axis("left", "right")+in.Axis("turnLeft", "turnRight"), -1), 1)
}

// wakePlatformers keeps them from sleeping, and brings back those that have fallen out of the level.
func (sys *system) wakePlatformers(s *play.Step) {
	for _, m := range sys.platformers {
		a := sys.actorAt(m.Slot)
		if a == nil || a.body == nil {
			continue
		}
		if r := &a.runner; a.key.body.Kind != Dynamic && !r.warned {
			s.Subject, r.warned = m.Slot, true
			s.Warn("%w", m.Data.(*Platformer).Check(s.World.Context(m.Slot)))
		} else if pose := a.body.Pose(); a.is(space.Dynamic) {
			if !r.begun {
				r.begun, r.home = true, pose.At
			} else if pose.At[1] < min(r.home[1], sys.lowest)-killDepth {
				*r = controller{begun: true, home: r.home}
				a.body.Put(form.Pose{At: r.home, Angle: pose.Angle})
				a.body.SetVelocity(geom.Vec2{}, 0)
				s.Teleport(m.Slot)
			}
			a.body.Wake()
		}
	}
}

func (sys *system) steerPlatformers(s *play.Step) {
	for _, m := range sys.platformers {
		if a := sys.actorAt(m.Slot); a != nil && a.is(space.Dynamic) {
			in := sys.inputOf(s, m.Slot)
			p := m.Data.(*Platformer)
			speed := heading(in) * p.Speed
			if in.Held("run") {
				speed *= p.RunFactor
			}
			c := controls{speed: speed, climb: min(max(in.Axis("back", "forward"), -1), 1), jump: in.Pressed("jump"), holding: in.Held("jump")}
			c.onLadder = p.ClimbSpeed > 0 && (c.climb != 0 || a.runner.climbing) && sys.onLadder(a)
			a.runner.steer(a.body, p, c)
			s.Subject = m.Slot
			showGait(s, heading(in), a.runner.ground != scene.Root || a.runner.climbing)
		}
	}
}

// onLadder goes by a body's feet and its middle.
func (sys *system) onLadder(a *actor) bool {
	bounds := new(a.key.body.Footprint()).Mapped(&a.matrix)
	for slot, cells := range sys.cells {
		if ladder := sys.actorAt(slot); ladder != nil {
			into, solid := ladder.matrix.Inverse()
			feet := geom.Vec3{bounds.Center()[0], bounds.Min[1] + 0.02}
			if solid && (cells.OnLadder(into.Point(feet).Vec2()) || cells.OnLadder(into.Point(bounds.Center()).Vec2())) {
				return true
			}
		}
	}
	return false
}

// footing returns the flattest contact that bears a body, and whether it presses against a slope that is too steep.
func (r *controller) footing(b *space.Body, p *Platformer, desired float64) (best space.Contact, blocked bool) {
	v, _ := b.Velocity()
	_, steepest := geom.SinCos(p.MaxSlope)
	var sides [2]space.Contact // the least steep of those that push it right, and left
	for c := range b.Contacts() {
		if c.Normal[1] < steepest-1e-6 {
			side := &sides[0]
			if c.Normal[0] < 0 {
				side = &sides[1]
			}
			if side.Other == nil || c.Normal[1] > side.Normal[1] {
				*side = c
			}
			blocked = blocked || c.Normal[1] > 0.05 && c.Normal[0]*desired < 0 && c.Other.Kind != space.Dynamic
		} else if c.Normal[1] > best.Normal[1] && !r.jumped && (c.Other.Slot == r.ground || v.Sub(c.Other.VelocityAt(c.Points[0])).Dot(c.Normal) < liftOff) {
			best = c
		}
	}
	if right, left := sides[0].Normal, sides[1].Normal; best.Other == nil && !r.jumped && v[1] < liftOff && right[0]*left[1]-right[1]*left[0] > 0.05 {
		best = sides[0] // it is wedged between the two, which bear it together
		best.Normal = geom.Vec2{0, 1}
	}
	return best, blocked
}

func (r *controller) steer(b *space.Body, p *Platformer, in controls) {
	v, _ := b.Velocity()
	pull, desired := gravity*b.Gravity, in.speed
	r.jumpBuffer, r.footed = max(r.jumpBuffer-1, 0), max(r.footed-1, 0)
	if in.jump {
		r.jumpBuffer = grace
	}
	ground, blocked := r.footing(b, p, desired)
	if blocked {
		desired = 0
	}
	if r.holdOn(ground, in) {
		ground = space.Contact{}
	}
	b.Dropping = r.climbing || r.dropping > 0
	if r.climbing {
		r.ground, r.carried, r.drift, r.footed = scene.Root, geom.Vec2{}, 0, grace
		v = geom.Vec2{desired / 2, in.climb*p.ClimbSpeed + pull*play.Seconds}
	} else if ground.Other == nil {
		r.ground, v[0] = scene.Root, approach(v[0], r.drift+desired, p.Acceleration*p.AirControl*play.Seconds)
	} else {
		carried, along := ground.Other.VelocityAt(ground.Points[0]), geom.Vec2{ground.Normal[1], -ground.Normal[0]}
		if ground.Other.Slot == r.ground && ground.Other.Kind == space.Kinematic { // it keeps up with a platform, however that jolts
			v = v.Add(carried.Sub(r.carried))
		}
		speed := v.Sub(carried).Dot(along)
		slide := pull * play.Seconds * along[1] // which undoes what gravity will add along the slope
		v = v.Add(along.Mul(approach(speed, desired, p.Acceleration*play.Seconds) - speed + slide))
		r.ground, r.carried, r.drift, r.footed = ground.Other.Slot, carried, carried[0], grace
	}
	r.jumped = r.jumpBuffer > 0 && r.footed > 0 && pull*p.JumpHeight > 0
	if r.jumped {
		v[1] = max(r.carried[1], 0) + math.Sqrt(2*pull*p.JumpHeight) + pull*play.Seconds/2 // a step takes gravity off before it moves
		r.ground, r.jumpBuffer, r.footed = scene.Root, 0, 0
		r.rising, r.climbing, r.letGo = true, false, 2*grace
	} else if r.rising && (!in.holding || v[1] <= 0 || r.climbing) {
		r.rising = false
		if v[1] > 0 && !r.climbing {
			v[1] *= math.Sqrt(p.TapHeight)
		}
	}
	b.SetVelocity(v, 0)
}

// holdOn takes and leaves ladders and ledges. It reports whether that has taken it off the ground.
func (r *controller) holdOn(ground space.Contact, in controls) bool {
	up, down := in.climb > 0.5, in.climb < -0.5
	r.dropping, r.letGo = max(r.dropping-1, 0), max(r.letGo-1, 0)
	if down && ground.OneWay {
		r.dropping, r.jumpBuffer, r.footed = 2*grace, 0, 0
		return true
	}
	r.climbing = in.onLadder && (r.climbing || r.letGo == 0 && (up || down)) && (ground.Other == nil || up)
	return r.climbing
}

func approach(from, to, by float64) float64 { return min(max(to, from-by), from+by) }

// showGait tells the Subject's sprite, or the like, how it moves. Heading is along the world's X.
func showGait(s *play.Step, heading float64, standing bool) {
	if s.World.Matrix(s.Subject).Axes[0][0] < 0 {
		heading = -heading
	}
	if shower, t := scene.Find[component.GaitShower](s.World.Scene.At(s.Subject)); t == nil || shower.WithGait(heading, standing) == nil {
		return
	}
	s.Change(s.Subject, withGait(heading, standing))
}

func withGait(heading float64, standing bool) func(*scene.Entity) error {
	return func(e *scene.Entity) error {
		if shower, t := scene.Find[component.GaitShower](e); t != nil {
			e.Set(t, cmp.Or[schema.Data](shower.WithGait(heading, standing), shower))
		}
		return nil
	}
}
