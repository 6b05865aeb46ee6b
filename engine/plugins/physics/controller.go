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
			a.runner.steer(a.body, p, speed, in.Pressed("jump"))
			s.Subject = m.Slot
			showGait(s, heading(in), a.runner.ground != scene.Root)
		}
	}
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

func (r *controller) steer(b *space.Body, p *Platformer, desired float64, jump bool) {
	v, _ := b.Velocity()
	pull := gravity * b.Gravity
	r.jumpBuffer, r.footed = max(r.jumpBuffer-1, 0), max(r.footed-1, 0)
	if jump {
		r.jumpBuffer = grace
	}
	ground, blocked := r.footing(b, p, desired)
	if blocked {
		desired = 0
	}
	if ground.Other == nil {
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
	}
	b.SetVelocity(v, 0)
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
