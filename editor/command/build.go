package command

import (
	"context"
	"errors"

	"plinth/internal/spelling"
	"plinth/project/build"
)

func init() {
	Register(Command{
		Name: "build", Usage: "[FILE] [--with PLINTH] [--other] [--all-assets]", Needs: NeedsScene, Run: buildGame, countsItself: true,
		Help: "Saves, and writes one program that plays the project; with another system's PLINTH, for that system. A project with an error in Problems is refused. " +
			"The window asks for FILE if it is left out, and with --other for PLINTH.",
		Actions: []Action{{Title: "Build…", Icon: "play"}, {Title: "Build for another system…", Args: "--other"}},
	})
}

func buildGame(c *Call) error {
	given := c.options(0, 1)
	if given.err != nil {
		return given.err
	}
	o := build.Options{Project: c.Workspace.Project.Dir, Out: c.Arg(0), With: given.values["--with"], AllAssets: c.Flag("--all-assets")}
	if c.Window == nil && (o.Out == "" || c.Flag("--other")) {
		return errors.New("without a window, build needs a file to write, and for another system --with")
	}
	choose := func(with string) error {
		o.With = with
		if o.Out != "" {
			return c.build(o)
		}
		return c.Window.AskForFile("Build the game", spelling.Portable(c.Workspace.Project.Info.Name), c.ifStillReady(func(file string) error {
			o.Out = file
			return c.build(o)
		}))
	}
	if c.Flag("--other") {
		return c.Window.AskForProgram("The other system's plinth or plinth.exe", c.ifStillReady(choose))
	}
	return choose(o.With)
}

func (c *Call) build(o build.Options) error {
	if len(c.Workspace.Unsaved()) > 0 {
		if err := c.Workspace.Save(); err != nil {
			return err
		}
	}
	var built build.Built
	err := c.Workspace.Wait("Building the game", func(ctx context.Context, progress func(int, int)) (err error) {
		built, err = build.Game(ctx, o, c.Log, progress)
		return err
	})
	if err != nil {
		return err
	} else if c.Window == nil {
		return c.printAll([]string{built.String()})
	}
	c.Log.Info(built.String())
	return nil
}
