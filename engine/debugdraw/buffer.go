// Package debugdraw collects shapes and text to draw over a scene for one
// frame, by default without a depth test. Every scene has a buffer, and one is global.
// Calls are safe from any goroutine and allocate nothing once a buffer is warm.
// The build tag nodebugdraw compiles them out.
package debugdraw

import (
	"image"
	"slices"
	"sync"

	"plinth/engine/geom"
)

// Global is drawn last, over every scene's own buffer.
var Global = new(Buffer)

// Style is how one primitive is drawn.
type Style struct {
	Color  geom.Color
	Width  float32   // of lines, in points; 0 is 1
	Offset geom.Vec2 // moves text and icons from their anchor, in points
	Screen bool      // positions are points from the view's top left, not places in the world
	Center bool      // text is centred on its anchor, not to the right of it
	Plate  bool      // text has a dark plate behind it
	// Occluded lets the level hide a line or a triangle where it is in front of that.
	Occluded bool
	View     int // the one view that shows it; 0 is all
}

type kind uint8

const (
	point kind = iota
	line
	triangle
	arrow
	loop
	box
	circle
	text
	icon
)

type command struct {
	kind   kind
	style  Style
	floats int // how many belong to it
	text   string
	icon   *image.Alpha
}

// Buffer is a list of commands and the list of their numbers.
type Buffer struct {
	mu       sync.Mutex
	commands []command
	floats   []float64
}

func (b *Buffer) add(c command, vectors ...geom.Vec3) {
	if !Enabled {
		return
	}
	for _, v := range vectors {
		if (v[0]+v[1]+v[2])*0 != 0 { // cannot be drawn, and NaN would make Follow see a change in every frame
			return
		}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	c.floats = 3 * len(vectors)
	b.commands = append(b.commands, c)
	for _, v := range vectors {
		b.floats = append(b.floats, v[0], v[1], v[2])
	}
}

// ForView makes all that draw adds show in that view alone. Nothing else may use the buffer meanwhile.
func (b *Buffer) ForView(view int, draw func()) {
	from := len(b.commands)
	defer func() {
		for i := from; i < len(b.commands); i++ {
			b.commands[i].style.View = view
		}
	}()
	draw()
}

// Clear empties the buffer for the next frame.
func (b *Buffer) Clear() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.commands, b.floats = b.commands[:0], b.floats[:0]
}

// Follow makes b, which is the caller's own, a copy of source, and reports whether that changed it.
func (b *Buffer) Follow(source *Buffer) bool {
	source.mu.Lock()
	defer source.mu.Unlock()
	if slices.Equal(b.commands, source.commands) && slices.Equal(b.floats, source.floats) {
		return false
	}
	b.commands, b.floats = append(b.commands[:0], source.commands...), append(b.floats[:0], source.floats...)
	return true
}
