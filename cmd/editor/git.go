package main

import (
	"cmp"
	"context"
	"fmt"

	"plinth/project"
)

type diffCommand struct {
	Old string `arg:"" help:"A scene file."`
	New string `arg:"" help:"Another."`
}

func (c *diffCommand) Run() error {
	lines, err := project.Diff(project.SceneFile{Path: c.Old, Name: c.Old}, project.SceneFile{Path: c.New, Name: c.New})
	if err := cmp.Or(err, printLines(lines)); err != nil || lines == nil {
		return err
	}
	return errAnswerIsNo
}

// gitDiffCommand takes what git gives an external diff: the path; the file, hash and mode of each side; and for a rename, the new path.
type gitDiffCommand struct {
	Args []string `arg:""`
}

func (c *gitDiffCommand) Run() error {
	name := c.Args[0]
	if len(c.Args) < 7 {
		return printLines([]string{"* Unmerged path " + name})
	}
	header := "plinth diff " + name
	if len(c.Args) > 7 {
		header += " -> " + c.Args[7]
	}
	lines, err := project.Diff(project.SceneFile{Path: c.Args[1], Name: "the old " + name}, project.SceneFile{Path: c.Args[4], Name: "the new " + name})
	if err != nil { // git would give up on the other files too
		lines = []string{fmt.Sprintf("cannot compare: %v; see `git diff --no-ext-diff`", err)}
	}
	return printLines(append([]string{header}, lines...))
}

type mergeCommand struct {
	Base   string `arg:"" help:"The scene file that both sides began with; empty if both added it."`
	Ours   string `arg:"" help:"Our side, which the result replaces."`
	Theirs string `arg:"" help:"Their side."`
	Name   string `placeholder:"PATH" help:"What to call the scene in messages."`
}

func (c *mergeCommand) Run() error {
	side := func(path, whose string) project.SceneFile {
		if c.Name == "" {
			return project.SceneFile{Path: path, Name: path}
		}
		return project.SceneFile{Path: path, Name: whose + c.Name, InTree: c.Name}
	}
	conflicts, err := project.Merge(side(c.Base, "the common ancestor's "), side(c.Ours, "our "), side(c.Theirs, "their "), stderrLog())
	if err != nil {
		return fmt.Errorf("%w; nothing is merged, and the file still has only our side", err)
	}
	name := cmp.Or(c.Name, c.Ours)
	for i := range conflicts {
		conflicts[i] = name + ": " + conflicts[i]
	}
	if err := printLines(conflicts); err != nil || conflicts == nil {
		return err
	}
	return fmt.Errorf("%s has conflicts, and holds both sides; open it and choose in Problems, then save and `git add` it", name)
}

type setupGitCommand struct {
	Project string `arg:"" help:"The project's folder, or its project.json."`
}

func (c *setupGitCommand) Run() error {
	p, err := project.Open(c.Project, stderrLog())
	if err != nil {
		return err
	}
	defer p.Close()
	return p.SetupGit(context.Background(), false)
}
