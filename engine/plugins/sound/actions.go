package sound

import (
	"fmt"

	"plinth/engine/action"
	"plinth/engine/play"
	"plinth/engine/scene"
)

// The verbs of the actions that start and stop an AudioSource.
const (
	PlayVerb action.Verb = "play"
	StopVerb action.Verb = "stop"
)

func init() {
	register(PlayVerb, Play)
	register(StopVerb, Stop)
}

func register(verb action.Verb, do func(*play.Step, scene.Slot)) {
	check := func(target *scene.Entity) error {
		if target.Component(Type) == nil {
			return fmt.Errorf("%s has no AudioSource to %s; give it one, or choose a target that has", target.Name, verb)
		}
		return nil
	}
	action.Register(action.Kind{
		Verb: verb, Uses: []string{"target"}, Words: "the sound of {target}",
		Check: func(_ *action.Action, _ scene.Context, target *scene.Entity) error { return check(target) },
		Run: func(c *action.Call) error {
			err := check(c.World.Scene.At(c.Target))
			if err == nil {
				do(c.Step, c.Target)
			}
			return err
		},
	})
}
