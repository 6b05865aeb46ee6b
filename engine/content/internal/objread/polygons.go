package objread

import (
	"errors"
	"math"

	"plinth/engine/geom"
)

// A concave polygon costs the square of its corners or more, so a file is allowed only so many steps.
const (
	baseSteps    = 300_000_000
	stepsPerByte = 50
)

// triangulate cuts every polygon of n corners into n - 2 triangles that face as it does.
func (g *geometry) triangulate(fileBytes int) error {
	c := clipper{steps: baseSteps + stepsPerByte*int64(fileBytes)}
	var points []geom.Vec3
	for _, s := range g.surfaces {
		first := int32(0)
		for _, p := range s.polygons {
			if p.count == 3 {
				s.triangles = append(s.triangles, first, first+1, first+2)
			} else {
				points = g.points(points[:0], s.corners[first:first+p.count])
				s.triangles = c.clip(s.triangles, points, first)
			}
			first += p.count
			if c.steps < 0 {
				return errors.New("the concave faces have too many corners; export the model as triangles")
			}
		}
	}
	return nil
}

func (g *geometry) points(to []geom.Vec3, corners []corner) []geom.Vec3 {
	for _, c := range corners {
		to = append(to, geom.Wide(g.positions[c[ofPosition]-1]))
	}
	return to
}

// polygonNormal is of unit length, or zero if there is no area.
func polygonNormal(points []geom.Vec3) geom.Vec3 {
	var sum geom.Vec3
	for i := 2; i < len(points); i++ {
		sum = sum.Add(points[i-1].Sub(points[0]).Cross(points[i].Sub(points[0])))
	}
	return geom.Unit(sum)
}

// clipper cuts ears off a polygon that it has laid flat, counter-clockwise.
type clipper struct {
	ring   []ringCorner
	reflex []int32 // the corners that are not convex, as only those can lie in an ear
	steps  int64   // that are left
}

type ringCorner struct {
	at            geom.Vec2
	before, after int32
	gone          bool
}

func turn(a, b, c geom.Vec2) float64 { return (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0]) }

func (c *clipper) turn(i int32) float64 {
	r := &c.ring[i]
	return turn(c.ring[r.before].at, r.at, c.ring[r.after].at)
}

// project drops an axis, which unlike a rotation keeps corners in line that were so.
func (c *clipper) project(points []geom.Vec3) {
	normal, drop, n := polygonNormal(points), 0, int32(len(points))
	for axis := range normal {
		if math.Abs(normal[axis]) > math.Abs(normal[drop]) {
			drop = axis
		}
	}
	u, v := (drop+1)%3, (drop+2)%3
	if normal[drop] < 0 {
		u, v = v, u
	}
	c.ring, c.reflex = c.ring[:0], c.reflex[:0]
	for i := range n {
		c.ring = append(c.ring, ringCorner{at: geom.Vec2{points[i][u], points[i][v]}, before: (i + n - 1) % n, after: (i + 1) % n})
	}
	for i := range n {
		if c.turn(i) <= 0 {
			c.reflex = append(c.reflex, i)
		}
	}
}

// clip appends the triangles, whose corners count from first. A convex polygon becomes a fan.
func (c *clipper) clip(to []int32, points []geom.Vec3, first int32) []int32 {
	c.project(points)
	i, misses := int32(1), 0
	for left := len(points); left >= 3 && c.steps >= 0; i = c.ring[i].after {
		// With no ear, what is left is flat or crosses itself: a corner without area goes next, or else any.
		c.steps--
		if left > 3 && !c.isEar(i) && (misses < left || misses < 2*left && c.turn(i) != 0) {
			misses++
			continue
		}
		r := &c.ring[i]
		to = append(to, first+r.before, first+i, first+r.after)
		r.gone, c.ring[r.before].after, c.ring[r.after].before = true, r.after, r.before
		left, misses = left-1, 0
	}
	return to
}

func (c *clipper) isEar(i int32) bool {
	if c.turn(i) <= 0 {
		return false
	}
	a, b, d := c.ring[c.ring[i].before].at, c.ring[i].at, c.ring[c.ring[i].after].at
	for _, dent := range c.reflex {
		c.steps--
		r := &c.ring[dent]
		if r.gone || turn(d, a, r.at) < 0 || turn(a, b, r.at) < 0 || turn(b, d, r.at) < 0 {
			continue
		}
		if r.at != a && r.at != b && r.at != d {
			return false
		}
		// The cut that leads to a hole passes its ends twice, and the outline may go on from there into the ear.
		for _, next := range [2]int32{r.before, r.after} {
			if p := c.ring[next].at; r.at == b && turn(a, b, p) > 0 && turn(b, d, p) > 0 {
				return false
			}
		}
	}
	return true
}
