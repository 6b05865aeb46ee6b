// Package play runs a level: each step, every plugin's system adds tasks, which
// read the World as the last step left it and write the next. The same inputs
// give the same result on any number of cores. It touches no files and no GPU.
package play

import (
	"cmp"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// Plugin is a system, with what orders its tasks among the others'.
type Plugin struct {
	Name string // of its tasks; a warning takes it for that of the component
	// Moves, if above 0, says that its tasks call [Step.Move]. Such plugins take
	// turns, the lowest first, since two may move one entity. In its turn, and while none of its own
	// tasks moves anything, a plugin may read what the earlier ones did in [world.World.NextMatrix].
	Moves int
	// After names the plugins whose tasks must have ended before its own begin.
	After []string
	// Previews says that it also runs while a scene is edited, as far as [Level.Preview] asks. It must then change no entity.
	Previews bool
	// Start makes the system of one level.
	Start func(*Level) System
}

// System is a plugin's part of one level, and keeps what it needs from step to step.
type System interface {
	// Plan adds the tasks of one step. No task runs meanwhile.
	Plan(*Frame)
}

// Finisher is a System that hands on what its tasks have made.
type Finisher interface {
	// Finish is called after each step that has succeeded, when the World is as the step left it. No task runs meanwhile.
	Finish()
}

// Resolver is a System whose bodies must not end a step inside what has moved in it.
type Resolver interface {
	// Resolve is called once all the moves of a step are known. It moves its bodies out of their way, or else blocks
	// them with [world.World.Block]. While any reports that it has blocked something, all are called again. No task runs meanwhile.
	Resolve(*Step) (blocked bool)
}

// Rewinder is a System that reaches outside the level, where no [Checkpoint] puts things back.
type Rewinder interface {
	// Rewound is called once the designer has taken the level to another time.
	Rewound()
}

// Closer is a System that holds more than memory.
type Closer interface {
	// Close is called once, when the level ends.
	Close()
}

// Viewer is a System that can give the level its camera.
type Viewer interface {
	// View returns where the camera is and its vertical field of view; false if it has none now.
	View() (pose geom.Affine, fov float64, ok bool)
}

// Director is a System that can take the picture away from the level's usual camera.
type Director interface {
	// Direct is given the usual view, if there is one, and returns what is shown.
	Direct(size geom.Vec2, usual geom.View, has bool) (geom.View, bool)
}

// Caster is a System that has bodies in the XY plane, which a ray can hit.
type Caster interface {
	// Cast returns the nearest that accept takes within limit lengths of the ray's Dir, and how far it is. No task may call it.
	Cast(r geom.Ray, limit float64, accept func(scene.Slot) bool) (slot scene.Slot, distance float64, ok bool)
}

// Leader is a System whose player is seen from the side, and is steered by keys alone.
type Leader interface {
	// Player returns that entity, or Root if there is none now.
	Player() scene.Slot
}

var plugins []Plugin

// Register adds a plugin to every level that is started afterwards. Call it at start-up.
func Register(p Plugin) {
	if slices.ContainsFunc(plugins, func(other Plugin) bool { return other.Name == p.Name }) {
		panic("play: " + p.Name + " is registered twice")
	}
	plugins = append(plugins, p)
}

// inTurn returns the registered plugins and more, in the order of their turns.
func inTurn(more []Plugin) []Plugin {
	all := slices.Concat(plugins, more)
	slices.SortStableFunc(all, func(a, b Plugin) int { return cmp.Or(cmp.Compare(a.Moves, b.Moves), cmp.Compare(a.Name, b.Name)) })
	return all
}

// Each returns the system that calls run, on all cores, for each entity with the component t, whose struct is T. Run must not change that.
func Each[T any](t *schema.Type, run func(s *Step, slot scene.Slot, component *T)) System {
	e := &each{t: t}
	e.run = func(s *Step) {
		for _, m := range e.members[s.From:s.To] {
			s.Subject = m.Slot
			run(s, m.Slot, m.Data.(*T))
		}
	}
	return e
}

type each struct {
	t       *schema.Type
	members []world.Member
	run     func(*Step)
}

func (e *each) Plan(f *Frame) {
	e.members = f.World.Members(e.t)
	f.Split(len(e.members), 2048, e.run)
}
