package action

import (
	"fmt"
	"slices"
	"strings"

	"plinth/engine/play"
	"plinth/engine/scene"
)

// EventKind is something that can happen to an entity.
type EventKind string

// The events.
const (
	Start   EventKind = "start"
	Enter   EventKind = "enter"
	Leave   EventKind = "leave"
	Use     EventKind = "use"
	Timer   EventKind = "timer"
	Message EventKind = "message"
	When    EventKind = "when"
	Cue     EventKind = "cue"
	See     EventKind = "see"
	Lose    EventKind = "lose"
	Arrive  EventKind = "arrive"
	// Changed is of the variable Name: that of the Entity, or with none the project's.
	Changed EventKind = "change of"
)

// Event is one thing that has happened.
type Event struct {
	Kind          EventKind
	Entity, Other scene.ID
	Name          string

	cause *Event
	depth int
	run   func() // takes the place of telling the behaviours
}

// Limits on what one event may lead to within a step.
const (
	maxDepth  = 1000   // of a chain that comes back to where it has been
	maxCaused = 50_000 // events in all
)

// Raise tells every [Behaviour] of an event, after those that are waiting.
func (r *Runner) Raise(e Event) { r.Schedule(e, nil) }

// Schedule calls run for an event, after those that are waiting, unless its entity is gone by then.
func (r *Runner) Schedule(e Event, run func()) {
	e.cause, e.depth, e.run = r.current, 0, run
	if e.cause != nil {
		e.depth = e.cause.depth + 1
		r.caused++
	}
	if r.caused > maxCaused || e.depth > 0 && e.depth%maxDepth == 0 && e.loop() != nil {
		r.stopLoop(&e)
		return
	}
	r.queue = append(r.queue, &e)
}

// loop returns the events that have led from one like e to e, in their order; or nil.
func (e *Event) loop() (chain []*Event) {
	for each := e.cause; each != nil && len(chain) < maxDepth; each = each.cause {
		chain = append(chain, each)
		if each.Kind == e.Kind && each.Entity == e.Entity && each.Name == e.Name {
			slices.Reverse(chain)
			return chain
		}
	}
	return nil
}

func (r *Runner) stopLoop(e *Event) {
	const listed = 8
	if r.stopped {
		return
	}
	r.stopped = true
	var names []string
	for _, each := range e.loop() {
		names = append(names, r.describe(each))
	}
	text := fmt.Sprintf("more than %d events in one step have been stopped, at %s", maxCaused, r.describe(e))
	if names != nil {
		if len(names) > listed {
			names = append(names[:listed], "…")
		}
		first := slices.Index(names, slices.Min(names)) // so that one loop always reads the same
		names = slices.Concat(names[first:], names[:first+1])
		text = "a loop of messages has been stopped: " + strings.Join(names, " → ") + "; put a wait or a condition in it"
	}
	r.Level.Warn(text)
	r.Level.Game.Log.Add(play.Entry{Seconds: r.Seconds(), Entity: e.Entity, Name: r.nameOf(e.Entity), What: text})
}

func (r *Runner) nameOf(id scene.ID) string {
	if e := r.World.Scene.Get(id); e != nil && id != 0 {
		return e.Name
	}
	return "the project"
}

func (r *Runner) describe(e *Event) string {
	if e.Kind == Message {
		return fmt.Sprintf("%q to %s", e.Name, r.nameOf(e.Entity))
	}
	return strings.TrimSpace(string(e.Kind)+" "+e.Name) + " of " + r.nameOf(e.Entity)
}

// Log tells the designer that a component has answered an event, or with skipped has not, and why.
func (r *Runner) Log(e Event, component, why string, skipped bool) {
	what := component + ": " + strings.TrimSpace(string(e.Kind)+" "+e.Name)
	if other := r.World.Scene.Get(e.Other); other != nil && e.Other != 0 {
		what += ", by " + other.Name
	}
	r.Level.Game.Log.Add(play.Entry{Seconds: r.Seconds(), Entity: e.Entity, Name: r.nameOf(e.Entity), What: what, Why: why, Skipped: skipped})
	if !skipped {
		r.activity.fire(e.Entity, e.Entity)
	}
}

// Source is a component that raises events of its own, as an Agent does.
type Source interface{ Raises(EventKind) bool }

// Announce has a task raise an event of its Subject.
func Announce(s *play.Step, kind EventKind, other scene.ID) {
	play.Emit(s, Request{Event: Event{Kind: kind, Entity: s.World.Scene.At(s.Subject).ID, Other: other}})
}
