package play

import (
	"fmt"
	"slices"

	"plinth/engine/debugdraw"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/engine/task"
	"plinth/engine/world"
)

// Seconds is the length of a step.
const Seconds = 1.0 / 60

// Frame is where a system adds its tasks.
type Frame struct {
	World *world.World
	Input *input.Actions
	Tasks *task.Queue // for dependencies between tasks

	level  *Level
	plugin *Plugin
	turn   string  // the last plugin before this one that moves things and has tasks
	since  int     // the first of the level's steps that Then has not yet waited for
	gate   task.ID // what the last Then waits for, or noGate
}

const noGate task.ID = -1

// Add adds one task. To allocate nothing, make run once and not in every step.
func (f *Frame) Add(run func(*Step)) task.ID { return f.add(0, 0, run) }

// Split adds a task for each run of size numbers below n, which it finds as From and To.
func (f *Frame) Split(n, size int, run func(*Step)) {
	for from := 0; from < n; from += size {
		f.add(from, min(from+size, n), run)
	}
}

// Planned reports whether a plugin has added tasks to this step so far. Plugins plan in the order of their Moves, and then of their names.
func (f *Frame) Planned(plugin string) bool {
	return slices.ContainsFunc(f.level.steps, func(s *Step) bool { return s.plugin.Name == plugin })
}

// Then makes the tasks that the system adds from now on wait for those that it has added.
func (f *Frame) Then() {
	if steps := f.level.steps; len(steps) > f.since {
		f.gate = f.Tasks.Add(task.Task{})
		for _, s := range steps[f.since:] {
			f.Tasks.After(f.gate, s.id)
		}
		f.since = len(steps)
	}
}

func (f *Frame) add(from, to int, run func(*Step)) task.ID {
	l := f.level
	s := l.pool.Get()
	if s.bound == nil {
		s.bound, s.World, s.Input, s.Debug = s.call, l.World, l.Input, &l.drawn
	}
	s.run, s.plugin, s.Subject, s.effects = run, f.plugin, scene.Root, s.effects[:0]
	s.id = f.Tasks.Add(task.Task{Name: f.plugin.Name, Run: s.bound, From: from, To: to})
	for _, name := range f.plugin.After {
		f.Tasks.AfterAll(s.id, name)
	}
	if f.plugin.Moves > 0 && f.turn != "" {
		f.Tasks.AfterAll(s.id, f.turn)
	}
	if f.gate != noGate {
		f.Tasks.After(s.id, f.gate)
	}
	l.steps = append(l.steps, s)
	return s.id
}

// Step is one task's view of the level. It is valid until the task returns.
type Step struct {
	*task.Context
	World *world.World // as the last step left it; a task only reads it
	Input *input.Actions
	Debug *debugdraw.Buffer // the scene's, shown until the next step
	// Subject is the entity that the task is working on, which a panic or a warning names.
	Subject scene.Slot

	id      task.ID
	plugin  *Plugin
	run     func(*Step)
	bound   func(*task.Context)
	effects []effect
	level   *Level // nil unless it is a [Reactor]'s
}

// effect is what a task asks for once all have ended. Effects are carried out in the order in which their tasks were added.
type effect struct {
	subject scene.Slot
	do      func(*Level) error
}

func (s *Step) later(do func(*Level) error) {
	l := s.level
	if l == nil {
		s.effects = append(s.effects, effect{s.Subject, do})
	} else if err := do(l); err != nil {
		l.Warn(l.about(s, s.Subject, err).Error())
	}
}

func (s *Step) call(c *task.Context) {
	s.Context = c
	s.run(s)
}

// Move returns an entity's transform for the next step, for the task to change.
// Two tasks of one plugin must not move the same entity.
func (s *Step) Move(slot scene.Slot) *scene.Transform {
	if s.plugin.Moves <= 0 {
		panic("a plugin that moves entities must say so in Plugin.Moves")
	}
	return s.World.Move(slot)
}

// Teleport is Move for an entity that does not pass through the places on the way, and so sets off nothing there.
func (s *Step) Teleport(slot scene.Slot) *scene.Transform {
	s.Move(slot)
	return s.World.Teleport(slot)
}

// Change hands a copy of an entity's record to change, once the step's tasks have
// ended, and puts that in the running level. Its place in the tree stays as it is.
func (s *Step) Change(slot scene.Slot, change func(*scene.Entity) error) {
	s.later(func(l *Level) error { return l.change(slot, change) })
}

// Switch asks for another scene in place of this one, after this step.
func (s *Step) Switch(name string) {
	s.later(func(l *Level) error {
		l.next = name
		return nil
	})
}

// Restart asks for this scene from its start, after this step.
func (s *Step) Restart() {
	s.later(func(l *Level) error {
		l.again = true
		return nil
	})
}

// Warn tells the designer, once, of something that keeps the Subject from working. Each call allocates.
func (s *Step) Warn(format string, args ...any) {
	err := fmt.Errorf(format, args...)
	s.later(func(*Level) error { return err })
}
