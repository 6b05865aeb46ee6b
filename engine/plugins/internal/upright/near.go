package upright

import (
	"math"

	"plinth/engine/geom"
	"plinth/engine/renderable"
)

// Surroundings is what a body moves among.
type Surroundings interface {
	// AppendFaces appends those whose bounds touch a box, in any order.
	AppendFaces(to []renderable.Face, within geom.Box) []renderable.Face
}

type face struct {
	*renderable.Face
	bounds   geom.Box
	rise     geom.Vec2 // of a walkable face, for each metre along X and Z
	walkable bool
	passable bool // the body is caught in it, and may walk out
}

// near is the faces round a body.
type near struct {
	around Surroundings
	core   Rectangle
	wide   geom.Vec2         // its extent
	found  []renderable.Face `checkpoint:"-"`
	faces  []face            `checkpoint:"-"`
	within geom.Box          // all that touch this are in faces
}

// gather finds the faces in a box. Those that rise by at most steepest in a metre are walkable.
func (n *near) gather(within geom.Box, steepest float64) {
	n.found, n.faces, n.within = n.around.AppendFaces(n.found[:0], within), n.faces[:0], within
	for i := range n.found {
		n.faces = append(n.faces, newFace(&n.found[i], steepest))
	}
}

func newFace(of *renderable.Face, steepest float64) face {
	f, c := face{Face: of}, &of.Corners
	for axis := range 3 {
		low, high := c[0][axis], c[1][axis]
		if low > high {
			low, high = high, low
		}
		if third := c[2][axis]; third < low {
			low = third
		} else if third > high {
			high = third
		}
		f.bounds.Min[axis], f.bounds.Max[axis] = low, high
	}
	if normal := c[1].Sub(c[0]).Cross(c[2].Sub(c[0])); normal[1] != 0 {
		f.rise = Planar(normal).Mul(-1 / normal[1])
		f.walkable = f.rise.Len() <= steepest
	}
	return f
}

// beside reports whether a face's bounds keep it out of a body, whose heights are from feet.
func (n *near) beside(f *face, feet geom.Vec3, radius, low, high float64) bool {
	b := &f.bounds
	if b.Max[1] < feet[1]+low || b.Min[1] > feet[1]+high {
		return true
	}
	x, z := gap(b.Min[0]-n.wide[0], b.Max[0]+n.wide[0], feet[0]), gap(b.Min[2]-n.wide[1], b.Max[2]+n.wide[1], feet[2])
	return x*x+z*z > radius*radius
}

// gap returns how far a number lies outside a range.
func gap(low, high, x float64) float64 {
	switch {
	case x < low:
		return low - x
	case x > high:
		return x - high
	}
	return 0
}

// floor is something to stand on.
type floor struct {
	rise float64 // from the feet
	Footing
}

// highest returns the highest walkable point within a radius of the core, whatever the order of the faces.
func (n *near) highest(feet geom.Vec3, radius, low, high float64) floor {
	best := floor{rise: math.Inf(-1)}
	for i := range n.faces {
		f := &n.faces[i]
		if !f.walkable || n.beside(f, feet, radius, max(low, best.rise-slack), high) {
			continue
		}
		o, on := f.between(feet, low, high), Footing{f.Slot, f.Posed, f.Index}
		var rise float64
		if n.core.Half == (geom.Vec2{}) {
			rise = o.highest(f.rise, radius)
		} else {
			rise = n.core.highest(o, radius)
		}
		if rise > best.rise || rise == best.rise && on.before(best.Footing) {
			best = floor{rise, on}
		}
	}
	return best
}

// nearest returns the level way from a body's core to a face; false if that is not less than the radius.
func (n *near) nearest(f *face, feet geom.Vec3, radius, low, high float64) (way geom.Vec2, ok bool) {
	if n.beside(f, feet, radius, low, high) {
		return way, false
	}
	o := f.between(feet, low, high)
	switch {
	case o.n == 0:
		return way, false
	case n.core.Half == (geom.Vec2{}):
		way = o.nearest(way)
	default:
		way = n.core.nearest(o)
	}
	return way, way.Len() < radius
}

// Planar returns a point as it is seen from above.
func Planar(p geom.Vec3) geom.Vec2 { return geom.Vec2{p[0], p[2]} }
