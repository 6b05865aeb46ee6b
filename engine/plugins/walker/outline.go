package walker

import (
	"math"

	"plinth/engine/geom"
)

// outline is the part of a face between two heights, relative to a body's feet.
type outline struct {
	corners [6]geom.Vec3
	n       int
}

func (f *face) between(feet geom.Vec3, low, high float64) outline {
	o := outline{n: 3}
	for i, corner := range f.Corners {
		o.corners[i] = corner.Sub(feet)
	}
	o.cut(low, 1)
	o.cut(high, -1)
	return o
}

// cut keeps what lies above a height for the side 1, and below it for -1.
func (o *outline) cut(height, side float64) {
	old := *o
	o.n = 0
	for i := range old.n {
		p, q := old.edge(i)
		a, b := side*(p[1]-height), side*(q[1]-height)
		if a >= 0 {
			o.add(p)
		}
		if a > 0 && b < 0 || a < 0 && b > 0 {
			crossing := p.Add(q.Sub(p).Mul(a / (a - b)))
			crossing[1] = height
			o.add(crossing)
		}
	}
}

func (o *outline) add(p geom.Vec3) { o.corners[o.n], o.n = p, o.n+1 }

func (o *outline) edge(i int) (from, to geom.Vec3) { return o.corners[i], o.corners[(i+1)%o.n] }

// covers reports whether the outline, seen from above, has an area that holds a point.
func (o *outline) covers(at geom.Vec2) bool {
	var left, right float64
	for i := range o.n {
		from, to := o.edge(i)
		p, q := planar(from).Sub(at), planar(to).Sub(at)
		if area := p[0]*q[1] - p[1]*q[0]; area > 0 {
			left += area
		} else {
			right -= area
		}
	}
	return left+right > 1e-9 && min(left, right) <= 1e-12*(left+right)
}

// nearest returns the point of an outline, seen from above, that is nearest to the feet. It must have a corner.
func (o *outline) nearest() (best geom.Vec2) {
	if o.covers(best) {
		return best
	}
	best = planar(o.corners[0])
	for i := range o.n {
		from, to := o.edge(i)
		p, span := planar(from), planar(to.Sub(from))
		if along := -p.Dot(span); along > 0 {
			p = p.Add(span.Mul(min(along/span.LenSqr(), 1)))
		}
		if p.LenSqr() < best.LenSqr() {
			best = p
		}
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
		return o.corners[0][1] + rise.Dot(uphill.Sub(planar(o.corners[0])))
	}
	top := math.Inf(-1)
	for i := range o.n {
		from, to := o.edge(i)
		p, span := planar(from), planar(to.Sub(from))
		middle := -p.Dot(span) / span.LenSqr()
		half := math.Sqrt((radius*radius - p.Add(span.Mul(middle)).LenSqr()) / span.LenSqr()) // NaN if the edge's line misses
		if first, last := max(middle-half, 0), min(middle+half, 1); first <= last {
			top = max(top, from[1]+first*(to[1]-from[1]), from[1]+last*(to[1]-from[1]))
		}
	}
	return top
}
