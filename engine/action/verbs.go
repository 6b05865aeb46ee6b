package action

import (
	"errors"
	"fmt"
	"strings"

	"plinth/engine/scene"
	"plinth/internal/reference"
)

// The verbs that need no plugin.
const (
	Set    Verb = "set"
	Show   Verb = "show"
	Hide   Verb = "hide"
	Switch Verb = "scene"
)

func init() {
	Register(Kind{
		Verb: Set, Uses: []string{"target", "field", "value"},
		Check: func(a *Action, c scene.Context, target *scene.Entity) error { return a.set(c, target.Copy()) },
		Run: func(call *Call) error {
			c := call.World.Context(call.Subject)
			call.ChangeTarget(func(e *scene.Entity) error { return call.Action.set(c, e) }) // a task may not look names up
			return nil
		},
	})
	for _, verb := range []Verb{Show, Hide} {
		Register(Kind{Verb: verb, Uses: []string{"target"}, Run: func(call *Call) error {
			call.ChangeTarget(func(e *scene.Entity) error {
				e.Hidden = verb == Hide
				return nil
			})
			return nil
		}})
	}
	Register(Kind{
		Verb: Switch, Uses: []string{"scene"},
		Check: func(a *Action, _ scene.Context, _ *scene.Entity) error { return a.checkScene() },
		Run: func(call *Call) error {
			err := call.Action.checkScene()
			if err == nil {
				call.Switch(strings.TrimSpace(call.Action.Scene))
			}
			return err
		},
	})
}

// checkScene can tell only whether there is a name.
func (a *Action) checkScene() error {
	if strings.TrimSpace(a.Scene) == "" {
		return errors.New("it names no scene to switch to")
	}
	return nil
}

// set does the action to the caller's own copy of its target.
func (a *Action) set(c scene.Context, e *scene.Entity) error {
	field := strings.TrimSpace(a.Field)
	if field == "" || strings.EqualFold(field, "visible") {
		return errors.New("it needs a component's field to set, such as Light.intensity; show and hide set whether an entity is visible")
	}
	path, err := c.Scene.Types().ParsePath(c.Scene.Types().Current(field))
	if err != nil {
		return err
	}
	data := e.Component(path.Type)
	if data == nil {
		return fmt.Errorf("%s has no %s", e.Name, path.Type.Name)
	}
	value, err := path.Parse(a.Value, reference.NamesIn(c.Scene, c.Assets))
	if err != nil {
		return err
	}
	data = path.Type.Clone(data)
	if err := path.Set(data, value); err != nil {
		return err
	}
	e.Set(path.Type, data)
	return nil
}
