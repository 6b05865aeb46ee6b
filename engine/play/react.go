package play

import (
	"cmp"
	"errors"

	"plinth/engine/scene"
	"plinth/engine/task"
	"plinth/engine/variable"
	"plinth/internal/logging"
)

// Game is what lasts from one level to the next.
type Game struct {
	Variables *variable.Table
	// Prefab, unless nil, returns the entities of a prefab in tree order, with all that is nested in it expanded.
	Prefab func(name string) ([]*scene.Entity, error)
	Log    Log
	// Reached lists the goals that the player has reached, in that order.
	Reached []Goal
}

// Goal is an entity that the player is meant to reach.
type Goal struct {
	Entity scene.ID
	Name   string
}

// Reactor is a System that does one thing after another, each of which may depend on the last, as rules and scripts do.
type Reactor interface {
	// React is called before the first step, at the end of each, and by [Level.React]. Now counts the steps that have been run,
	// the one that is ending too. No task runs meanwhile, so what it asks of s is done at once, and the present place of an entity
	// is [world.World.NextMatrix]. Its error pauses play.
	React(s *Step, now int) error
}

// React lets the reactors answer something that has been done between steps. No time passes.
func (l *Level) React() error {
	failed := l.react(l.Steps)
	l.CatchUp()
	l.Tasks.Reset()
	return cmp.Or(l.World.Swap(&l.Tasks), failed)
}

func (l *Level) react(now int) (failed error) {
	s := &l.serial
	if s.Context == nil {
		*s = Step{Context: &task.Context{Arena: new(task.Arena)}, World: l.World, Input: l.Input, Debug: &l.drawn, level: l, plugin: &Plugin{Moves: 1}}
	}
	for i, system := range l.systems {
		if reactor, ok := system.(Reactor); ok {
			s.Arena.Reset()
			s.Blame(l.plugins[i].Name, scene.Root)
			err := logging.Catch(func() error { return reactor.React(s, now) })
			if _, panicked := errors.AsType[*logging.Panic](err); panicked {
				err = l.about(s, s.Subject, err)
			}
			failed = cmp.Or(failed, err)
		}
	}
	return failed
}

// Blame says which component of which entity a [Reactor] acts for, so that warnings name it.
func (s *Step) Blame(component string, subject scene.Slot) {
	s.plugin.Name, s.Subject = component, subject
}

// CatchUp lets the World follow what has been spawned, changed and destroyed. It is for a [Reactor].
func (l *Level) CatchUp() {
	if changes := l.World.Scene.Changes(); len(changes) > 0 && l.Editor != nil {
		l.Editor.Follow(changes)
	} else if len(changes) > 0 {
		l.World.Follow(changes)
	}
}

// Systems lists a level's systems that are a T, in their turns.
func Systems[T any](l *Level) (all []T) {
	for _, system := range l.systems {
		if found, ok := system.(T); ok {
			all = append(all, found)
		}
	}
	return all
}
