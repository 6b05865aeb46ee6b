package upright

import (
	"math"

	"plinth/engine/geom"
)

// Rectangle is a box seen from above, about a body's feet.
type Rectangle struct {
	Half   geom.Vec2
	Across geom.Vec2 // the unit direction of its first side
}

// extent is half its size along the world's X and Z.
func (r *Rectangle) extent() geom.Vec2 {
	c, s := math.Abs(r.Across[0]), math.Abs(r.Across[1])
	return geom.Vec2{c*r.Half[0] + s*r.Half[1], s*r.Half[0] + c*r.Half[1]}
}

// align turns an outline so that the rectangle's sides lie along X and Z.
func (r *Rectangle) align(o *outline) {
	for i, p := range o.corners[:o.n] {
		o.corners[i] = geom.Vec3{p[0]*r.Across[0] + p[2]*r.Across[1], p[1], p[2]*r.Across[0] - p[0]*r.Across[1]}
	}
}

// clip keeps the part of an aligned outline that lies within a margin of it.
func (r *Rectangle) clip(o outline, margin float64) outline {
	for i, half := range r.Half {
		o.cut(2*i, -half-margin, 1)
		o.cut(2*i, half+margin, -1)
	}
	return o
}

// highest returns the greatest height of an outline within a margin of it, or -Inf.
func (r *Rectangle) highest(o outline, margin float64) float64 {
	r.align(&o)
	inside, top := r.clip(o, margin), math.Inf(-1)
	for _, p := range inside.corners[:inside.n] {
		top = max(top, p[1])
	}
	return top
}

// nearest returns the shortest way from it to an outline.
func (r *Rectangle) nearest(o outline) geom.Vec2 {
	r.align(&o)
	if r.clip(o, 0).n > 0 {
		return geom.Vec2{}
	}
	best := geom.Vec2{math.Inf(1)}
	try := func(way geom.Vec2) {
		if way.LenSqr() < best.LenSqr() {
			best = way
		}
	}
	x, z := r.Half[0], r.Half[1]
	for _, p := range o.corners[:o.n] {
		try(geom.Vec2{p[0] - min(max(p[0], -x), x), p[2] - min(max(p[2], -z), z)})
	}
	for _, corner := range [4]geom.Vec2{{x, z}, {-x, z}, {x, -z}, {-x, -z}} {
		try(o.nearest(corner))
	}
	return geom.Vec2{best[0]*r.Across[0] - best[1]*r.Across[1], best[0]*r.Across[1] + best[1]*r.Across[0]}
}
