// Package tools is the viewport's built-in tools for placing: the stamp, the scatter brush
// and the pivot. They aim and draw; package arrange makes the edits.
package tools

import (
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/viewport"
)

var (
	plainColor = geom.RGB(0xe8ebf0)
	ghostColor = geom.RGB(0x7db4ff)
	swapColor  = geom.RGB(0xffa133)
	brushColor = geom.RGB(0x7fe0a0)
	eraseColor = geom.RGB(0xff6b6b)
	rimColor   = geom.Color{0x14, 0x16, 0x1b, 0xc8}
)

// dotRadius is how near, in points, the cursor must come to a dot.
const dotRadius = 13

// drawDot marks a point, with a dark rim so that it shows on anything.
func drawDot(b *debugdraw.Buffer, at geom.Vec3, color geom.Color, width float32) {
	b.Point(at, viewport.Style(rimColor, width+4))
	b.Point(at, viewport.Style(color, width))
}
