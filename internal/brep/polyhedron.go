// Package brep is solids by their boundaries: polyhedra, their booleans, and the edits that shape them.
// Lengths are metres, near the origin. It knows no scene.
package brep

import (
	"slices"

	"plinth/engine/geom"
)

// Tolerance is how near a point must lie to a plane to count as on it.
const Tolerance = 1e-4

// Polyhedron may be concave, hollow, or in several parts. No function changes one that it is given.
type Polyhedron struct {
	Vertices []geom.Vec3
	Faces    []Face
}

// Face is a polygon, which need not be flat.
type Face struct {
	// Loops index the vertices. The first runs counter-clockwise from outside, and the others, which are holes, clockwise.
	Loops [][]int
	// Tag is the caller's own. What is made of a face has its tag.
	Tag int
}

// Edges yields each side of each loop, with the face on its left.
func (f *Face) Edges(yield func(from, to int) bool) {
	for _, loop := range f.Loops {
		for i, from := range loop {
			if !yield(from, loop[(i+1)%len(loop)]) {
				return
			}
		}
	}
}

// Edge is where two faces meet. The first has it from From to To.
type Edge struct {
	From, To int
	Faces    [2]int
}

// Edges lists each once, in the order of the faces. One that lacks a second face has its first twice.
func (p *Polyhedron) Edges() (all []Edge) {
	open := map[[2]int]int{}
	for i := range p.Faces {
		for from, to := range p.Faces[i].Edges {
			if twin, ok := open[[2]int{to, from}]; ok {
				all[twin].Faces[1] = i
				delete(open, [2]int{to, from})
			} else {
				open[[2]int{from, to}], all = len(all), append(all, Edge{from, to, [2]int{i, i}})
			}
		}
	}
	return all
}

// Points returns the places of some vertices.
func (p *Polyhedron) Points(vertices []int) []geom.Vec3 {
	points := make([]geom.Vec3, len(vertices))
	for i, v := range vertices {
		points[i] = p.Vertices[v]
	}
	return points
}

// Area returns a face's normal, as long as its area.
func (p *Polyhedron) Area(f *Face) (sum geom.Vec3) {
	origin := p.Vertices[f.Loops[0][0]]
	for from, to := range f.Edges {
		sum = sum.Add(p.Vertices[from].Sub(origin).Cross(p.Vertices[to].Sub(origin)))
	}
	return sum.Mul(0.5)
}

// Normal is zero for a face without area.
func (p *Polyhedron) Normal(f *Face) geom.Vec3 { return geom.Unit(p.Area(f)) }

// Middle is the mean of a face's outer corners.
func (p *Polyhedron) Middle(f *Face) geom.Vec3 { return mean(p.Points(f.Loops[0])) }

func mean(points []geom.Vec3) (sum geom.Vec3) {
	for _, at := range points {
		sum = sum.Add(at)
	}
	return sum.Mul(1 / float64(len(points)))
}

func planeThrough(point, normal geom.Vec3) geom.Plane {
	return geom.Plane{Normal: normal, Offset: -normal.Dot(point)}
}

// plane returns the one that fits a face best, and whether the face lies in it.
func (p *Polyhedron) plane(f *Face) (plane geom.Plane, flat bool) {
	plane = planeThrough(p.Middle(f), p.Normal(f))
	for v := range f.Edges {
		if off := plane.Side(p.Vertices[v]); off > Tolerance || off < -Tolerance {
			return plane, false
		}
	}
	return plane, true
}

// Bounds is the box round the vertices.
func (p *Polyhedron) Bounds() geom.Box {
	b := geom.EmptyBox()
	for _, at := range p.Vertices {
		b.Add(at)
	}
	return b
}

// Volume is negative if it is inside out.
func (p *Polyhedron) Volume() (sum float64) {
	for i := range p.Faces {
		for _, t := range p.Triangles(&p.Faces[i]) {
			origin := p.Vertices[0]
			sum += p.Vertices[t[0]].Sub(origin).Dot(p.Vertices[t[1]].Sub(origin).Cross(p.Vertices[t[2]].Sub(origin)))
		}
	}
	return sum / 6
}

// Mapped returns it in another space. It stays outside out in a mirror.
func (p *Polyhedron) Mapped(m *geom.Affine) *Polyhedron {
	out := &Polyhedron{make([]geom.Vec3, len(p.Vertices)), p.Faces}
	for i, at := range p.Vertices {
		out.Vertices[i] = m.Point(at)
	}
	if m.Det() < 0 {
		return out.flipped()
	}
	return out
}

func (p *Polyhedron) flipped() *Polyhedron {
	out := p.clone()
	for _, f := range out.Faces {
		for _, loop := range f.Loops {
			slices.Reverse(loop)
		}
	}
	return out
}

func (p *Polyhedron) clone() *Polyhedron {
	out := &Polyhedron{slices.Clone(p.Vertices), slices.Clone(p.Faces)}
	for i, f := range out.Faces {
		out.Faces[i].Loops = make([][]int, len(f.Loops))
		for j, loop := range f.Loops {
			out.Faces[i].Loops[j] = slices.Clone(loop)
		}
	}
	return out
}

// Retagged returns it with other tags.
func (p *Polyhedron) Retagged(to func(tag int) int) *Polyhedron {
	out := &Polyhedron{p.Vertices, slices.Clone(p.Faces)}
	for i, f := range out.Faces {
		out.Faces[i].Tag = to(f.Tag)
	}
	return out
}

// flattened has triangles in place of each face that is not flat.
func (p *Polyhedron) flattened() *Polyhedron {
	out := &Polyhedron{Vertices: p.Vertices}
	for _, f := range p.Faces {
		if _, flat := p.plane(&f); flat {
			out.Faces = append(out.Faces, f)
			continue
		}
		for _, t := range p.Triangles(&f) {
			out.Faces = append(out.Faces, Face{[][]int{t[:]}, f.Tag})
		}
	}
	return out
}
