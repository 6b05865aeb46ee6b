package brep

import (
	"cmp"
	"math"
	"slices"

	"plinth/engine/geom"
)

// Flaw is why a polyhedron is no solid, or why an edit would leave none.
type Flaw struct {
	Text string
	At   []geom.Vec3 // a point, or the corners of an outline; nil if it is all of it
}

func (f *Flaw) Error() string { return f.Text }

// Closed reports whether each edge is run along as often one way as the other.
func (p *Polyhedron) Closed() bool { return p.openEdge() == nil }

func (p *Polyhedron) openEdge() []int {
	sum := chain{}
	for i := range p.Faces {
		for _, t := range p.Triangles(&p.Faces[i]) {
			sum.add(t[0], t[1])
			sum.add(t[1], t[2])
			sum.add(t[2], t[0])
		}
	}
	if open := sum.edges(); open != nil {
		first := slices.MinFunc(open, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
		return first[:]
	}
	return nil
}

// triangle is one that is wide enough to have a plane.
type triangle struct {
	points [3]geom.Vec3
	plane  geom.Plane
	bounds geom.Box
	face   *Face
}

// Check returns a [Flaw] unless it is closed, has a volume, and nowhere passes through itself. It may touch itself.
func (p *Polyhedron) Check() error {
	if open := p.openEdge(); open != nil {
		return &Flaw{"it has an open edge", p.Points(open)}
	}
	var all, largest []triangle
	for i := range p.Faces {
		f := &p.Faces[i]
		normal, most := p.Normal(f), 0.0
		for _, corners := range p.Triangles(f) {
			t := triangle{points: [3]geom.Vec3(p.Points(corners[:])), bounds: geom.EmptyBox(), face: f}
			for _, at := range t.points {
				t.bounds.Add(at)
			}
			twice := t.points[1].Sub(t.points[0]).Cross(t.points[2].Sub(t.points[0]))
			if twice.Len() <= 2*Tolerance*t.bounds.Size().Len() {
				continue
			} else if twice.Dot(normal) <= 0 {
				return &Flaw{"a face is folded over itself", p.Points(f.Loops[0])}
			}
			t.plane = planeThrough(t.points[0], geom.Unit(twice))
			if most == 0 {
				largest = append(largest, t)
			}
			if twice.Len() > most {
				most, largest[len(largest)-1] = twice.Len(), t
			}
			all = append(all, t)
		}
	}
	if volume := p.Volume(); volume < -Tolerance*Tolerance {
		return &Flaw{Text: "it is inside out"}
	} else if volume < Tolerance*Tolerance {
		return &Flaw{Text: "it is flat"}
	}
	if flaw := p.crossing(all); flaw != nil {
		return flaw
	}
	w := windingsOf(p)
	for _, t := range largest {
		inside := t.points[0].Mul(0.31).Add(t.points[1].Mul(0.32)).Add(t.points[2].Mul(0.37)).Sub(t.plane.Normal.Mul(hair))
		if w.at(inside) != 1 {
			return &Flaw{"a part of it is inside out, or lies inside another", p.Points(t.face.Loops[0])}
		}
	}
	return nil
}

func (p *Polyhedron) crossing(all []triangle) *Flaw {
	slices.SortStableFunc(all, func(a, b triangle) int { return cmp.Compare(a.bounds.Min[0], b.bounds.Min[0]) })
	for i := range all {
		a := &all[i]
		for j := i + 1; j < len(all) && all[j].bounds.Min[0] <= a.bounds.Max[0]+Tolerance; j++ {
			b := &all[j]
			if !Near(&a.bounds, &b.bounds) {
				continue
			}
			if at, ok := a.cuts(b); ok {
				return &Flaw{"it passes through itself", at}
			} else if a.covers(b) {
				return &Flaw{"two faces lie on each other", p.Points(a.face.Loops[0])}
			}
		}
	}
	return nil
}

// Near reports whether two boxes come within [Tolerance] of each other.
func Near(a, b *geom.Box) bool {
	for axis := range 3 {
		if !(a.Min[axis] <= b.Max[axis]+Tolerance && b.Min[axis] <= a.Max[axis]+Tolerance) {
			return false
		}
	}
	return true
}

// cuts returns the line along which the insides of two triangles cross.
func (t *triangle) cuts(other *triangle) (line []geom.Vec3, ok bool) {
	own, straddles := t.across(&other.plane)
	if !straddles {
		return nil, false
	}
	theirs, straddles := other.across(&t.plane)
	way, length := geom.Unit(own[1].Sub(own[0])), own[1].Sub(own[0]).Len()
	a, b := theirs[0].Sub(own[0]).Dot(way), theirs[1].Sub(own[0]).Dot(way)
	from, to := max(min(a, b), 0), min(max(a, b), length)
	if !straddles || to-from <= 10*Tolerance {
		return nil, false
	}
	return []geom.Vec3{own[0].Add(way.Mul(from)), own[0].Add(way.Mul(to))}, true
}

// across returns where a plane passes through it, if it has corners on both sides.
func (t *triangle) across(plane *geom.Plane) (ends [2]geom.Vec3, ok bool) {
	h := [3]float64{heightOver(plane, t.points[0]), heightOver(plane, t.points[1]), heightOver(plane, t.points[2])}
	if min(h[0], h[1], h[2]) >= 0 || max(h[0], h[1], h[2]) <= 0 {
		return ends, false
	}
	n := 0
	for i, at := range t.points {
		if next := (i + 1) % 3; h[i] == 0 || h[i]*h[next] < 0 {
			ends[n] = at.Add(t.points[next].Sub(at).Mul(h[i] / (h[i] - h[next])))
			n++
		}
	}
	return ends, true
}

// covers reports whether two triangles overlap in one plane.
func (t *triangle) covers(other *triangle) bool {
	for _, pair := range [2][2]*triangle{{t, other}, {other, t}} {
		a, b := pair[0], pair[1]
		for i, from := range a.points {
			if heightOver(&b.plane, from) != 0 {
				return false
			}
			inward, deepest := geom.Unit(a.plane.Normal.Cross(a.points[(i+1)%3].Sub(from))), math.Inf(-1)
			for _, at := range b.points {
				deepest = max(deepest, at.Sub(from).Dot(inward))
			}
			if deepest <= 2*Tolerance {
				return false
			}
		}
	}
	return true
}
