package main

import (
	"cmp"
	"context"
	"fmt"

	"plinth/engine/content"
	"plinth/project"
	"plinth/project/merge"
)

type diffCommand struct {
	Old string `arg:"" help:"A scene file."`
	New string `arg:"" help:"Another."`
}

func (c *diffCommand) Run() error {
	lines, err := c.lines(c.Old, c.New)
	if err := cmp.Or(err, printLines(lines)); err != nil || lines == nil {
		return err
	}
	return errAnswerIsNo
}

func (c *diffCommand) lines(oldName, newName string) ([]string, error) {
	before, oldErr := project.ReadSceneFile(c.Old, oldName, false)
	after, newErr := project.ReadSceneFile(c.New, newName, false)
	if err := cmp.Or(oldErr, newErr); err != nil {
		return nil, err
	}
	return merge.Diff(before.Scene, after.Scene, merge.AssetPaths(after, before)), nil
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
	lines, err := (&diffCommand{c.Args[1], c.Args[4]}).lines("the old "+name, "the new "+name)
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
	text, conflicts, err := c.merge()
	if err == nil {
		err = project.ReplaceFile(c.Ours, text)
	}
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

func (c *mergeCommand) merge() (text []byte, conflicts []string, err error) {
	var files [3]*content.SceneFile
	log := stderrLog()
	for i, path := range []string{c.Base, c.Ours, c.Theirs} {
		name := path
		if c.Name != "" {
			name = []string{"the common ancestor's ", "our ", "their "}[i] + c.Name
		}
		if files[i], err = project.ReadSceneFile(path, name, i == 0); err != nil {
			return nil, nil, err
		} else if i == 0 {
			continue
		}
		for _, warning := range files[i].Warnings {
			log.Warn(warning)
		}
		if files[i].Comments {
			log.Warn(name + " has comments, which the merge drops")
		}
	}
	return merge.Files(files[0], files[1], files[2])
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
	return p.SetupGit(context.Background())
}
