package check

import (
	"fmt"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/edit"
)

func init() {
	Register(func(_ *edit.Document, report func(Problem)) func(scene.Slot, *scene.Entity) {
		return func(slot scene.Slot, e *scene.Entity) {
			for _, name := range content.UnknownComponents(e) {
				report(Problem{
					Text:  fmt.Sprintf("has the unknown component %q, which is kept as it is", name),
					Fixes: []Fix{Change("Remove the component", slot, func(e *scene.Entity) { content.RemoveUnknownComponent(e, name) })},
				})
			}
		}
	})
}
