package check

import (
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/project/merge"
)

func init() {
	Register(func(d *edit.Document, report func(Problem)) func(scene.Slot, *scene.Entity) {
		names := d.LinkNames()
		return func(slot scene.Slot, e *scene.Entity) {
			for i, c := range merge.Conflicts(e) {
				p := Problem{Error: true, Conflict: true, Text: c.Text(e, names)}
				for _, side := range []merge.Side{merge.Mine, merge.Theirs} {
					p.Fixes = append(p.Fixes, Fix{
						Title: map[merge.Side]string{merge.Mine: "Mine", merge.Theirs: "Theirs"}[side], Tip: c.Choice(side, e, names),
						Op: edit.Resolve([]scene.Slot{slot}, side, func(n int, _ merge.Conflict) bool { return n == i }),
					})
				}
				report(p)
			}
		}
	})
}
