package main

import (
	"context"
	"log/slog"

	_ "plinth/editor/plugins" // and their checks
	"plinth/engine/job"
	"plinth/project"
	"plinth/project/check"
	"plinth/project/edit"
	"plinth/project/workspace"
)

type checkCommand struct {
	Project string `arg:"" help:"The project's folder, or its project.json."`
	Strict  bool   `help:"Fail on a warning too."`
	JSON    bool   `help:"Print each problem as a JSON object on a line."`
}

func (c *checkCommand) Run() error {
	w, err := workspace.OpenReadOnly(c.Project, slog.New(slog.DiscardHandler), job.Block) // what would be logged is listed
	if err != nil {
		return err
	}
	defer w.Close()
	var lines []string
	var listed []check.Problem
	failed, told := false, map[string]bool{} // the project's problems come up with each scene
	add := func(problems []check.Problem) {
		for _, p := range problems {
			line := c.line(w.Current, p)
			if told[line] {
				continue
			}
			told[line] = p.File != ""
			failed = failed || p.Error || c.Strict
			p.Fixes = nil // they hold on to the scene
			lines, listed = append(lines, line), append(listed, p)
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
		add(check.Project(w))
		add(check.Scene(w.Current))
		unreached, _ := check.ReachNow(w.Current, job.Block) // nothing cancels it
		add(unreached)
	}
	add(check.Project(w))
	add(check.Git(project.GitState{Unmerged: w.Project.AskGit(context.Background()).Unmerged})) // a build server needs no set-up
	add(check.DamagedAssets(w.Project.Assets, listed))
	if err := printLines(lines); err != nil || !failed {
		return err
	}
	return errAnswerIsNo
}

func (c *checkCommand) line(d *edit.Document, p check.Problem) string {
	if c.JSON {
		return p.JSON(d)
	}
	return p.Line(d)
}
