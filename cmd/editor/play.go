package main

import (
	"cmp"
	"errors"
	"log/slog"
	"os"
	"path/filepath"

	"plinth/engine/content"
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
		if frames = *c.Frames; frames < 1 {
			return usageError{errors.New("--frames must be 1 or more")}
		}
	}
	root, err := projectRoot(c.Project)
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // only read
	return playAlone(root.FS(), c.Scene, frames)
}

// projectRoot opens a project's folder. It fails as project.Open would, but does not scan the assets.
func projectRoot(path string) (*os.Root, error) {
	dir := path
	if info, err := os.Stat(path); err == nil && !info.IsDir() && filepath.Base(path) == content.ProjectPath {
		dir = filepath.Dir(path)
	}
	root, err := os.OpenRoot(dir)
	if err == nil {
		if _, err = content.ReadProject(root.FS()); err == nil {
			return root, nil
		}
		_ = root.Close() // only read
	}
	p, explained := project.Open(path, slog.New(slog.DiscardHandler))
	if explained == nil {
		p.Close()
	}
	return nil, cmp.Or(explained, err)
}
