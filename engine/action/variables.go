package action

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/variable"
	"plinth/engine/world"
)

// Variables changes those of a running level, and raises an event for each change, whoever has made it.
type Variables struct {
	runner      *Runner
	version     int
	project     map[string]variable.Value
	roster      world.Roster
	own         map[scene.ID]*component.Variables
	expressions map[string]*variable.Expression
}

// Set changes the variable of that name that an entity sees. It keeps its kind.
func (vars *Variables) Set(slot scene.Slot, name string, v variable.Value) error {
	scope := vars.runner.World.Scope(slot)
	old, ok := scope.Get(name)
	if !ok {
		return &variable.MissingError{Name: name}
	}
	v, err := v.As(old.Kind())
	if err != nil {
		return fmt.Errorf("the variable %s: %w", name, err)
	}
	owner := scope.Owner(name)
	if owner == scene.Root {
		scope.Project.Set(name, v)
		return nil
	}
	p := component.VariablesType.Path().Member(component.VariablesType.Fields()[0]).Entry(name)
	return Put(vars.runner.Step, owner, p, p.Field.Of(schema.LiteralOf(v)))
}

// Compile is [variable.Compile], once for each text.
func (vars *Variables) Compile(text string) (*variable.Expression, error) {
	if e := vars.expressions[text]; e != nil {
		return e, nil
	}
	e, err := variable.Compile(text)
	if vars.expressions == nil {
		vars.expressions = map[string]*variable.Expression{}
	}
	vars.expressions[text] = e
	return e, err
}

func (vars *Variables) notice() {
	r, table := vars.runner, vars.runner.World.Variables
	if vars.project == nil {
		vars.project, vars.own, vars.version = map[string]variable.Value{}, map[scene.ID]*component.Variables{}, -1
	}
	if table.Version() != vars.version {
		vars.version = table.Version()
		for _, name := range table.Names() {
			now, _ := table.Get(name)
			if old, known := vars.project[name]; !known || old != now {
				vars.project[name] = now
				r.Raise(Event{Kind: Changed, Name: name})
			}
		}
	}
	vars.roster.Follow(r.World, component.VariablesType, func(_ scene.Slot, id scene.ID, data schema.Data) {
		now, _ := data.(*component.Variables)
		old := vars.own[id]
		if now == nil {
			delete(vars.own, id)
			return
		}
		vars.own[id] = now
		for _, name := range slices.Sorted(maps.Keys(now.Values)) {
			if old == nil && r.Now > 0 || old != nil && old.Values[name] != now.Values[name] {
				r.Raise(Event{Kind: Changed, Entity: id, Name: name})
			}
		}
	})
}

// operand returns the action's value for a variable: text as it stands, with {NAME} filled in, or else an expression.
func (a *Action) operand(old variable.Value, find variable.Lookup, compile func(string) (*variable.Expression, error)) (variable.Value, *variable.Expression, error) {
	typed := variable.Parse(a.Value)
	switch {
	case a.Do == Add && old.Kind() != variable.Number:
		return old, nil, fmt.Errorf("the variable %s holds %s, so nothing can be added to it", a.Variable, old.Kind())
	case old.Kind() == variable.Text && typed.Kind() == variable.Text:
		return variable.OfText(variable.Fill(typed.String(), find)), nil, nil
	case old.Kind() == variable.Text:
		return variable.OfText(strings.TrimSpace(a.Value)), nil, nil
	case strings.TrimSpace(a.Value) == "":
		return old, nil, errors.New("it needs a value")
	}
	if v, err := typed.As(old.Kind()); err == nil {
		return v, nil, nil
	}
	e, err := compile(a.Value)
	return old, e, err
}

func (a *Action) checkVariable(w *world.World, slot, target scene.Slot) error {
	old, ok := w.Scope(target).Get(a.Variable)
	if !ok {
		return &variable.MissingError{Name: a.Variable}
	}
	_, e, err := a.operand(old, w.Scope(slot).Get, variable.Compile)
	if e == nil {
		return err
	}
	kind, err := e.Check(w.Scope(slot).Get)
	if err == nil && kind != old.Kind() {
		err = fmt.Errorf("the variable %s holds %s, and cannot take %s", a.Variable, old.Kind(), kind)
	}
	return err
}

// changeVariable reads the variables of the action's own entity, and changes one that its target sees.
func (c *Call) changeVariable() error {
	a, vars, find := c.Action, &c.Runner.Variables, c.World.Scope(c.Subject).Get
	old, ok := c.World.Scope(c.Target).Get(a.Variable)
	if !ok && c.Target == scene.Root {
		return errGone
	} else if !ok {
		return &variable.MissingError{Name: a.Variable}
	}
	v, e, err := a.operand(old, find, vars.Compile)
	if e != nil {
		v, err = e.Eval(find)
	}
	if err != nil {
		return err
	}
	if a.Do == Add && v.Kind() != variable.Text {
		v = variable.OfNumber(old.Number() + v.Number())
	}
	return vars.Set(c.Target, a.Variable, v)
}
