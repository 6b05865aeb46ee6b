package main

import (
	"errors"

	"plinth/engine/job"
	"plinth/project/workspace"
)

type testCommand struct {
	Project string   `arg:"" help:"The project's folder, or its project.json."`
	Names   []string `arg:"" optional:"" name:"name" help:"The playtests to replay; by default all."`
}

func (c *testCommand) Run() error {
	log := stderrLog()
	w, err := workspace.OpenReadOnly(c.Project, log, job.Block)
	if err != nil {
		return err
	}
	defer w.Close()
	tests := w.Playtests.All()
	if c.Names != nil {
		tests = nil
	} else if tests == nil {
		log.Warn("the project has no playtests; make one with `record`")
	}
	for _, name := range c.Names {
		test, err := w.Playtests.Find(name)
		if err != nil {
			return err
		}
		tests = append(tests, test)
	}
	var answer error
	for _, test := range tests {
		if err := w.Playtests.Test(test); err != nil && !errors.Is(err, test.Err) {
			return err
		}
		if test.Failed() {
			answer = errAnswerIsNo
		}
		if err := printLines([]string{test.Line()}); err != nil {
			return err
		}
	}
	return answer
}
