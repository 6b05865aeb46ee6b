package component

import (
	"math"
	"slices"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Path is a line through points, each of which is a handle.
type Path struct {
	Points []geom.Vec3 `unit:"m" help:"In the entity's space. Click one in the viewport to drag it."`
	Closed bool        `help:"Joins the last point to the first."`
	Smooth bool        `help:"Makes a curve through the points."`
}

// PathType is the schema of [Path].
var PathType = schema.Register(Path{Points: []geom.Vec3{{0, 0, 0}, {2, 0, 0}}},
	schema.Info{Help: "A line through points, for routes and rails.", Icon: "path"})

// Handles has one for each point.
func (p *Path) Handles(scene.Context) []scene.Motions {
	return slices.Repeat([]scene.Motions{scene.AnyMotion}, len(p.Points))
}

// CanEdit is true for every point.
func (p *Path) CanEdit(_ scene.Context, point int) bool { return point >= 0 && point < len(p.Points) }

// Transform returns where a point is.
func (p *Path) Transform(_ scene.Context, point int) geom.Transform { return geom.At(p.Points[point]) }

// SetTransform moves a point. Turning and scaling show only with several points, about their middle.
func (p *Path) SetTransform(_ scene.Context, point int, t geom.Transform) error {
	p.Points[point] = t.Position
	return nil
}

// CopyHandle repeats a point.
func (p *Path) CopyHandle(point int) { p.Points = slices.Insert(p.Points, point+1, p.Points[point]) }

// RemoveHandle takes a point out.
func (p *Path) RemoveHandle(point int) { p.Points = slices.Delete(p.Points, point, point+1) }

// Sketch draws the line.
func (p *Path) Sketch(b *debugdraw.Buffer, m *geom.Affine, s debugdraw.Style) {
	line := p.Line()
	for i, point := range line {
		if i+1 < len(line) || p.Closed {
			b.Line(m.Point(point), m.Point(line[(i+1)%len(line)]), s)
		}
	}
}

// OnFloor makes it [scene.Grounded].
func (*Path) OnFloor() {}

// FormatVersion makes it [Versioned]. The first would take a curve for straight lines.
func (p *Path) FormatVersion() int {
	if p.Smooth {
		return 2
	}
	return 1
}

// Line returns the corners of what is followed: the points, or for a smooth path, many along its centripetal Catmull-Rom spline.
// A closed one does not repeat its first. The caller must not change them.
func (p *Path) Line() []geom.Vec3 {
	const stretches = 12 // between two points
	if !p.Smooth {
		return p.Points
	}
	points := slices.Compact(slices.Clone(p.Points))
	if p.Closed && len(points) > 1 && points[0] == points[len(points)-1] {
		points = points[:len(points)-1]
	}
	n := len(points)
	if n < 3 {
		return p.Points
	}
	span := func(i int) (way geom.Vec3, time float64) {
		way = points[(i+1)%n].Sub(points[(i+n)%n])
		return way, math.Sqrt(way.Len())
	}
	velocities := make([]geom.Vec3, n)
	for i := range points {
		before, early := span(i - 1)
		after, late := span(i)
		velocities[i] = before.Mul(late / early).Add(after.Mul(early / late)).Mul(1 / (early + late))
	}
	spans := n
	if !p.Closed { // each end goes on curving as it was
		spans--
		for _, end := range [2][3]int{{0, 0, 1}, {n - 1, n - 2, n - 2}} {
			way, time := span(end[1])
			velocities[end[0]] = way.Mul(2 / time).Sub(velocities[end[2]])
		}
	}
	line := make([]geom.Vec3, 0, stretches*spans+1)
	for i := range spans {
		way, time := span(i)
		for step := range stretches {
			t := float64(step) / stretches
			bend := velocities[i].Mul(t * (1 - t) * (1 - t)).Sub(velocities[(i+1)%n].Mul(t * t * (1 - t)))
			line = append(line, points[i].Add(way.Mul(t*t*(3-2*t))).Add(bend.Mul(time)))
		}
	}
	if !p.Closed {
		line = append(line, points[n-1])
	}
	return line
}
