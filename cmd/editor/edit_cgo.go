//go:build cgo

package main

import (
	"errors"

	"plinth/editor"
	"plinth/project"
)

func (c *editCommand) Run() error {
	switch {
	case c.Scene != "" && c.Project == "":
		return usageError{errors.New("--scene needs a PROJECT")}
	case c.Scale != 0 && !(c.Scale >= 0.5 && c.Scale <= 4):
		return usageError{errors.New("--scale must be from 0.5 to 4")}
	}
	if c.Project != "" { // a wrong path should not cost a window
		root, err := project.OpenRoot(c.Project)
		if err != nil {
			return err
		}
		_ = root.Close() // only read
	}
	options := editor.Options{Project: c.Project, Scene: c.Scene, Scale: c.Scale}
	if c.Script != "" {
		file, err := openScript(c.Script)
		if err != nil {
			return err
		}
		defer file.Close() //nolint:errcheck // only read
		options.Script = file
	}
	return editor.Run(options)
}
