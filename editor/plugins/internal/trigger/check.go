// Package trigger is the editor's half of the Trigger: the check of its actions.
package trigger

import (
	"fmt"

	"plinth/engine/action"
	"plinth/engine/plugins/trigger"
	"plinth/engine/scene"
	"plinth/project/check"
	"plinth/project/edit"
	"plinth/project/workspace"
)

func init() {
	check.Register(func(d *edit.Document, report func(check.Problem)) func(scene.Slot, *scene.Entity) {
		return func(slot scene.Slot, e *scene.Entity) {
			t := scene.Get[trigger.Trigger](e)
			if t == nil {
				return
			}
			for list, actions := range [][]action.Action{t.Enter, t.Leave} {
				for i := range actions {
					if err := checkAction(d, slot, &actions[i]); err != nil {
						report(check.Problem{Error: true, Text: fmt.Sprintf("Trigger.%s.%d cannot work: %v", []string{"enter", "leave"}[list], i, err)})
					}
				}
			}
		}
	})
}

func checkAction(d *edit.Document, slot scene.Slot, a *action.Action) error {
	broken := false
	trigger.Type.Links(&trigger.Trigger{Enter: []action.Action{*a}}, func(id scene.ID) { broken = broken || d.Scene.Get(id) == nil })
	if broken { // the check of links lists that
		return nil
	}
	if err := a.Check(d.World.Context(slot)); err != nil || a.Do != action.Switch {
		return err
	}
	return workspace.FindScene(d, a.Scene)
}
