package debugdraw

import (
	"image"

	"plinth/engine/geom"
)

// Sink receives a buffer, broken down into the simplest shapes.
type Sink interface {
	Point(p geom.Vec3, s Style)
	Line(from, to geom.Vec3, s Style)
	Triangle(p, q, r geom.Vec3, s Style)
	Text(anchor geom.Vec3, line string, s Style)
	Icon(anchor geom.Vec3, mask *image.Alpha, s Style)
}

const circleSegments = 64

// Replay sends what one view shows to a sink, in the order in which it was drawn.
func (b *Buffer) Replay(view int, to Sink) {
	b.mu.Lock()
	defer b.mu.Unlock()
	floats := b.floats
	for _, c := range b.commands {
		var v [4]geom.Vec3
		for i := range c.floats / 3 {
			v[i] = geom.Vec3(floats[3*i:])
		}
		floats = floats[c.floats:]
		if c.style.View == 0 || c.style.View == view {
			c.replay(&v, to)
		}
	}
}

func (c *command) replay(v *[4]geom.Vec3, to Sink) {
	switch s := c.style; c.kind {
	case point:
		to.Point(v[0], s)
	case line:
		to.Line(v[0], v[1], s)
	case triangle:
		to.Triangle(v[0], v[1], v[2], s)
	case text:
		to.Text(v[0], c.text, s)
	case icon:
		to.Icon(v[0], c.icon, s)
	case arrow:
		to.Line(v[0], v[1], s)
		shaft := v[1].Sub(v[0])
		x, y := geom.Perpendiculars(shaft)
		for _, side := range [4]geom.Vec3{x, y, x.Mul(-1), y.Mul(-1)} {
			to.Line(v[1], v[1].Sub(shaft.Mul(0.15)).Add(side.Mul(0.05*shaft.Len())), s)
		}
	case loop:
		for i := range 4 {
			to.Line(v[i], v[(i+1)%4], s)
		}
	case box:
		for axis := range 3 {
			p, q := v[1+(axis+1)%3], v[1+(axis+2)%3]
			for _, start := range [4]geom.Vec3{v[0], v[0].Add(p), v[0].Add(q), v[0].Add(p).Add(q)} {
				to.Line(start, start.Add(v[1+axis]), s)
			}
		}
	case circle:
		from := v[0].Add(v[1])
		for i := 1; i <= circleSegments; i++ {
			sin, cos := geom.SinCos(360 * float64(i) / circleSegments)
			next := v[0].Add(v[1].Mul(cos)).Add(v[2].Mul(sin))
			to.Line(from, next, s)
			from = next
		}
	}
}
