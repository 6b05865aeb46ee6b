package form

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"plinth/engine/geom"
)

const (
	// MaxCorners is the most that Box2D takes in one convex piece.
	MaxCorners = 8
	// MaxPoints is the most that a polygon may have.
	MaxPoints = 256

	weld     = 0.0025 // metres within which two points are one
	straight = 1e-6   // metres from the line of its neighbours within which a point is no corner
)

var errCrossing = errors.New("its polygon crosses or touches itself; move its points so that the outline goes round once")

// Polygon returns the form of points that go round either way.
func Polygon(points []geom.Vec2) (*Fixture, error) {
	switch {
	case len(points) < 3:
		return nil, fmt.Errorf("its polygon needs 3 points or more, and has %d", len(points))
	case len(points) > MaxPoints:
		return nil, fmt.Errorf("its polygon has %d points, and may have %d; share them among several bodies", len(points), MaxPoints)
	case slices.ContainsFunc(points, func(p geom.Vec2) bool { return !within(p) }):
		return nil, errLarge
	case !slices.ContainsFunc(points, func(p geom.Vec2) bool { return p.Sub(points[0]).Len() >= Smallest }):
		return nil, errSmall
	}
	outline := corners(points)
	if len(outline) < 3 {
		return nil, errors.New("the points of its polygon lie in one line; move one aside")
	} else if crosses(outline) {
		return nil, errCrossing
	}
	area, _, _ := Measure(outline)
	if area < 0 {
		slices.Reverse(outline)
	}
	perimeter := 0.0
	for i, p := range outline {
		perimeter += p.Sub(outline[(i+1)%len(outline)]).Len()
	}
	if math.Abs(area) < perimeter*Smallest/5 {
		return nil, errors.New("its polygon is too thin; make it at least 1 cm thick")
	}
	pieces := split(outline)
	if pieces == nil {
		return nil, errCrossing
	}
	return &Fixture{Outline: outline, Convex: pieces}, nil
}

// corners leaves out the points that are repeated or lie on a straight side.
func corners(points []geom.Vec2) []geom.Vec2 {
	points = slices.Clone(points)
	for i, kept := 0, 0; len(points) >= 3 && kept < len(points); i %= len(points) {
		a, b, c := around(points, i)
		if b.Sub(a).Len() < weld || math.Abs(orientation(a, b, c)) <= straight*c.Sub(a).Len() {
			points, kept = slices.Delete(points, i, i+1), 0
		} else {
			i, kept = i+1, kept+1
		}
	}
	return points
}

func around(points []geom.Vec2, i int) (before, at, after geom.Vec2) {
	return points[(i+len(points)-1)%len(points)], points[i], points[(i+1)%len(points)]
}

func crosses(outline []geom.Vec2) bool {
	n := len(outline)
	for i := range n {
		for j := i + 2; j < n && j-i < n-1; j++ {
			a, b, c, d := outline[i], outline[i+1], outline[j], outline[(j+1)%n]
			if orientation(a, b, c)*orientation(a, b, d) < 0 && orientation(c, d, a)*orientation(c, d, b) < 0 || on(a, c, d) || on(b, c, d) || on(c, a, b) || on(d, a, b) {
				return true
			}
		}
	}
	return false
}

func on(p, from, to geom.Vec2) bool {
	way := to.Sub(from)
	part := min(max(p.Sub(from).Dot(way)/way.Dot(way), 0), 1)
	return p.Sub(from.Add(way.Mul(part))).Len() <= straight
}

func convex(points []geom.Vec2) bool {
	for i := range points {
		if orientation(around(points, i)) <= 0 {
			return false
		}
	}
	return len(points) <= MaxCorners
}

// split cuts off ears, the shortest cut first, and joins each to its neighbours while they stay convex. It is nil if no ear is left.
func split(outline []geom.Vec2) (pieces [][]geom.Vec2) {
	if convex(outline) {
		return [][]geom.Vec2{outline}
	}
	for rest := slices.Clone(outline); len(rest) >= 3; {
		i := shortestEar(rest)
		if i < 0 {
			if area, _, _ := Measure(rest); math.Abs(area) > straight {
				return nil
			}
			break
		}
		a, b, c := around(rest, i)
		piece := []geom.Vec2{a, b, c}
		pieces = slices.DeleteFunc(pieces, func(other []geom.Vec2) bool {
			both := join(piece, other)
			if both != nil {
				piece = both
			}
			return both != nil
		})
		pieces, rest = append(pieces, piece), slices.Delete(rest, i, i+1)
	}
	return pieces
}

func shortestEar(points []geom.Vec2) int {
	best, shortest := -1, math.Inf(1)
	for i := range points {
		a, b, c := around(points, i)
		cut := c.Sub(a).Len()
		if cut < shortest && orientation(a, b, c) > straight*cut/1000 && !slices.ContainsFunc(points, func(p geom.Vec2) bool {
			return p != a && p != b && p != c && orientation(a, b, p) >= 0 && orientation(b, c, p) >= 0 && orientation(c, a, p) >= -straight*cut/1000
		}) {
			best, shortest = i, cut
		}
	}
	return best
}

// join returns nil unless two pieces share a side and are convex together.
func join(a, b []geom.Vec2) []geom.Vec2 {
	for i := range a {
		for j := range b {
			if a[i] == b[(j+1)%len(b)] && a[(i+1)%len(a)] == b[j] {
				if both := slices.Concat(slices.Concat(a[i+1:], a[:i+1])[1:], slices.Concat(b[j+1:], b[:j+1])[1:]); convex(both) {
					return both
				}
			}
		}
	}
	return nil
}

// Shadow returns what a box covers of the XY plane, about the origin of the space m that it lies in. That
// may be as little as a line or a point, so it suits only a sensor.
func Shadow(box geom.Box, m *geom.Affine) *Fixture {
	points := make([]geom.Vec2, 8)
	for i := range points {
		ends := [2]geom.Vec3{box.Min, box.Max}
		points[i] = m.Vector(geom.Vec3{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]}).Vec2()
		for axis, x := range points[i] {
			points[i][axis] = min(max(x, -2*Reach), 2*Reach)
		}
	}
	slices.SortFunc(points, func(a, b geom.Vec2) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	var hull []geom.Vec2
	for range 2 { // the lower half, and then the upper
		start := len(hull)
		for _, p := range points {
			for len(hull) >= start+2 && orientation(hull[len(hull)-2], hull[len(hull)-1], p) <= 0 {
				hull = hull[:len(hull)-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:len(hull)-1]
		slices.Reverse(points)
	}
	hull = hull[:min(len(hull), MaxCorners)]
	return &Fixture{Outline: hull, Convex: [][]geom.Vec2{hull}}
}
