package blockout

import (
	"math"
	"slices"

	"plinth/engine/geom"
)

// profile is a flat figure that a shape is drawn out of, along one axis.
type profile struct {
	axis int
	// cells are triangles and convex quads, counter-clockwise. Neighbours share whole edges, so the solid is closed.
	cells [][]geom.Vec2
	curve []geom.Vec2 // the part of the outline that is round, in the cells' direction
}

// planes are the directions in the shape of a profile's two coordinates, by its axis. From the axis's + side, they are right and up.
var planes = [3][2]geom.Vec3{{{0, 0, -1}, {0, 1, 0}}, {{1, 0, 0}, {0, 0, -1}}, {{1, 0, 0}, {0, 1, 0}}}

func (p *profile) point(at geom.Vec2, along float64) geom.Vec3 {
	return planes[p.axis][0].Mul(at[0]).Add(planes[p.axis][1].Mul(at[1])).Add(geom.Axis(p.axis).Mul(along))
}

// fan joins each edge of a line to a point that sees them all on its left.
func (p *profile) fan(from geom.Vec2, line ...geom.Vec2) {
	for i := 1; i < len(line); i++ {
		p.cells = append(p.cells, []geom.Vec2{from, line[i-1], line[i]})
	}
}

func (s *Shape) profile() profile {
	switch s.Kind {
	case Ramp:
		z := s.Size[2] / 2
		return profile{cells: [][]geom.Vec2{{{-z, 0}, {z, 0}, {z, s.Size[1]}}}}
	case Stairs:
		return s.stairs()
	case Cylinder:
		return s.cylinder()
	case Arch:
		return s.arch()
	default:
		return s.wall()
	}
}

func (s *Shape) stairs() (p profile) {
	n := s.steps()
	at := func(run, rise int) geom.Vec2 {
		return geom.Vec2{s.Size[2] * (float64(run)/float64(n) - 0.5), s.Size[1] * (float64(rise) / float64(n))}
	}
	line := []geom.Vec2{at(n, n)}
	for step := n - 1; step >= 0; step-- {
		line = append(line, at(step, step+1), at(step, step))
	}
	p.fan(at(n, 0), line...)
	return p
}

func (s *Shape) cylinder() profile {
	p, round := profile{axis: 1}, geom.EmptyBox()
	for i := range s.Sides + 1 {
		sin, cos := geom.SinCos(360 * float64(i) / float64(s.Sides))
		p.curve = append(p.curve, geom.Vec2{cos, sin})
		round.Add(geom.Vec3{cos, sin})
	}
	for i, at := range p.curve { // so that any number of sides fills the size
		for j, size := range [2]float64{s.Size[0], s.Size[2]} {
			p.curve[i][j] = (at[j] - round.Center()[j]) / round.Size()[j] * size
		}
	}
	p.fan(geom.Vec2{}, p.curve...)
	return p
}

// arch has a half circle on top of its opening, which is flattened if there is too little height.
func (s *Shape) arch() profile {
	x, top, t := s.Size[0]/2, s.Size[1], s.thickness()
	radius, quarter := x-t, max(s.Sides/4, 1)
	spring := geom.Snap(max(top-t-radius, 0), 1e-4)
	p := profile{axis: 2}
	for i := range 2*quarter + 1 { // from the left
		sin, cos := geom.SinCos(90 * float64(i) / float64(quarter))
		p.curve = append(p.curve, geom.Vec2{-radius * cos, spring + (top-t-spring)*sin})
	}
	left := slices.Concat([]geom.Vec2{{-x, 0}, {-radius, 0}}, p.curve[:quarter+1], []geom.Vec2{{x, top}})
	right := slices.Concat(p.curve[quarter:], []geom.Vec2{{radius, 0}, {x, 0}})
	p.fan(geom.Vec2{-x, top}, slices.Compact(left)...)
	p.fan(geom.Vec2{x, top}, slices.Compact(right)...)
	return p
}

// wall is cut into cells along every edge of an opening. A box is a wall without any.
func (s *Shape) wall() profile {
	whole, p := s.Bounds(), profile{axis: 2}
	var cuts [2][]float64
	for axis := range cuts {
		low, high := whole.Min[axis], whole.Max[axis]
		cuts[axis] = []float64{low, high}
		for _, o := range s.openings() {
			for _, at := range [2]float64{o.Bounds().Min[axis], o.Bounds().Max[axis]} {
				near := func(cut float64) bool { return math.Abs(cut-at) < 1e-5+1e-6*math.Abs(at) } // a float32 may not tell them apart
				if at > low && at < high && !slices.ContainsFunc(cuts[axis], near) {
					cuts[axis] = append(cuts[axis], at)
				}
			}
		}
		slices.Sort(cuts[axis])
	}
	for i, right := range cuts[0][1:] {
		for j, top := range cuts[1][1:] {
			left, bottom := cuts[0][i], cuts[1][j]
			middle := geom.Vec3{(left + right) / 2, (bottom + top) / 2}
			if !slices.ContainsFunc(s.openings(), func(o Opening) bool { return new(o.Bounds()).Distance(middle) == 0 }) {
				p.cells = append(p.cells, []geom.Vec2{{left, bottom}, {right, bottom}, {right, top}, {left, top}})
			}
		}
	}
	return p
}
