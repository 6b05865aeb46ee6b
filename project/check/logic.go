package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"plinth/engine/action"
	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/rules"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/variable"
	"plinth/project/edit"
	"plinth/project/workspace"
)

var setters []func(*asset.Library, string) bool

// RegisterSetter tells of something beside actions that may set a variable, as scripts do. Call it at start-up.
func RegisterSetter(maySet func(assets *asset.Library, name string) bool) {
	setters = append(setters, maySet)
}

// logic finds actions and rules that cannot work, variables that nothing sets, and messages that nobody hears.
type logic struct {
	*edit.Document
	report func(Problem)
	slot   scene.Slot
	seen   map[string]bool // the variables that have been looked into
}

func init() {
	Register(func(d *edit.Document, report func(Problem)) func(scene.Slot, *scene.Entity) {
		c := &logic{Document: d, report: report, seen: map[string]bool{}}
		return func(slot scene.Slot, e *scene.Entity) {
			c.slot = slot
			for _, each := range e.Components {
				if _, ok := each.Data.(action.Holder); ok {
					action.Each(each, c.action)
				}
				if all, ok := each.Data.(*rules.Rules); ok {
					for i, key := range all.Keys() {
						c.rule(i+1, all.Rules[key])
					}
				}
			}
		}
	})
}

func (c *logic) cannotWork(what string, err error) {
	p := Problem{Error: true, Text: fmt.Sprintf("%s cannot work: %v", what, err), Cause: err}
	if missing, ok := errors.AsType[*variable.MissingError](err); ok && variable.CheckName(missing.Name) == nil {
		p.Fixes = []Fix{
			{Title: "Declare it as 0", Command: "var " + missing.Name + " 0"}, {Title: "Declare it as false", Command: "var " + missing.Name + " false"},
		}
	}
	if sensors := schema.Implementing[component.Sensor](); errors.Is(err, rules.ErrNoTrigger) && sensors != nil {
		p.Fixes = []Fix{Change("Attach a "+sensors[0].Name, c.slot, func(e *scene.Entity) { e.Set(sensors[0], sensors[0].New()) })}
	}
	c.report(p)
}

func (c *logic) action(p schema.Path, a *action.Action) {
	broken := false
	actionType.Links(a, func(id scene.ID) { broken = broken || c.Scene.Get(id) == nil })
	if broken { // the check of links lists that
		return
	}
	err, w := a.Check(c.World, c.slot), workspace.Of(c.Document)
	switch {
	case err != nil:
	case a.Do == action.Switch:
		err = workspace.FindScene(c.Document, a.Scene)
	case a.Do == action.Spawn && w != nil:
		_, err = w.Prefabs.Entities(strings.TrimSpace(a.Prefab))
	case a.Do == action.Tell && a.Target != schema.Other:
		c.message(p, a)
	}
	if err != nil {
		c.cannotWork(p.String(), err)
	}
}

var actionType = schema.Describe("Action", action.Action{Do: action.Set, Ease: action.Linear})

func (c *logic) message(p schema.Path, a *action.Action) {
	target := c.slot
	if a.Target != 0 {
		target = c.Scene.Slot(a.Target)
	}
	if !action.Hears(c.World.Context(target), strings.TrimSpace(a.Name)) {
		c.report(Problem{Text: fmt.Sprintf("%s sends %q to %s, and nobody hears it: that has no rule or script for the message", p, a.Name, c.Scene.At(target).Name)})
	}
}

func (c *logic) rule(number int, r rules.Rule) {
	what := fmt.Sprintf("its rule %d (%s)", number, r.On)
	if err := r.Check(c.World, c.slot); err != nil {
		c.cannotWork(what, err)
		return
	}
	if !r.HasOther() && slices.ContainsFunc(r.Do, func(a action.Action) bool { return a.NeedsOther() }) {
		c.cannotWork(what, errors.New("nobody sets it off, so there is no other to act on"))
	}
	condition, err := variable.Compile(r.If)
	if err != nil { // it has none
		return
	}
	for _, name := range condition.Names {
		if c.World.Scope(c.slot).Owner(name) == scene.Root && !c.seen[name] && !c.isSet(name) {
			c.report(Problem{Text: fmt.Sprintf("%s reads the variable %s, which nothing sets", what, name)})
		}
		c.seen[name] = c.seen[name] || c.World.Scope(c.slot).Owner(name) == scene.Root
	}
}

func (c *logic) isSet(name string) bool {
	w := workspace.Of(c.Document)
	return w == nil || slices.ContainsFunc(setters, func(maySet func(*asset.Library, string) bool) bool { return maySet(c.World.Assets, name) }) ||
		w.Variables.SetByAction(name)
}
