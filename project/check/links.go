package check

import (
	"fmt"

	"plinth/engine/scene"
	"plinth/project/edit"
)

func init() {
	Register(func(d *edit.Document, report func(Problem)) func(scene.Slot, *scene.Entity) {
		return func(slot scene.Slot, e *scene.Entity) {
			for _, c := range e.Components {
				told := map[scene.ID]bool{}
				c.Type.Links(c.Data, func(id scene.ID) {
					if id != scene.SettingsID && d.Scene.Get(id) != nil || told[id] {
						return
					}
					told[id] = true
					report(Problem{
						Error: true, Text: fmt.Sprintf("broken link: its %s names the entity @%s, which is missing", c.Type.Name, id),
						Fixes: []Fix{change("Clear the link", slot, func(e *scene.Entity) {
							e.Set(c.Type, c.Type.Relink(e.Component(c.Type), map[scene.ID]scene.ID{id: 0}))
						})},
					})
				})
			}
		}
	})
}
