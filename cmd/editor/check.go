package main

import (
	"context"
	"log/slog"

	_ "plinth/editor/plugins" // and their checks
	"plinth/engine/job"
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
	failed := false
	_ = check.All(context.Background(), w, func(p check.Problem) { // nothing cancels it
		lines, failed = append(lines, c.line(w.Current, p)), failed || p.Error || c.Strict
	})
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
