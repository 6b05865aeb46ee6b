package main

import (
	"context"

	"plinth/project/build"
)

type buildCommand struct {
	Project   string `arg:"" help:"The project's folder, or its project.json."`
	Out       string `arg:"" help:"The program to write. For Windows it gets .exe."`
	With      string `placeholder:"PLINTH" help:"Another system's plinth, to build for that system."`
	AllAssets bool   `help:"Take every asset, and not only those that are used."`
}

func (c *buildCommand) Run() error {
	return interruptible("build", func(ctx context.Context) error {
		built, err := build.Game(ctx, build.Options(*c), stderrLog(), func(int, int) {})
		if err != nil {
			return err
		}
		return printLines([]string{built.String()})
	})
}
