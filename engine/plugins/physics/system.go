package physics

import (
	"math"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/plugins/physics/internal/space"
	"plinth/engine/scene"
	"plinth/engine/world"
)

const (
	pluginName = "Body2D"
	gravity    = 9.81 // m/s²
)

// Its turn comes after those that move platforms.
func init() { play.Register(play.Plugin{Name: pluginName, Moves: 45, Start: start}) }

// system runs one task in each step, so its results do not depend on the cores.
type system struct {
	level   *play.Level
	world   *world.World
	feed    *world.Feed  // nil until the level has a body
	space   *space.Space // likewise
	planned int          // the step that was last planned

	actors  []*actor // by slot
	changed []change
	driven  []*actor // the kinematic ones that were given a velocity for the last step
	held    []*actor
	due     []*actor // the dynamic ones whose entities are to be moved in this step
	sensors sensors
	lowest  float64 // the least Y that a static or kinematic body has reached down to

	cells  map[scene.Slot]component.Cells // of the bodies of tiles
	ties   []*tie                         // by slot
	ground *space.Body                    // that joints to the world end at; nil until one does

	bodies, platformers, joints []world.Member
	player                      scene.Slot
	drawing                     bool
	run                         func(*play.Step)
}

// change is an entity that is to be looked at again.
type change struct {
	slot   scene.Slot
	edited bool // between steps
}

func start(l *play.Level) play.System {
	sys := &system{level: l, world: l.World, planned: -1, lowest: math.Inf(1), cells: map[scene.Slot]component.Cells{}}
	sys.run = sys.step
	return sys
}

func (sys *system) Plan(f *play.Frame) {
	sys.bodies = f.World.Members(BodyType)
	if sys.feed == nil {
		if len(sys.bodies) == 0 {
			return
		}
		sys.feed = world.Watch(f.World, pluginName)
		sys.reset()
	} else if sys.planned == sys.level.Steps { // that step failed, and the world did not take its moves
		sys.reset()
	}
	sys.planned = sys.level.Steps
	sys.drain(true)
	sys.platformers, sys.player, sys.drawing = f.World.Members(PlatformerType), sys.Player(), sys.level.Outlines
	sys.joints = f.World.Members(JointType)
	f.Add(sys.run)
}

// Finish tells what the step has changed from what the designer does before the next.
func (sys *system) Finish() {
	if sys.feed != nil {
		sys.drain(false)
	}
}

func (sys *system) drain(edited bool) {
	sys.feed.Drain(func(slot scene.Slot) {
		if e := sys.world.Scene.At(slot); sys.actorAt(slot) != nil || e != nil && e.Component(BodyType) != nil {
			sys.changed = append(sys.changed, change{slot, edited})
			delete(sys.cells, slot)
			if cells := cellsOf(sys.world, e); cells != nil {
				sys.cells[slot] = cells
			}
		}
	})
}

// reset makes the next step build every body again, at rest.
func (sys *system) reset() {
	sys.space = space.New(geom.Vec2{0, -gravity})
	sys.space.Passes = func(a, b *space.Body) bool { return sys.rides(a, b) || sys.rides(b, a) }
	sys.driven, sys.held, sys.due, sys.sensors, sys.ground = nil, nil, nil, sensors{}, nil
	for _, t := range sys.ties {
		t.joint = nil
	}
	for slot, a := range sys.actors {
		if a != nil {
			*a = actor{slot: a.slot, warned: a.warned, thrown: a.thrown, runner: a.runner}
			sys.changed = append(sys.changed, change{scene.Slot(slot), true})
		}
	}
}

// rides reports whether a body only goes along with a dynamic one above it, which it would otherwise push for ever.
func (sys *system) rides(a, on *space.Body) bool {
	return a.Kind != space.Dynamic && sys.world.Scene.Under(a.Slot, on.Slot)
}

func (sys *system) actorAt(slot scene.Slot) *actor {
	if int(slot) < len(sys.actors) {
		return sys.actors[slot]
	}
	return nil
}

func (sys *system) step(s *play.Step) {
	sys.follow(s)
	sys.wakePlatformers(s)
	sys.followJoints(s)
	if err := sys.space.Step(play.Seconds, func() { sys.steerPlatformers(s) }); err != nil {
		s.Subject = scene.Root
		s.Warn("the solver has failed, so all bodies start again from rest; look for extreme sizes or densities (%v)", err)
		sys.reset()
		return
	}
	sys.moveEntities(s)
	sys.sweepSensors()
	if sys.drawing {
		sys.draw(s.Debug)
	}
}
