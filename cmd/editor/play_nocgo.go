//go:build !cgo

package main

import (
	"errors"
	"io/fs"
)

func playAlone(fs.FS, string, int) error {
	return errors.New("this build has no window, because it was built without cgo; `plinth exec` can play and step a level without one")
}

// playIfBuilt has nothing to do, since no game is built from a program without a window.
func playIfBuilt() {}
