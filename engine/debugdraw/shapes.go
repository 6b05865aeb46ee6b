package debugdraw

import (
	"image"

	"plinth/engine/geom"
)

// Point draws a round dot as wide as the style says.
func (b *Buffer) Point(p geom.Vec3, s Style) { b.add(command{kind: point, style: s}, p) }

// Line draws a segment.
func (b *Buffer) Line(from, to geom.Vec3, s Style) { b.add(command{kind: line, style: s}, from, to) }

// Arrow draws a segment with a head at its end.
func (b *Buffer) Arrow(from, to geom.Vec3, s Style) { b.add(command{kind: arrow, style: s}, from, to) }

// Triangle fills a triangle, from either side.
func (b *Buffer) Triangle(p, q, r geom.Vec3, s Style) {
	b.add(command{kind: triangle, style: s}, p, q, r)
}

// Axes draws the axes of m, as long as size, in red, green and blue.
func (b *Buffer) Axes(m *geom.Affine, size float64, s Style) {
	for i, axis := range m.Axes {
		s.Color = geom.AxisColor(i)
		b.Line(m.Origin, m.Origin.Add(geom.Unit(axis).Mul(size)), s)
	}
}

// Rectangle outlines center ± u ± v.
func (b *Buffer) Rectangle(center, u, v geom.Vec3, s Style) {
	b.add(command{kind: loop, style: s},
		center.Sub(u).Sub(v), center.Add(u).Sub(v), center.Add(u).Add(v), center.Sub(u).Add(v))
}

// Circle outlines the ellipse with the half axes u and v.
func (b *Buffer) Circle(center, u, v geom.Vec3, s Style) {
	b.add(command{kind: circle, style: s}, center, u, v)
}

// Sphere draws a circle round each axis.
func (b *Buffer) Sphere(center geom.Vec3, radius float64, s Style) {
	for i := range 3 {
		b.Circle(center, geom.Axis(i).Mul(radius), geom.Axis((i+1)%3).Mul(radius), s)
	}
}

// Box outlines a box that lies in the space that m maps from.
func (b *Buffer) Box(bounds geom.Box, m *geom.Affine, s Style) {
	if size := bounds.Size(); !bounds.Empty() {
		b.add(command{kind: box, style: s},
			m.Point(bounds.Min), m.Axes[0].Mul(size[0]), m.Axes[1].Mul(size[1]), m.Axes[2].Mul(size[2]))
	}
}

// Text writes one line that faces the viewer and keeps its size.
func (b *Buffer) Text(anchor geom.Vec3, line string, s Style) {
	b.add(command{kind: text, style: s, text: line}, anchor)
}

// Icon centres a mask on a point, pixel for pixel. The renderer keeps masks by
// their address, so reuse them and never change one.
func (b *Buffer) Icon(anchor geom.Vec3, mask *image.Alpha, s Style) {
	b.add(command{kind: icon, style: s, icon: mask}, anchor)
}
