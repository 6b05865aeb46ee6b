package check

import (
	"fmt"

	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/project/edit"
)

func init() {
	Register(func(d *edit.Document, report func(Problem)) func(scene.Slot, *scene.Entity) {
		return func(slot scene.Slot, e *scene.Entity) {
			for _, c := range e.Components {
				if checked, ok := c.Data.(component.Checked); ok {
					if err := checked.Check(d.World.Context(slot)); err != nil {
						report(Problem{Error: true, Text: fmt.Sprintf("its %s: %v", c.Type.Name, err), Cause: err})
					}
				}
			}
		}
	})
}
