package trigger

import (
	"errors"
	"fmt"
	"strings"

	"plinth/engine/play"
	"plinth/engine/plugins/sound"
	"plinth/engine/reference"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Verb is a kind of action.
type Verb string

// The verbs.
const (
	Set    Verb = "set"
	Show   Verb = "show"
	Hide   Verb = "hide"
	Switch Verb = "scene"
	Play   Verb = "play"
	Stop   Verb = "stop"
)

// Action is one thing that a Trigger does.
type Action struct {
	Do     Verb            `choices:"set,show,hide,scene,play,stop" help:"Set a field, show or hide an entity, switch to another scene, or play or stop an AudioSource."`
	Target schema.EntityID `when:"do=set,show,hide,play,stop" unset:"This trigger" help:"The entity to act on. With none, the trigger itself."`
	Field  string          `when:"do=set" names:"field" help:"A component and its field, such as Light.intensity."`
	Value  string          `when:"do=set" names:"value" help:"As it is typed in the console. An entity or an asset in it is followed like any link."`
	Scene  string          `when:"do=scene" names:"scene" help:"The name of the scene to switch to."`
}

// Check says why the action of the trigger c.Entity would fail, and changes nothing.
// Of a scene's name it can tell only whether there is one.
func (a *Action) Check(c scene.Context) error {
	target, err := a.target(c)
	switch {
	case err != nil || a.Do == Switch:
		return err
	case a.Do == Play || a.Do == Stop:
		return a.sounds(target)
	}
	return a.change(c, target.Copy())
}

// target finds what is wrong without reading a value, which a task may not do.
func (a *Action) target(c scene.Context) (*scene.Entity, error) {
	switch target := c.Scene.Get(a.Target); {
	case a.Do == Switch && strings.TrimSpace(a.Scene) == "":
		return nil, errors.New("it names no scene to switch to")
	case a.Do == Switch || a.Target == 0:
		return c.Entity, nil
	case a.Target == schema.NoTarget:
		return nil, errors.New("it needs a target")
	case target == nil || a.Target == scene.SettingsID:
		return nil, errors.New("its target has been deleted")
	default:
		return target, nil
	}
}

// sounds says why the target has nothing to play or stop.
func (a *Action) sounds(target *scene.Entity) error {
	if target.Component(sound.Type) == nil {
		return fmt.Errorf("%s has no AudioSource to %s; give it one, or choose a target that has", target.Name, a.Do)
	}
	return nil
}

// change does the action to the caller's own copy of its target.
func (a *Action) change(c scene.Context, e *scene.Entity) error {
	if a.Do != Set {
		e.Hidden = a.Do == Hide
		return nil
	}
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

// run does the action, which has that number in the list of that name, for the trigger that is the step's Subject.
func (a *Action) run(s *play.Step, list string, number int) {
	c := s.World.Context(s.Subject)
	about := func(err error) error { return fmt.Errorf("%s.%d: %w", list, number, err) }
	target, err := a.target(c)
	if err == nil && (a.Do == Play || a.Do == Stop) {
		err = a.sounds(target)
	}
	switch {
	case err != nil:
		s.Warn("%v", about(err))
	case a.Do == Play:
		sound.Play(s, c.Scene.Slot(target.ID))
	case a.Do == Stop:
		sound.Stop(s, c.Scene.Slot(target.ID))
	case a.Do == Switch:
		s.Switch(strings.TrimSpace(a.Scene))
	default:
		s.Change(c.Scene.Slot(target.ID), func(e *scene.Entity) error {
			if err := a.change(c, e); err != nil {
				return about(err)
			}
			return nil
		})
	}
}
