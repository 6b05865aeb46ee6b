package check

import (
	"cmp"
	"slices"

	"plinth/engine/scene"
	"plinth/project/edit"
)

func init() {
	Register(func(_ *edit.Document, report func(Problem)) func(scene.Slot, *scene.Entity) {
		return func(slot scene.Slot, e *scene.Entity) {
			if !slices.Contains(e.Transform.Scale[:], 0) {
				return
			}
			report(Problem{Text: "has a zero scale, which flattens it and all below it", Fixes: []Fix{Change("Set zero scale to 1", slot, func(e *scene.Entity) {
				for i, x := range e.Transform.Scale {
					e.Transform.Scale[i] = cmp.Or(x, 1)
				}
			})}})
		}
	})
}
