package action

import (
	"cmp"
	"fmt"
	"math"

	"plinth/engine/play"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// Tweens take the first turn, so that what rides on them or follows them sees where they go.
func init() { play.Register(play.Plugin{Name: "Actions", Moves: 1, Start: start}) }

// Behaviour is a [play.System] that answers events, as rules and scripts do.
type Behaviour interface {
	// Follow catches up with the components that have come, changed or gone. It may schedule events, and must change no entity.
	Follow(*Runner)
	// Advance is called once for each step.
	Advance(*Runner)
	Handle(*Runner, Event)
}

// Runner carries out a level's events and actions, one at a time and always in the same order.
// Its methods are for a [Behaviour] or an action, while that is being called.
type Runner struct {
	Level *play.Level
	World *world.World
	Step  *play.Step
	Now   int // the steps that have passed
	// Reactions counts the times that it has been set to work: once a step, and when the designer sends something.
	Reactions  int
	Tweens     Tweens
	Population Population
	Variables  Variables

	behaviours []Behaviour
	director   director
	user       user
	activity   Activity

	queue   []*Event
	sent    []Event // from outside, since the last reaction
	current *Event  // that is being handled, or was last
	caused  int
	stopped bool // a loop has been named in this step
	runaway bool // nothing more runs in this step
	failure error

	due     map[int][]func() // by step
	waiting int
}

// maxWaiting is the most timers and lists of actions that wait at a time.
const maxWaiting = 200_000

func start(l *play.Level) play.System {
	r := &Runner{Level: l, World: l.World, due: map[int][]func(){}}
	r.Tweens.runner, r.Population.runner, r.Variables.runner, r.director.runner = r, r, r, r
	r.Population.first = l.World.Scene.Len()
	l.World.Attach(&r.activity)
	play.On(l, r.request)
	return r
}

// Send gives an entity of a level a message, which it answers at the next step or [play.Level.React]. No task may call it.
func Send(l *play.Level, to scene.ID, name string) {
	if r, ok := play.SystemOf[*Runner](l); ok {
		r.sent = append(r.sent, Event{Kind: Message, Entity: to, Name: name})
	}
}

// Plan makes it a [play.System].
func (r *Runner) Plan(f *play.Frame) { r.Tweens.plan(f) }

// React makes it a [play.Reactor].
func (r *Runner) React(s *play.Step, now int) error {
	if r.Step == nil {
		r.Step, r.behaviours = s, play.Systems[Behaviour](r.Level)
	}
	passed := now != r.Now
	r.Now, r.caused, r.stopped, r.runaway, r.failure = now, 0, false, false, nil
	r.Reactions++
	r.Population.begin()
	r.settle()
	for _, e := range r.sent {
		r.Raise(e)
	}
	r.sent = nil
	if passed {
		r.activity.fade()
		r.Tweens.advance()
		r.resume()
		for _, b := range r.behaviours {
			b.Advance(r)
		}
		r.user.advance(r)
	}
	r.settle()
	return r.failure
}

// settle handles events until they lead to no more.
func (r *Runner) settle() {
	for {
		r.Population.bury()
		r.Level.CatchUp()
		for _, b := range r.behaviours {
			b.Follow(r)
		}
		r.Variables.notice()
		if len(r.queue) == 0 {
			r.current = nil
			return
		}
		for i := 0; i < len(r.queue) && !r.runaway; i++ {
			r.handle(r.queue[i])
		}
		clear(r.queue)
		r.queue = r.queue[:0]
	}
}

func (r *Runner) handle(e *Event) {
	if _, alive := r.Population.Slot(e.Entity); !alive && e.Entity != 0 {
		return
	}
	r.current = e
	if e.run != nil {
		e.run()
		return
	}
	for _, b := range r.behaviours {
		b.Handle(r, *e)
	}
}

// Steps returns how many are nearest to so many seconds.
func Steps(seconds float64) int { return int(math.Round(seconds / play.Seconds)) }

// Seconds returns how long the level has run.
func (r *Runner) Seconds() float64 { return play.Duration(r.Now) }

// After calls run in so many steps, and at the soonest in the next.
func (r *Runner) After(steps int, run func()) {
	if r.waiting == maxWaiting {
		r.RunAway(fmt.Errorf("more than %d timers and lists of actions are waiting; something starts them without end", maxWaiting))
		return
	}
	at := r.Now + max(steps, 1)
	r.due[at] = append(r.due[at], run)
	r.waiting++
}

func (r *Runner) resume() {
	due := r.due[r.Now]
	delete(r.due, r.Now)
	r.waiting -= len(due)
	for _, run := range due {
		run()
	}
}

// Fail pauses play after this step. The first reason is told.
func (r *Runner) Fail(reason error) { r.failure = cmp.Or(r.failure, reason) }

// RunAway is Fail that names the step's Subject, and drops the rest of this step's events and actions.
func (r *Runner) RunAway(reason error) {
	if r.Step.Subject != scene.Root && r.World.Scene.At(r.Step.Subject) != nil {
		reason = fmt.Errorf("%s: %w", r.World.Scene.Path(r.Step.Subject), reason)
	}
	r.Fail(reason)
	r.runaway = true
}

// RanAway reports whether that has happened in this step.
func (r *Runner) RanAway() bool { return r.runaway }
