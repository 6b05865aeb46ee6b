package viewport

import (
	"math"
	"strconv"

	"plinth/engine/component"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// shortestDimension is how long, in points, a length must show to have room for its figures.
const shortestDimension = 44

// Metres gives a length to the millimetre.
func Metres(x float64) string {
	return strconv.FormatFloat(geom.Round(geom.Snap(math.Abs(x), 0.001)), 'f', -1, 64) + " m"
}

// dimensions writes the lengths of a selected room's walls from above or in a drag, and otherwise in a view along an axis, the selection's size.
func (p *painter) dimensions(b *debugdraw.Buffer, walls bool) {
	s, w := p.doc.Selection(), p.doc.World
	if len(s.Slots) == 0 || w.Is2D() || len(p.selection.subtree()) > maxMarks {
		return
	}
	if own, t := scene.Find[component.Dimensioned](p.doc.Scene.At(s.Active)); t != nil && len(s.Slots) == 1 && walls {
		m, lines := w.Matrix(s.Active), own.Dimensions()
		var area float64
		for _, line := range lines {
			area += line[0].Cross(line[1])[1]
		}
		for _, line := range lines {
			outward := m.Vector(geom.Vec3{0, -math.Copysign(1, area), 0}.Cross(line[1].Sub(line[0])))
			p.dimension(b, m.Point(line[0]), m.Point(line[1]), geom.Unit(outward))
		}
		return
	}
	facing := p.view.GridAxis()
	if p.view.Ortho == 0 || math.Abs(p.view.Forward()[facing]) < 1-1e-9 {
		return
	}
	box := p.selection.worldBounds()
	if box.Empty() {
		return
	}
	for _, axes := range [2][2]int{{(facing + 1) % 3, (facing + 2) % 3}, {(facing + 2) % 3, (facing + 1) % 3}} {
		along, aside := axes[0], axes[1]
		from, outward := box.Min, geom.Axis(aside).Mul(-1)
		if p.view.Pose.Axes[0][aside]-p.view.Pose.Axes[1][aside] > 0 { // they stand below it and to its right
			from[aside], outward = box.Max[aside], geom.Axis(aside)
		}
		p.dimension(b, from, from.Add(geom.Axis(along).Mul(box.Size()[along])), outward)
	}
}

// dimension draws a line with ticks and its length, a little to one side of two points.
func (p *painter) dimension(b *debugdraw.Buffer, from, to, aside geom.Vec3) {
	middle := from.Add(to).Mul(0.5)
	point := p.view.Scale * p.view.PixelAt(p.view.Depth(middle))
	if !(point > 0) || to.Sub(from).Len() < shortestDimension*point {
		return
	}
	by, tick := aside.Mul(34*point), aside.Mul(5*point)
	for _, s := range [2]debugdraw.Style{Style(badgeColor.Fade(0.6), 3), Style(guideColor, 1)} {
		b.Line(from.Add(by), to.Add(by), s)
		for _, end := range [2]geom.Vec3{from.Add(by), to.Add(by)} {
			b.Line(end.Sub(tick), end.Add(tick), s)
		}
	}
	b.Text(middle.Add(by), Metres(to.Sub(from).Len()), debugdraw.Style{Color: plainColor, Center: true, Plate: true})
}
