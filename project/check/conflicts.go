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
			for i, q := range merge.Questions(e, names) {
				take := func(side merge.Side) edit.Op {
					return edit.Resolve([]scene.Slot{slot}, side, func(n int, _ merge.Conflict) bool { return n == i })
				}
				p := Problem{Error: true, Conflict: true, Text: q.Text(), Fixes: []Fix{
					{Title: "Mine", Tip: q.Mine, Op: take(merge.Mine)}, {Title: "Theirs", Tip: q.Theirs, Op: take(merge.Theirs)},
				}}
				report(p)
			}
		}
	})
}
