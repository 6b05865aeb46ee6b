package main

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"plinth/editor/command"
	"plinth/engine/job"
	"plinth/project/workspace"
)

type execCommand struct {
	Project string  `arg:"" help:"The project's folder, or its project.json."`
	File    string  `arg:"" optional:"" help:"A file of commands, or - for standard input."`
	Text    *string `short:"c" name:"commands" placeholder:"TEXT" help:"The commands themselves."`
	Scene   string  `placeholder:"NAME" help:"The scene to begin in."`
}

func (c *execCommand) Run() error {
	if (c.Text == nil) == (c.File == "") {
		return usageError{errors.New("exec needs one of -c TEXT, a FILE, or - for standard input")}
	}
	var script io.Reader
	if c.Text != nil {
		script = strings.NewReader(*c.Text)
	} else {
		file, err := openScript(c.File)
		if err != nil {
			return err
		}
		defer file.Close() //nolint:errcheck // only read
		script = file
	}
	log := stderrLog()
	w, err := workspace.Open(c.Project, log, job.Block)
	if err != nil {
		return err
	}
	defer w.Close()
	if err := w.Project.UpdateGit(context.Background()); err != nil {
		log.Warn("this clone's git set-up is out of date; run `plinth setup-git`: " + err.Error())
	}
	s := command.NewSession(os.Stdout, log)
	broken := s.Enter(w, c.Scene) // a start scene that does not open need not keep a script from the others
	if broken != nil && c.Scene != "" {
		return broken
	}
	err = s.RunScript(script)
	if broken != nil && !errors.Is(err, broken) {
		log.Warn(broken.Error())
	}
	if unsaved := w.Unsaved(); len(unsaved) > 0 && !s.Quitting {
		log.Warn("the unsaved changes in " + strings.Join(unsaved, ", ") + " were not written; end the script with `save` to keep them")
	}
	w.DiscardOwn()
	return err
}

func openScript(name string) (*os.File, error) {
	if name == "-" {
		return os.Stdin, nil
	}
	return os.Open(name)
}
