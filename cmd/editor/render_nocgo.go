//go:build !cgo

package main

import (
	"errors"
	"image"
	"log/slog"

	"plinth/engine/geom"
	"plinth/engine/world"
)

func renderStill(*world.World, geom.View, *slog.Logger) (image.Image, error) {
	return nil, errors.New("this build cannot draw, because it was built without cgo")
}
