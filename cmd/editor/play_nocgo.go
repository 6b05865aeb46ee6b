//go:build !cgo

package main

import (
	"errors"
	"io/fs"
)

func play(fs.FS, string, int) error {
	return errors.New("this build has no window, because it was built without cgo; `plinth exec` can play and step a level without one")
}
