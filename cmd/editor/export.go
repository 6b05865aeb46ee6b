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
	Out     string `arg:"" help:"The file to write: a GLB, or a Tiled .tmx or .tmj. With --all or --godot, a folder."`
	Scene   string `xor:"which" placeholder:"NAME" help:"The scene; by default the start scene."`
	All     bool   `xor:"which" help:"Write each scene into the folder, as a file of its name."`
	Format  string `placeholder:"glb|tmx|tmj" help:"That of the files of --all; by default glb."`
	Godot   bool   `xor:"which" help:"Write all scenes into the Godot 4 project in the folder, or make one there."`
}

func (c *exportCommand) Run() (err error) {
	if c.Format != "" && !c.All {
		return usageError{errors.New("--format goes with --all; for one scene, the file's extension chooses")}
	} else if !c.All && !c.Godot {
		c.Out, err = workspace.ExportName(c.Out, ".glb")
	}
	if err != nil {
		return usageError{err}
	}
	return interruptible("export", func(ctx context.Context) error {
		w, err := workspace.OpenReadOnly(c.Project, stderrLog(), job.Until(ctx))
		if err != nil {
			return err
		}
		defer w.Close()
		lines, err := c.write(w)
		return cmp.Or(err, printLines(lines))
	})
}

func (c *exportCommand) write(w *workspace.Workspace) (lines []string, err error) {
	if c.Godot {
		return w.ExportToGodot(c.Out)
	} else if c.All {
		return w.ExportAll(c.Out, "."+cmp.Or(c.Format, "glb"))
	} else if err := w.Switch(cmp.Or(c.Scene, w.Scenes.WantedStart(), w.Scenes.Start())); err != nil {
		return nil, err
	}
	return nil, w.Export(c.Out)
}

// interruptible turns a signal into a cancelled context, so that no part of a file is left.
func interruptible(name string, work func(context.Context) error) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	err := work(ctx)
	if errors.Is(err, context.Canceled) {
		return errors.New("the " + name + " was interrupted, and no file is half written")
	}
	return err
}
