package check

import (
	"plinth/engine/scene"
	"plinth/project/edit"
)

func init() {
	Register(func(_ *edit.Document, report func(Problem)) func(scene.Slot, *scene.Entity) {
		return func(slot scene.Slot, e *scene.Entity) {
			if e.Stray && e.Parent == 0 {
				report(Problem{
					Error: true, Text: "its parent in the file is missing or makes a cycle, so it is at the top level",
					Fixes: []Fix{Change("Keep at the top level", slot, func(e *scene.Entity) { e.Stray = false })},
				})
			}
		}
	})
}
