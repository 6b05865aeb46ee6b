package check

import (
	"fmt"
	"maps"
	"slices"

	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
	"plinth/project/workspace"
)

func init() {
	Register(func(_ *edit.Document, report func(Problem)) func(scene.Slot, *scene.Entity) {
		return func(slot scene.Slot, e *scene.Entity) {
			for _, c := range e.Components {
				if !c.Type.Defined() {
					continue
				}
				for _, f := range c.Type.Fields() {
					if f.Required && c.Type.Value(c.Data).Member(f).Empty() {
						report(Problem{Error: true, Text: fmt.Sprintf("%s.%s is required, and is empty", c.Type.Name, f.Name)})
					}
				}
				for _, kept := range c.Type.Kept(c.Data) {
					report(keptProblem(slot, c.Type, kept))
				}
			}
		}
	})
}

func keptProblem(slot scene.Slot, t *schema.Type, kept schema.Kept) Problem {
	p, title := Problem{Text: t.Explain(kept)}, "Remove the value"
	if kept.Misfit != "" {
		title = "Use the default"
	}
	p.Fixes = []Fix{Change(title, slot, func(e *scene.Entity) {
		if data := e.Component(t); data != nil { // another fix may have taken it
			e.Set(t, t.WithoutKept(data, kept.Name))
		}
	})}
	return p
}

// definitionProblems returns what is wrong with the definitions themselves.
func definitionProblems(w *workspace.Workspace) (problems []Problem) {
	all := w.Definitions.All()
	for _, path := range slices.Sorted(maps.Keys(all.Problems)) {
		problems = append(problems, inFile(path, all.Problems[path].Error(), true))
	}
	for _, path := range slices.Sorted(maps.Keys(all.Files)) {
		if model := all.Files[path].Preview; model == "" || w.Current == nil {
			continue
		} else if err := renderable.Of(w.Current.World).ModelProblem(model); err != nil {
			problems = append(problems, inFile(path, "its preview does not show: "+err.Error(), false))
		}
	}
	return problems
}
