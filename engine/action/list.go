package action

import (
	"errors"
	"fmt"

	"plinth/engine/play"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// List is actions that are carried out in order. It goes on after its entity has been destroyed, without those that need that.
type List struct {
	Entity, Other scene.ID
	// Component and Path name it in warnings, such as Trigger and enter.
	Component, Path string
	Actions         []Action
	// Only, unless nil, picks the actions that run.
	Only func(*Action) bool
}

// Call is one run of an action, for the entity that is the step's Subject. That is Root once it has been destroyed.
type Call struct {
	*play.Step
	Runner *Runner
	Action *Action
	Target scene.Slot // the Subject, if the action names none

	list   *List
	number int
	wait   int // steps, before the list goes on
}

// ChangeTarget is [play.Step.Change] whose error names the action.
func (c *Call) ChangeTarget(change func(*scene.Entity) error) {
	c.Change(c.Target, func(e *scene.Entity) error { return c.about(change(e)) })
}

func (c *Call) about(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s.%d: %w", c.list.Path, c.number, err)
}

// errGone is of an action for its own entity, which has been destroyed. That is no mistake.
var errGone = errors.New("the entity has been destroyed")

func (c *Call) follow(id scene.ID) (scene.Slot, error) {
	switch {
	case id == schema.Other && c.list.Other == 0:
		return scene.Root, errors.New("nobody has set it off, so there is no other")
	case id == schema.Other:
		id = c.list.Other
	case id != 0:
		return linked(c.World.Scene, id, 0)
	}
	slot, err := linked(c.World.Scene, id, c.list.Entity)
	if err != nil {
		return slot, errGone
	}
	return slot, nil
}

func (c *Call) run() (err error) {
	a := c.Action
	if kinds[a.Do] == nil {
		return a.unknownVerb()
	}
	c.Target, err = c.follow(a.target())
	if err != nil && (!errors.Is(err, errGone) || a.Uses("target") && a.SetsVariable() == "") {
		return err
	}
	if a.SetsVariable() != "" {
		return c.changeVariable()
	}
	if c.Subject != scene.Root && c.Target != c.Subject {
		c.Runner.activity.fire(c.list.Entity, c.World.Scene.At(c.Target).ID)
	}
	return kinds[a.Do].Run(c)
}

// Perform carries a list out, up to its first wait, and the rest in time.
func (r *Runner) Perform(list List) { r.performFrom(&list, 0) }

func (r *Runner) performFrom(list *List, first int) {
	self, _ := linked(r.World.Scene, list.Entity, 0) // or Root
	for i := first; i < len(list.Actions) && !r.runaway; i++ {
		call := Call{Step: r.Step, Runner: r, Action: &list.Actions[i], list: list, number: i}
		if list.Only != nil && !list.Only(call.Action) {
			continue
		}
		r.Step.Blame(list.Component, self)
		if err := call.run(); err != nil && !errors.Is(err, errGone) {
			r.Step.Warn("%v", call.about(err))
		}
		if call.wait > 0 {
			r.After(call.wait, func() { r.performFrom(list, i+1) })
			return
		}
	}
}

// Request is what a task asks of the level's [Runner], through [play.Emit]: to carry out a list, and then to tell of an event.
type Request struct {
	List  List
	Event Event
	Quiet bool // leaves the event out
}

func (r *Runner) request(q Request) {
	if len(q.List.Actions) > 0 {
		r.Schedule(q.Event, func() {
			if !q.Quiet {
				r.Log(q.Event, q.List.Component, "", false)
			}
			r.Perform(q.List)
		})
	}
	if !q.Quiet {
		r.Raise(q.Event)
	}
}
