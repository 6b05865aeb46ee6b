package main

import (
	"cmp"
	"context"
	"fmt"

	"plinth/project"
)

type diffCommand struct {
	Old string `arg:"" help:"A scene, a prefab, a material, a definition, a project.json or a .meta."`
	New string `arg:"" help:"Another of the same kind."`
}

func (c *diffCommand) Run() error {
	lines, err := project.Diff(project.File{Path: c.Old}, project.File{Path: c.New})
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
	lines, err := project.Diff(project.File{Path: c.Args[1], Name: name, Side: "the old "}, project.File{Path: c.Args[4], Name: name, Side: "the new "})
	if err != nil { // git would give up on the other files too
		lines = []string{fmt.Sprintf("cannot compare: %v; see `git diff --no-ext-diff`", err)}
	}
	return printLines(append([]string{header}, lines...))
}

type mergeCommand struct {
	Base   string `arg:"" help:"The file that both sides began with; empty if both added it."`
	Ours   string `arg:"" help:"Our side, which the result replaces."`
	Theirs string `arg:"" help:"Their side."`
	Name   string `placeholder:"PATH" help:"The file's path in the repository, which tells its kind and names it in messages."`
}

func (c *mergeCommand) Run() error {
	side := func(path, whose string) project.File {
		if c.Name == "" {
			return project.File{Path: path}
		}
		return project.File{Path: path, Name: c.Name, Side: whose}
	}
	conflicts, err := project.Merge(side(c.Base, "the common ancestor's "), side(c.Ours, "our "), side(c.Theirs, "their "), stderrLog())
	if err != nil {
		return err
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
