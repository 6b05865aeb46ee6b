package lod

import (
	"math"
	"slices"
)

// maxFan is the most triangles round a point that is moved; the cost goes by their square.
const maxFan = 48

// How much it counts that an edge moves sideways.
const (
	seamWeight     = 1.5 // in a side of the bounds, with a face behind it
	openSeamWeight = 1e4 // with none, so that the least gap would show
)

// fan is the triangles round the point that is to be moved.
type fan struct {
	center    *point
	triangles []fanTriangle
	edges     []fanEdge
}

type fanTriangle struct {
	corner   int32 // at the centre
	points   [2]int32
	vertices [3]uint32 // the centre's first
	a, b     vec       // from the centre to the points
	normal   vec       // as long as twice the area
	mapped   uint32    // the vertex that the centre's becomes
}

type fanEdge struct {
	point  int32
	along  vec
	weight float32 // 0 if nothing shows of it, and 1 for an outline
	floor  float32 // what moving the centre there costs by shape alone
}

// loadFan is false if the point has no triangles, or too many.
func (s *simplifier) loadFan(center int32) bool {
	f := &s.fan
	f.center, f.triangles, f.edges = &s.points[center], f.triangles[:0], f.edges[:0]
	for link := &f.center.first; *link >= 0; {
		i := *link
		c := &s.corners[i]
		if c.point < 0 {
			*link = c.next
			continue
		}
		if len(f.triangles) == maxFan {
			return false
		}
		p, q := s.corners[i/3*3+(i+1)%3], s.corners[i/3*3+(i+2)%3]
		a, b := s.points[p.point].at.sub(f.center.at), s.points[q.point].at.sub(f.center.at)
		f.triangles = append(f.triangles, fanTriangle{i, [2]int32{p.point, q.point}, [3]uint32{c.vertex, p.vertex, q.vertex}, a, b, a.cross(b), 0})
		link = &c.next
	}
	for i := range f.triangles {
		for _, end := range f.triangles[i].points {
			if !slices.ContainsFunc(f.edges, func(e fanEdge) bool { return e.point == end }) {
				f.edges = append(f.edges, fanEdge{point: end, along: s.points[end].at.sub(f.center.at), weight: s.edgeWeight(end)})
			}
		}
	}
	return len(f.triangles) > 0
}

func (s *simplifier) edgeWeight(end int32) float32 {
	var left, right *fanTriangle
	count := 0
	for i := range s.fan.triangles {
		if t := &s.fan.triangles[i]; t.points[0] == end {
			left, count = t, count+1
		} else if t.points[1] == end {
			right, count = t, count+1
		}
	}
	seams := s.seams & s.fan.center.sides & s.points[end].sides
	switch {
	case count == 1 && seams != 0 && s.gapsShow:
		return openSeamWeight
	case (count != 2 || left == nil || right == nil) && seams != 0:
		return seamWeight
	case count != 2 || left == nil || right == nil:
		return 1
	case seams&^(s.points[left.points[1]].sides&s.points[right.points[0]].sides) != 0:
		return seamWeight
	case left.normal.dot(right.normal) < 0: // a fold, as round a thin plate
		return 1
	}
	return most(s.contrast(left.vertices[0], right.vertices[0]), s.contrast(left.vertices[1], right.vertices[2]))
}

// cheapest returns where to move the centre, and the error of that. If none is within the limit, the error is a lower bound.
func (s *simplifier) cheapest(limit float32) (to int32, cost float32) {
	f := &s.fan
	for i := range f.edges {
		e := &f.edges[i]
		e.floor = math.MaxFloat32
		if s.seams&f.center.sides&^s.points[e.point].sides == 0 {
			e.floor = f.shapeError(e)
		}
	}
	cost = math.MaxFloat32
	for {
		best := &f.edges[0]
		for i := range f.edges {
			if f.edges[i].floor < best.floor {
				best = &f.edges[i]
			}
		}
		if best.floor >= cost || best.floor > limit {
			return to, min(cost, best.floor)
		}
		f.mapVertices(s, best.point)
		if own := most(best.floor, s.attributeError(best)); own < cost {
			to, cost = best.point, own
		}
		if cost <= limit/2 { // good enough
			return to, cost
		}
		best.floor = math.MaxFloat32
	}
}

// shapeError is the thickness of what the triangles sweep, and the width of what the edges do, as the centre moves along one.
func (f *fan) shapeError(move *fanEdge) float32 {
	var squared float32
	for i := range f.triangles {
		t := &f.triangles[i]
		if t.points[0] == move.point || t.points[1] == move.point {
			continue
		}
		a, b := t.a.sub(move.along), t.b.sub(move.along)
		normal, volume := a.cross(b), t.normal.dot(move.along)
		squared = most(squared, volume*volume/most(most(normal.dot(normal), t.normal.dot(t.normal)), 1e-36))
		if normal.dot(t.normal) <= 0 { // it turns over
			squared = most(squared, most(move.along.dot(move.along)/16, width(a, b)*width(a, b)))
		}
	}
	worst := sqrt(squared)
	for i := range f.edges {
		if e := &f.edges[i]; e.weight > 0 && e != move {
			worst = most(worst, e.weight*(width(e.along, move.along)-1e-7))
		}
	}
	return worst + move.along.length()/4096 // of two that cost nothing, the shorter
}

// mapVertices finds what each triangle has at its moved corner: the vertex that is there on its side of any seam, or else its own.
func (f *fan) mapVertices(s *simplifier, to int32) {
	for i := range f.triangles {
		f.triangles[i].mapped = f.triangles[i].vertices[0]
	}
	for i := range f.triangles {
		gone := &f.triangles[i]
		end := slices.Index(gone.points[:], to)
		for j := 0; end >= 0 && j < len(f.triangles); j++ {
			if t := &f.triangles[j]; s.contrast(t.vertices[0], gone.vertices[0]) < 0.01 {
				t.mapped = gone.vertices[1+end]
			}
		}
	}
}
