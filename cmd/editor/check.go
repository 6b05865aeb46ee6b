package main

import (
	"log/slog"

	_ "plinth/editor/plugins" // and their checks
	"plinth/project/check"
	"plinth/project/edit"
)

type checkCommand struct {
	Project string `arg:"" help:"The project's folder, or its project.json."`
}

func (c *checkCommand) Run() error {
	w, err := edit.Look(c.Project, slog.New(slog.DiscardHandler), edit.Block) // what would be logged is listed
	if err != nil {
		return err
	}
	defer w.Close()
	var lines []string
	failed, told := false, map[string]bool{} // the project's problems come up with each scene
	add := func(problems []check.Problem) {
		for _, p := range problems {
			if line := p.Line(w.Current); !told[line] {
				if lines, failed = append(lines, line), failed || p.Error; p.File != "" {
					told[line] = true
				}
			}
		}
	}
	for _, name := range w.DocumentNames() {
		before := w.Current
		if w.Switch(name) != nil { // it is among the project's problems now
			continue
		}
		if before != nil {
			_ = w.CloseScene(before.Name) // to have one in memory at a time; it has no edits
		}
		add(check.Project(w))
		add(check.Scene(w.Current))
	}
	add(check.Project(w))
	if err := printLines(lines); err != nil || !failed {
		return err
	}
	return errAnswerIsNo
}
