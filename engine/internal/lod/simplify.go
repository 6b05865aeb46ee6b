package lod

import (
	"context"
	"math"

	"plinth/engine/geom"
	"plinth/engine/mesh"
)

// simplifier is a mesh whose vertices are welded by place, in units of its diagonal and from its bounds' least corner.
type simplifier struct {
	from      *mesh.Mesh
	size      vec
	unit      float32 // one of the mesh's units
	points    []point
	corners   []corner // three to a triangle
	triangles int      // that are left
	worst     float32  // of the points' errors
	seams     sides    // on which another tile may lie against this one
	gapsShow  bool
	sweep     int32
	fan       fan
}

// sides has a bit for the least and for the greatest of each axis.
type sides uint8

type point struct {
	at     vec
	vertex uint32 // one that lies here
	first  int32  // of its corners; -1 for none
	error  float32
	cost   float32 // its cheapest collapse is no less
	sweep  int32   // that last changed it
	sides  sides   // of the bounds, on which it lies
}

type corner struct {
	point  int32 // -1 in a triangle that has gone
	next   int32 // of the same point; -1 for none
	vertex uint32
}

func newSimplifier(m *mesh.Mesh) *simplifier {
	const weld, onSide = 1 << 19, 1e-4
	unit := 1 / m.Bounds.Size().Len()
	size := geom.Narrow(m.Bounds.Size().Mul(unit))
	s := &simplifier{from: m, size: vecOf(size), unit: float32(unit), corners: make([]corner, 0, len(m.Indices))}
	welded, pointOf := make(map[uint64]int32, len(m.Positions)/2), make([]int32, len(m.Positions))
	for vertex, position := range m.Positions {
		at := geom.Narrow(geom.Wide(position).Sub(m.Bounds.Min).Mul(unit))
		p, key := point{at: vecOf(at), vertex: uint32(vertex), first: -1}, uint64(0)
		for axis, x := range at {
			key = key<<21 | uint64(min(max(x, -1), 2)*weld+weld+0.5) // one that no index uses may lie anywhere
			if x < onSide {
				p.sides |= 1 << (2 * axis)
			}
			if x > size[axis]-onSide {
				p.sides |= 2 << (2 * axis)
			}
		}
		i, known := welded[key]
		if !known {
			i = int32(len(s.points))
			welded[key], s.points = i, append(s.points, p)
		}
		pointOf[vertex] = i
	}
	for i := 0; i+3 <= len(m.Indices); i += 3 {
		vertices := m.Indices[i : i+3]
		if a, b, c := pointOf[vertices[0]], pointOf[vertices[1]], pointOf[vertices[2]]; a == b || b == c || c == a {
			continue
		}
		for _, vertex := range vertices {
			p := &s.points[pointOf[vertex]]
			s.corners = append(s.corners, corner{pointOf[vertex], p.first, vertex})
			p.first = int32(len(s.corners) - 1)
		}
		s.triangles++
	}
	return s
}

// collapseWithin goes on for as long as some collapse keeps the error within a limit.
func (s *simplifier) collapseWithin(ctx context.Context, limit float32, gapsShow bool) {
	var seams sides
	for axis, size := range [3]float32{s.size.x, s.size.y, s.size.z} {
		if size > 2*limit {
			seams |= 3 << (2 * axis)
		}
	}
	for i := 0; (seams != s.seams || gapsShow != s.gapsShow) && i < len(s.points); i++ {
		s.points[i].cost = 0
	}
	s.seams, s.gapsShow = seams, gapsShow
	for again := true; again; {
		again = false
		s.sweep++
		for i := range s.points {
			if i%4096 == 0 && ctx.Err() != nil {
				return
			}
			// One that has just changed waits, so that the triangles grow evenly.
			if p := &s.points[i]; p.first >= 0 && p.cost <= limit && p.sweep != s.sweep {
				again = s.tryCollapse(int32(i), limit) || again
			}
		}
	}
}

func (s *simplifier) tryCollapse(from int32, limit float32) bool {
	p := &s.points[from]
	p.cost = math.MaxFloat32
	if !s.loadFan(from) {
		return false
	}
	to, cost := s.cheapest(sqrt(limit*limit - p.error*p.error))
	p.cost = sqrt(p.error*p.error + cost*cost)
	if p.cost > limit {
		return false
	}
	s.fan.mapVertices(s, to)
	target := &s.points[to]
	for _, t := range s.fan.triangles {
		if c := &s.corners[t.corner]; t.points[0] == to || t.points[1] == to {
			for i := range 3 {
				s.corners[int(t.corner)/3*3+i].point = -1
			}
			s.triangles--
		} else {
			*c, target.first = corner{to, target.first, t.mapped}, t.corner
		}
	}
	for _, e := range s.fan.edges {
		s.points[e.point].cost, s.points[e.point].sweep = 0, s.sweep
	}
	target.error, s.worst, p.first = max(target.error, p.cost), max(s.worst, p.cost), -1
	return true
}

func (s *simplifier) snapshot() recipe {
	r := recipe{Indices: make([]uint32, 0, 3*s.triangles)}
	numbers := make(map[[2]uint32]uint32, s.triangles)
	for _, c := range s.corners {
		if c.point < 0 {
			continue
		}
		vertex := [2]uint32{c.vertex, s.points[c.point].vertex}
		if s.from.Positions[vertex[0]] == s.from.Positions[vertex[1]] { // where it may have joints of its own
			vertex[1] = vertex[0]
		}
		n, known := numbers[vertex]
		if !known {
			n = uint32(len(r.Vertices))
			numbers[vertex], r.Vertices = n, append(r.Vertices, vertex)
		}
		r.Indices = append(r.Indices, n)
	}
	return r
}
