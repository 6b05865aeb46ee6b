package check

import (
	"context"

	"plinth/engine/job"
	"plinth/project"
	"plinth/project/workspace"
)

// All visits each problem of a project that has no scene open, while the scene that it lies in is the current one. It fails only if ctx is cancelled.
func All(ctx context.Context, w *workspace.Workspace, visit func(Problem)) error {
	var listed []Problem
	told := map[string]bool{} // the project's problems come up with each scene
	add := func(problems []Problem) {
		for _, p := range problems {
			if line := p.Line(w.Current); !told[line] {
				told[line] = p.File != ""
				p.Fixes = nil // they hold on to the scene
				listed = append(listed, p)
				visit(p)
			}
		}
	}
	for _, name := range w.Scenes.DocumentNames() {
		before := w.Current
		if w.Switch(name) != nil { // it is among the project's problems now
			continue
		}
		if before != nil {
			_ = w.Scenes.Close(before.Name) // to have one in memory at a time; it has no edits
		}
		add(Project(w))
		add(Scene(w.Current))
		unreached, err := ReachNow(w.Current, job.Until(ctx))
		if err != nil {
			return err
		}
		add(unreached)
	}
	add(Project(w))
	add(Git(project.GitState{Unmerged: w.Project.AskGit(ctx).Unmerged})) // a build server needs no set-up
	add(DamagedAssets(w.Project.Assets, listed))
	return ctx.Err()
}
