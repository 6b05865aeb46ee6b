//go:build cgo

package main

import (
	"io/fs"
	"os"

	"plinth/engine"
)

func playAlone(project fs.FS, scene string, frames int) error {
	var app engine.App
	if err := app.Start(engine.Config{Project: project, Scene: scene, Reload: true}); err != nil {
		return err
	}
	defer app.Stop()
	return app.Run(engine.Loop{Frames: frames, Commands: os.Stdin})
}

func playIfBuilt() { engine.PlayIfBuilt() }
