package blockout

import (
	"math"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/scene"
)

// boxFaces are in the order of the handles.
var boxFaces = []string{"left", "right", "bottom", "top", "back", "front"}

// smoothSides is the fewest sides of a circle that is shaded round.
const smoothSides = 12

// FaceNames lists the faces that it can have.
func (s *Shape) FaceNames() []string {
	switch s.Kind {
	case Ramp:
		return slices.Clone(boxFaces[:5])
	case Cylinder:
		return []string{"bottom", "top", "side"}
	case Arch, Wall:
		return append(slices.Clone(boxFaces), "inside")
	default:
		return slices.Clone(boxFaces)
	}
}

// facet is a triangle or a quad of one face.
type facet struct {
	face    string
	smooth  bool
	corners []mesh.Vertex // counter-clockwise from outside
}

// facets returns the surface. Its UVs are in metres, once the shape has been scaled.
func (s *Shape) facets(scale geom.Vec3) (all []facet) {
	p, b := s.profile(), s.Bounds()
	low, high := b.Min[p.axis], b.Max[p.axis]
	edges := map[[2]geom.Vec2]bool{}
	for _, cell := range p.cells {
		var near, far []geom.Vec3
		for i, at := range cell {
			near, far = append(near, p.point(at, high)), append(far, p.point(cell[len(cell)-1-i], low))
			edges[[2]geom.Vec2{at, cell[(i+1)%len(cell)]}] = true
		}
		all = append(all, s.flat(scale, near...), s.flat(scale, far...))
	}
	side := func(from, to geom.Vec2) facet {
		return s.flat(scale, p.point(from, low), p.point(to, low), p.point(to, high), p.point(from, high))
	}
	way := 0.0
	for i := 1; i < len(p.curve); i++ {
		f := side(p.curve[i-1], p.curve[i])
		length := times(f.corners[1].Position.Sub(f.corners[0].Position), scale).Len()
		for j, u := range [4]float64{way, way + length, way + length, way} {
			f.corners[j].UV = geom.Vec2{u, (low - f.corners[j].Position[p.axis]) * scale[p.axis]}
		}
		f.smooth, way = s.Sides >= smoothSides, way+length
		if s.Kind == Cylinder {
			f.face = "side"
		}
		all = append(all, f)
		delete(edges, [2]geom.Vec2{p.curve[i-1], p.curve[i]})
	}
	for _, cell := range p.cells {
		for i, from := range cell {
			if to := cell[(i+1)%len(cell)]; edges[[2]geom.Vec2{from, to}] && !edges[[2]geom.Vec2{to, from}] {
				all = append(all, side(from, to))
			}
		}
	}
	return all
}

func times(v, scale geom.Vec3) geom.Vec3 {
	return geom.Vec3{v[0] * scale[0], v[1] * scale[1], v[2] * scale[2]}
}

// flat lays an image upright on a facet, from the shape's bottom left front corner.
func (s *Shape) flat(scale geom.Vec3, corners ...geom.Vec3) facet {
	b := s.Bounds()
	origin := b.Corner(4)
	normal := mesh.FaceNormal(times(corners[0], scale), times(corners[1], scale), times(corners[2], scale))
	f, upright := facet{face: s.faceOf(normal, corners)}, Upright(normal)
	for _, at := range corners {
		uv := upright.At(times(at.Sub(origin), scale))
		f.corners = append(f.corners, mesh.Vertex{Position: at, UV: geom.Vec2{geom.Round(uv[0]), geom.Round(uv[1])}})
	}
	return f
}

func (s *Shape) faceOf(normal geom.Vec3, corners []geom.Vec3) string {
	axis, b := 1, s.Bounds() // what slopes faces up or down
	for i, x := range normal {
		if math.Abs(x) > 1-1e-14 {
			axis = i
		}
	}
	face, outermost := 2*axis, b.Min[axis]
	if normal[axis] > 0 {
		face, outermost = face+1, b.Max[axis]
	}
	if (s.Kind == Arch || s.Kind == Wall) && slices.ContainsFunc(corners, func(at geom.Vec3) bool { return at[axis] != outermost }) {
		return "inside"
	}
	return boxFaces[face]
}

// FaceAt returns the first face that a ray in the entity's space meets from outside, or "".
func (*Shape) FaceAt(e *scene.Entity, r geom.Ray) string { return faceAt(e, r) }
