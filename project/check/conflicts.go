package check

import (
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/project/internal/merge"
	"plinth/project/workspace"
)

func init() {
	Register(func(d *edit.Document, report func(Problem)) func(scene.Slot, *scene.Entity) {
		names := merge.NamesIn(d.World.Assets.Path, d.Scene)
		return func(slot scene.Slot, e *scene.Entity) {
			for i, q := range merge.Questions(e, names) {
				take := func(theirs bool) edit.Op {
					return edit.Resolve([]scene.Slot{slot}, theirs, func(n int, _ string) bool { return n == i })
				}
				p := Problem{Error: true, Conflict: true, Text: q.Text(), Fixes: []Fix{
					{Title: "Mine", Tip: q.Mine, Op: take(false)}, {Title: "Theirs", Tip: q.Theirs, Op: take(true)},
				}}
				report(p)
			}
		}
	})
}

// fileConflicts returns those of the files that have no entities.
func fileConflicts(w *workspace.Workspace) (problems []Problem) {
	for _, c := range w.FileConflicts() {
		take := func(theirs bool) edit.Op {
			return workspace.ResolveFiles(theirs, func(other workspace.FileConflict) bool { return other == c })
		}
		problems = append(problems, Problem{Error: true, Conflict: true, File: c.Path, Text: c.Text, Fixes: []Fix{
			{Title: "Mine", Tip: c.Mine, Op: take(false)}, {Title: "Theirs", Tip: c.Theirs, Op: take(true)},
		}})
	}
	return problems
}
