package command

import (
	"errors"
	"slices"
	"strings"

	"plinth/engine/scene"
	"plinth/internal/spelling"
	"plinth/project/check"
	"plinth/project/edit"
	"plinth/project/workspace"
)

func init() {
	Register(Command{
		Name: "problems", Help: "Lists the problems of the project and of the current scene, as `plinth check` does, and the playtests through it that fail.", Needs: NeedsScene,
		Run: func(c *Call) error {
			var lines []string
			inScene := check.WithFailedAssets(c.Doc.World.Assets, check.Scene(c.Doc))
			inPlay, err := playProblems(c)
			if err != nil {
				return err
			}
			for _, p := range slices.Concat(check.Project(c.Workspace), inScene, inPlay) {
				lines = append(lines, p.Line(c.Doc))
			}
			return c.printAll(lines)
		},
	})
	Register(Command{
		Name: "fix", Usage: "[--all] [TEXT]", Needs: NeedsScene, Run: fix,
		Help: "Applies the first fix of each problem of the selection, or of the whole scene, except conflicts. With TEXT, only of those whose message or fix holds it.",
	})
	Register(Command{
		Name: "resolve", Usage: "mine|theirs [FIELD] [--all]", Needs: NeedsScene, Run: resolve,
		Help:    "Chooses a side of the merge conflicts of the selection, or with --all of the whole scene and of the files that are no scenes. FIELD is one such as Light.range, or parent, or deleted.",
		Actions: []Action{{"Resolve all conflicts as mine", "mine --all", "conflict"}, {"Resolve all conflicts as theirs", "theirs --all", "conflict"}},
	})
}

// selectedOrAll returns the selection, or with --all the settings and every entity.
func (c *Call) selectedOrAll() ([]scene.Slot, error) {
	c.Doc.CancelGesture()
	if c.Flag("--all") {
		return c.Doc.Scene.Subtree([]scene.Slot{scene.Root}, scene.Root), nil
	} else if len(c.Doc.Selection().Slots) == 0 {
		return nil, errors.New("nothing is selected; select something, or give --all")
	}
	return c.Doc.Selection().Slots, nil
}

func fix(c *Call) error {
	if _, err := c.selectedOrAll(); err != nil {
		return err
	}
	var ops []edit.Op
	for _, p := range check.Scene(c.Doc) {
		p.Fixes = slices.DeleteFunc(slices.Clone(p.Fixes), func(f check.Fix) bool { return f.Op.Run == nil }) // the others are commands, and no edit of the scene
		if p.Conflict || len(p.Fixes) == 0 || !c.Flag("--all") && !c.Doc.Selected(p.Slot) {
			continue
		}
		if indexFold(p.Text, c.Arg(0)) >= 0 {
			ops = append(ops, p.Fixes[0].Op)
		} else if i := slices.IndexFunc(p.Fixes, func(f check.Fix) bool { return indexFold(f.Title, c.Arg(0)) >= 0 }); i >= 0 {
			ops = append(ops, p.Fixes[i].Op)
		}
	}
	if len(ops) == 0 {
		return errors.New("there is no such problem that has a fix; `problems` lists them")
	}
	return c.Doc.Do(edit.Op{Label: "Fix problems", Run: func(e *edit.Edit) error {
		for _, op := range ops {
			if err := op.Run(e); err != nil {
				return err
			}
		}
		return nil
	}})
}

func resolve(c *Call) error {
	side, err := c.Choice(0, "mine", "theirs")
	if err != nil {
		return err
	}
	slots, err := c.selectedOrAll()
	if err != nil {
		return err
	}
	wanted := func(field string) bool { return c.Arg(1) == "" || strings.EqualFold(field, c.Arg(1)) }
	inScene := edit.Resolve(slots, side == 1, func(_ int, field string) bool { return wanted(field) })
	inFile := func(conflict workspace.FileConflict) bool { return c.Flag("--all") && wanted(conflict.Field) }
	if !slices.ContainsFunc(c.Workspace.FileConflicts(), inFile) {
		return c.Doc.Do(inScene)
	}
	return c.Doc.Do(edit.Op{Label: inScene.Label, Run: func(e *edit.Edit) error {
		if err := inScene.Run(e); err != nil && !errors.Is(err, edit.ErrNoConflict) {
			return err
		}
		return workspace.ResolveFiles(side == 1, inFile).Run(e)
	}})
}

func resolveDefinition(c *Call) error {
	side, err := c.Choice(0, "mine", "theirs")
	if err != nil {
		return err
	}
	wanted := func(conflict workspace.FileConflict) bool {
		return (c.Arg(1) == "" || endsPath(conflict.Path, c.Arg(1))) && (c.Arg(2) == "" || endsPath(conflict.Field, c.Arg(2)))
	}
	c.Workspace.FollowFiles()
	if !slices.ContainsFunc(c.Workspace.FileConflicts(), wanted) {
		return edit.ErrNoConflict
	}
	return c.Doc.Do(workspace.ResolveFiles(side == 1, wanted))
}

// endsPath reports whether typed is a slash path, or its last names.
func endsPath(path, typed string) bool {
	return strings.HasSuffix("/"+spelling.Fold(path), "/"+spelling.Fold(strings.ReplaceAll(typed, `\`, "/")))
}

// playProblems waits for what the window works out in the background.
func playProblems(c *Call) ([]check.Problem, error) {
	d, tests := c.Doc.Source(), c.Workspace.Playtests
	tests.Refresh()
	for test := tests.Due(d); test != nil; test = tests.Due(d) {
		if err := tests.Test(test); err != nil {
			return nil, err
		}
	}
	unreached, err := check.ReachNow(d, c.Workspace.Wait)
	return append(slices.DeleteFunc(unreached, func(p check.Problem) bool { return c.Doc.Scene.At(p.Slot) == nil }), check.Playtests(d)...), err
}
