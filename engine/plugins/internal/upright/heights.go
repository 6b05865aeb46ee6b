package upright

import (
	"math"

	"plinth/engine/geom"
	"plinth/engine/renderable"
)

// Lattice is points in rows, seen from above, each of which stands for a disc.
type Lattice struct {
	Corner          geom.Vec2
	Spacing, Radius float64
	Side            int
	Steepest        float64 // rise in a metre of a walkable face
	// Known, unless nil, says that a point has no use for any heights between two.
	Known func(point int, low, high float64, walkable bool) bool
}

// Heights visits each point whose disc a face comes into, with the least and the greatest height of that part of it.
func (l *Lattice) Heights(of *renderable.Face, visit func(point int, low, high float64, walkable bool)) {
	corner, spacing, side, radius := l.Corner, l.Spacing, l.Side, l.Radius
	f := newFace(of, l.Steepest)
	span := func(low, high, first float64) (int, int) {
		return int(max(math.Ceil((low-radius-first)/spacing), 0)), int(min(math.Floor((high+radius-first)/spacing), float64(side-1)))
	}
	firstZ, lastZ := span(f.bounds.Min[2], f.bounds.Max[2], corner[1])
	flat := f.bounds.Size()[1] < 1e-3
	for z := firstZ; z <= lastZ; z++ {
		left, right := f.bounds.Min[0], f.bounds.Max[0]
		if lastZ-firstZ > 3 {
			left, right = f.across(corner[1]+float64(z)*spacing, radius)
		}
		for x, lastX := span(left, right, corner[0]); x <= lastX; x++ {
			if l.Known != nil && l.Known(z*side+x, f.bounds.Min[1], f.bounds.Max[1], f.walkable) {
				continue
			}
			at, o := geom.Vec3{corner[0] + float64(x)*spacing, 0, corner[1] + float64(z)*spacing}, outline{n: 3}
			for i := range 3 {
				o.corners[i] = f.Corners[i].Sub(at)
			}
			low, high := o.rangeAlongEdges(radius)
			if high == f.bounds.Max[1] && low == f.bounds.Min[1] || flat && low <= high {
				visit(z*side+x, low, high, f.walkable)
				continue
			}
			uphill := geom.Vec2{}
			if steepness := f.rise.Len(); steepness > 0 {
				uphill = f.rise.Mul(radius / steepness)
			}
			for _, rim := range [2]geom.Vec2{uphill, uphill.Mul(-1)} {
				if o.covers(rim) {
					y := min(max(o.corners[0][1]+f.rise.Dot(rim.Sub(Planar(o.corners[0]))), f.bounds.Min[1]), f.bounds.Max[1])
					low, high = min(low, y), max(high, y)
				}
			}
			if low <= high {
				visit(z*side+x, low, high, f.walkable)
			}
		}
	}
}

// across returns the least and the greatest X of its part within some way of a Z.
func (f *face) across(z, within float64) (left, right float64) {
	o := outline{n: 3}
	copy(o.corners[:], f.Corners[:])
	o.cut(2, z-within, 1)
	o.cut(2, z+within, -1)
	left, right = f.bounds.Max[0], f.bounds.Min[0]
	for _, p := range o.corners[:o.n] {
		left, right = min(left, p[0]), max(right, p[0])
	}
	return left, right
}
