package brep

import (
	"cmp"
	"math"
	"slices"

	"plinth/engine/geom"
)

// hair is the width under which a triangle counts as a line.
const hair = 1e-7

// corner is a vertex of a polygon, in its plane.
type corner struct {
	at     geom.Vec2
	vertex int
}

// flatland lays points out in a plane, as they are seen from its normal's side.
type flatland struct{ right, up geom.Vec3 }

func flatlandOf(normal geom.Vec3) flatland {
	right, up := geom.Perpendiculars(cmp.Or(normal, geom.Axis(1)))
	return flatland{right, up}
}

func (f *flatland) of(p geom.Vec3) geom.Vec2 { return geom.Vec2{p.Dot(f.right), p.Dot(f.up)} }

func (f *flatland) corners(vertices []geom.Vec3, loop []int) []corner {
	corners := make([]corner, len(loop))
	for i, v := range loop {
		corners[i] = corner{f.of(vertices[v]), v}
	}
	return corners
}

// turn is positive if c lies to the left of the way from a to b: twice the area between them.
func turn(a, b, c geom.Vec2) float64 {
	return (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0])
}

// Triangles divides a face by clipping ears. They have every side of the face once, whatever its shape, so a closed surface stays closed.
// A quad that is not flat bulges outward.
func (p *Polyhedron) Triangles(f *Face) [][3]int {
	outer := f.Loops[0]
	if len(outer) == 3 && len(f.Loops) == 1 {
		return [][3]int{[3]int(outer)}
	}
	plane := flatlandOf(p.Normal(f))
	ring := plane.corners(p.Vertices, outer)
	if len(outer) == 4 && len(f.Loops) == 1 {
		a := p.Vertices[outer[0]]
		if p.Vertices[outer[1]].Sub(a).Cross(p.Vertices[outer[2]].Sub(a)).Dot(p.Vertices[outer[3]].Sub(a)) < -hair {
			ring = append(ring[1:], ring[0]) // the first ear has the other diagonal
		}
	}
	var holes [][]corner
	for _, loop := range f.Loops[1:] {
		holes = append(holes, plane.corners(p.Vertices, loop))
	}
	const mostToSearch = 100 // corners
	ring = bridged(ring, holes)
	triangles, folded := clipEars(slices.Clone(ring))
	if len(ring) > 4 && !folded {
		_, flat := p.plane(f)
		folded = !flat
	}
	if folded && len(ring) <= mostToSearch {
		return p.leastFolded(ring)
	}
	return triangles
}

// leastFolded tries all ways to divide a ring that is not flat, or whose sides cross within the tolerance, and takes the one of least area.
func (p *Polyhedron) leastFolded(ring []corner) (triangles [][3]int) {
	n := len(ring)
	cost, apex := make([]float64, n*n), make([]int, n*n) // of the part from one corner to another
	for span := 2; span < n; span++ {
		for i, k := 0, span; k < n; i, k = i+1, k+1 {
			cost[i*n+k] = math.Inf(1)
			from, way := p.Vertices[ring[i].vertex], p.Vertices[ring[k].vertex].Sub(p.Vertices[ring[i].vertex])
			for j := i + 1; j < k; j++ {
				if sum := cost[i*n+j] + cost[j*n+k] + p.Vertices[ring[j].vertex].Sub(from).Cross(way).Len(); !(sum >= cost[i*n+k]) {
					cost[i*n+k], apex[i*n+k] = sum, j
				}
			}
		}
	}
	var take func(i, k int)
	take = func(i, k int) {
		if j := apex[i*n+k]; k-i > 1 {
			triangles = appendTriangle(triangles, ring[i], ring[j], ring[k])
			take(i, j)
			take(j, k)
		}
	}
	take(0, n-1)
	return triangles
}

// appendTriangle leaves out one that runs along a slit and back.
func appendTriangle(all [][3]int, a, b, c corner) [][3]int {
	if a.vertex == b.vertex || b.vertex == c.vertex || c.vertex == a.vertex {
		return all
	}
	return append(all, [3]int{a.vertex, b.vertex, c.vertex})
}

func around(ring []corner, i int) (before, at, after corner) {
	return ring[(i+len(ring)-1)%len(ring)], ring[i], ring[(i+1)%len(ring)]
}

// clipEars also reports whether it has had to turn a triangle over.
func clipEars(ring []corner) (triangles [][3]int, folded bool) {
	triangles = make([][3]int, 0, len(ring)-2)
	for i, tried := 0, 0; len(ring) > 2; {
		if tried == len(ring) { // it crosses itself, or has no area
			i = flattest(ring)
		} else if !isEar(ring, i) {
			i, tried = (i+1)%len(ring), tried+1
			continue
		}
		a, b, c := around(ring, i)
		triangles, folded = appendTriangle(triangles, a, b, c), folded || turn(a.at, b.at, c.at) < -10*hair
		ring = slices.Delete(ring, i, i+1)
		i, tried = (i+1)%len(ring), 0 // skipping one makes no fan of slivers
	}
	return triangles, folded
}

func isEar(ring []corner, i int) bool {
	a, b, c := around(ring, i)
	slack := hair * c.at.Sub(a.at).Len()
	if turn(a.at, b.at, c.at) <= slack {
		return false
	}
	for _, other := range ring {
		if other.vertex != a.vertex && other.vertex != b.vertex && other.vertex != c.vertex &&
			turn(c.at, a.at, other.at) >= -slack && turn(a.at, b.at, other.at) >= 0 && turn(b.at, c.at, other.at) >= 0 {
			return false
		}
	}
	return true
}

func flattest(ring []corner) (best int) {
	least := math.Inf(1)
	for i := range ring {
		a, b, c := around(ring, i)
		if area := math.Abs(turn(a.at, b.at, c.at)); area < least {
			best, least = i, area
		}
	}
	return best
}

// bridged makes one ring of an outline and its holes, by a slit to each from the nearest corner that it sees.
func bridged(ring []corner, holes [][]corner) []corner {
	byX := func(a, b corner) int { return cmp.Compare(a.at[0], b.at[0]) }
	slices.SortStableFunc(holes, func(a, b []corner) int { return byX(slices.MaxFunc(b, byX), slices.MaxFunc(a, byX)) })
	for n, hole := range holes {
		rightmost := slices.MaxFunc(hole, byX)
		from, to := slices.Index(hole, rightmost), 0
		nearest := math.Inf(1)
		for i, c := range ring {
			distance := c.at.Sub(rightmost.at).LenSqr()
			if distance >= nearest || !opensToward(ring, i, rightmost.at) {
				continue
			}
			for j := range hole { // a hole may touch itself there
				if hole[j] == rightmost && opensToward(hole, j, c.at) && !crosses(ring, c, rightmost) &&
					!slices.ContainsFunc(holes[n:], func(other []corner) bool { return crosses(other, c, rightmost) }) {
					from, to, nearest = j, i, distance
				}
			}
		}
		ring = slices.Concat(ring[:to+1], hole[from:], hole[:from+1], ring[to:])
	}
	return ring
}

// opensToward reports whether the way from a corner to a point begins inside the polygon.
func opensToward(ring []corner, i int, p geom.Vec2) bool {
	a, b, c := around(ring, i)
	slack := hair * p.Sub(b.at).Len()
	left, right := turn(a.at, b.at, p) > slack, turn(b.at, c.at, p) > slack
	if turn(a.at, b.at, c.at) > 0 {
		return left && right
	}
	return left || right
}

// crosses reports whether the segment between two corners meets a side of a ring that has neither.
func crosses(ring []corner, a, b corner) bool {
	slack := hair * a.at.Sub(b.at).Len()
	for i := range ring {
		_, c, d := around(ring, i)
		if c.vertex == a.vertex || c.vertex == b.vertex {
			continue
		}
		first, second := turn(a.at, b.at, c.at), turn(a.at, b.at, d.at)
		if math.Abs(first) <= slack && c.at.Sub(a.at).Dot(c.at.Sub(b.at)) < 0 {
			return true
		}
		if d.vertex != a.vertex && d.vertex != b.vertex && first*second < 0 && turn(c.at, d.at, a.at)*turn(c.at, d.at, b.at) < 0 {
			return true
		}
	}
	return false
}
