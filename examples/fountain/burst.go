package fountain

import (
	"fmt"
	"strconv"
	"strings"

	"plinth/engine/action"
	"plinth/engine/play"
	"plinth/engine/scene"
)

const maxBurst = 1000

// burst is the event by which the action reaches the fountains' system.
type burst struct {
	fountain scene.Slot
	drops    int
}

func init() {
	action.Register(action.Kind{
		Verb: "burst", Uses: []string{"target", "value"},
		Check: func(a *action.Action, _ scene.Context, target *scene.Entity) error {
			_, err := dropsOf(a, target)
			return err
		},
		Run: func(c *action.Call) error {
			drops, err := dropsOf(c.Action, c.World.Scene.At(c.Target))
			if err == nil {
				play.Emit(c.Step, burst{c.Target, drops})
			}
			return err
		},
	})
}

func dropsOf(a *action.Action, target *scene.Entity) (int, error) {
	if scene.Get[Fountain](target) == nil {
		return 0, fmt.Errorf("%s has no Fountain", target.Name)
	}
	drops, err := strconv.Atoi(strings.TrimSpace(a.Value))
	if err != nil || drops < 1 || drops > maxBurst {
		return 0, fmt.Errorf("its value is %q; expected a number of drops from 1 to %d", a.Value, maxBurst)
	}
	return drops, nil
}
