package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"plinth/engine/job"
	"plinth/project/workspace"
)

type exportCommand struct {
	Project string `arg:"" help:"The project's folder, or its project.json."`
	Out     string `arg:"" help:"The file to write: a GLB, or a Tiled .tmx or .tmj."`
	Scene   string `placeholder:"NAME" help:"The scene; by default the start scene."`
}

func (c *exportCommand) Run() error {
	file, err := workspace.ExportName(c.Out)
	if err != nil {
		return usageError{err}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM) // so that no part of a file is left
	defer stop()
	w, err := workspace.OpenReadOnly(c.Project, stderrLog(), func(_ string, work job.Work) error { return work(ctx, func(int, int) {}) })
	if err != nil {
		return err
	}
	defer w.Close()
	if err = w.Switch(cmp.Or(c.Scene, w.Scenes.WantedStart(), w.Scenes.Start())); err == nil {
		err = w.Export(file)
	}
	if errors.Is(err, context.Canceled) {
		return errors.New("the export was interrupted, and nothing has changed")
	}
	return err
}
