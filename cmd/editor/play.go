package main

import (
	"errors"

	"plinth/project"
)

type playCommand struct {
	Project string `arg:"" help:"The project's folder, or its project.json."`
	Scene   string `placeholder:"NAME" help:"The scene to begin in."`
	Frames  *int   `placeholder:"N" help:"End after this many frames."`
}

func (c *playCommand) Run() error {
	frames := 0
	if c.Frames != nil {
		frames = *c.Frames
		if frames < 1 {
			return usageError{errors.New("--frames must be 1 or more")}
		}
	}
	root, err := project.OpenRoot(c.Project)
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // only read
	return playAlone(root.FS(), c.Scene, frames)
}
