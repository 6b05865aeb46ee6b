package upright

import (
	"math"
	"slices"

	"plinth/engine/geom"
)

// outline is the part of a face between two heights, relative to a body's feet.
type outline struct {
	corners [9]geom.Vec3
	n       int
}

func (f *face) between(feet geom.Vec3, low, high float64) outline {
	o := outline{n: 3}
	for i, corner := range f.Corners {
		o.corners[i] = corner.Sub(feet)
	}
	o.cut(1, low, 1)
	o.cut(1, high, -1)
	return o
}

// cut keeps what lies above a place on an axis for the side 1, and below it for -1.
func (o *outline) cut(axis int, at, side float64) {
	if !slices.ContainsFunc(o.corners[:o.n], func(p geom.Vec3) bool { return side*(p[axis]-at) < 0 }) {
		return
	}
	old := *o
	o.n = 0
	for i := range old.n {
		p, q := old.edge(i)
		a, b := side*(p[axis]-at), side*(q[axis]-at)
		if a >= 0 {
			o.add(p)
		}
		if a > 0 && b < 0 || a < 0 && b > 0 {
			crossing := p.Add(q.Sub(p).Mul(a / (a - b)))
			crossing[axis] = at
			o.add(crossing)
		}
	}
}

func (o *outline) add(p geom.Vec3) { o.corners[o.n], o.n = p, o.n+1 }

func (o *outline) edge(i int) (from, to geom.Vec3) { return o.corners[i], o.corners[(i+1)%o.n] }

// covers reports whether the outline, seen from above, has an area that holds a point.
func (o *outline) covers(at geom.Vec2) bool {
	if o.n < 3 {
		return false
	}
	var left, right float64
	x, z := o.corners[o.n-1][0]-at[0], o.corners[o.n-1][2]-at[1]
	for i := range o.n {
		nextX, nextZ := o.corners[i][0]-at[0], o.corners[i][2]-at[1]
		if area := x*nextZ - z*nextX; area > 0 {
			left += area
		} else {
			right -= area
		}
		x, z = nextX, nextZ
	}
	return left+right > 1e-9 && (left <= 1e-12*(left+right) || right <= 1e-12*(left+right))
}

// nearest returns the way from a point to the nearest of an outline, seen from above. It must have a corner.
func (o *outline) nearest(to geom.Vec2) (best geom.Vec2) {
	if o.covers(to) {
		return best
	}
	least, x, z := math.Inf(1), o.corners[o.n-1][0]-to[0], o.corners[o.n-1][2]-to[1]
	for i := range o.n {
		nextX, nextZ := o.corners[i][0]-to[0], o.corners[i][2]-to[1]
		alongX, alongZ := nextX-x, nextZ-z
		if along, length := -x*alongX-z*alongZ, alongX*alongX+alongZ*alongZ; along >= length {
			x, z = nextX, nextZ
		} else if along > 0 {
			x, z = x+alongX*along/length, z+alongZ*along/length
		}
		if x*x+z*z < least {
			least, best = x*x+z*z, geom.Vec2{x, z}
		}
		x, z = nextX, nextZ
	}
	return best
}

// highest returns the greatest height within a radius of the feet, or -Inf. Rise is the face's.
func (o *outline) highest(rise geom.Vec2, radius float64) float64 {
	var uphill geom.Vec2
	if steepness := rise.Len(); steepness > 0 {
		uphill = rise.Mul(radius / steepness)
	}
	if o.covers(uphill) {
		return o.corners[0][1] + rise.Dot(uphill.Sub(Planar(o.corners[0])))
	}
	_, top := o.rangeAlongEdges(radius)
	return top
}

// rangeAlongEdges returns the least and the greatest height of its edges within a radius of the feet, or +Inf and -Inf.
func (o *outline) rangeAlongEdges(radius float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for i := range o.n {
		from, to := o.edge(i)
		x, z, alongX, alongZ := from[0], from[2], to[0]-from[0], to[2]-from[2]
		length := alongX*alongX + alongZ*alongZ
		if length == 0 { // its ends are those of others too
			continue
		}
		middle := -(x*alongX + z*alongZ) / length
		x, z = x+alongX*middle, z+alongZ*middle
		inside := radius*radius - x*x - z*z
		if inside < 0 {
			continue
		}
		half := math.Sqrt(inside / length)
		if first, last := max(middle-half, 0), min(middle+half, 1); first <= last {
			a, b := from[1]+first*(to[1]-from[1]), from[1]+last*(to[1]-from[1])
			low, high = min(low, a, b), max(high, a, b)
		}
	}
	return low, high
}
