package ui

import (
	"image"
	"math"

	"github.com/inkyblackness/imgui-go/v4"

	"plinth/engine/geom"
)

// canvas draws shapes, text, icons and pictures, in points. None of them takes input.
type canvas struct {
	Scale float64 // pixels to a point

	fonts    fonts
	icons    iconAtlas
	images   images
	pictures map[uint32]image.Rectangle // in pixels, by their textures
}

func (c *canvas) px(points float64) float32 { return float32(math.Round(points * c.Scale)) }

func (c *canvas) at(x, y float64) imgui.Vec2 { return imgui.Vec2{X: c.px(x), Y: c.px(y)} }

func (c *canvas) corners(r Rect) (from, to imgui.Vec2) { return c.at(r.X, r.Y), c.at(r.X+r.W, r.Y+r.H) }

func (c *canvas) rectOf(pos, size imgui.Vec2) Rect {
	return Rect{float64(pos.X) / c.Scale, float64(pos.Y) / c.Scale, float64(size.X) / c.Scale, float64(size.Y) / c.Scale}
}

// Pixels returns the whole pixels that a rectangle covers.
func (c *canvas) Pixels(r Rect) (corner, size geom.Vec2) {
	from, to := c.corners(r)
	return geom.Vec2{float64(from.X), float64(from.Y)}, geom.Vec2{float64(to.X - from.X), float64(to.Y - from.Y)}
}
