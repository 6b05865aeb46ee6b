package component

import (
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
	for i, point := range p.Points {
		if i+1 < len(p.Points) || p.Closed {
			b.Line(m.Point(point), m.Point(p.Points[(i+1)%len(p.Points)]), s)
		}
	}
}
