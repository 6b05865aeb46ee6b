package upright

import (
	"cmp"
	"math"

	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// Footing is the face that a body stands on. The Slot of none is Root.
type Footing struct {
	Slot         scene.Slot
	posed, index int32 // as in [renderable.Face]
}

func (f Footing) before(other Footing) bool {
	return cmp.Or(cmp.Compare(f.Slot, other.Slot), cmp.Compare(f.posed, other.posed), cmp.Compare(f.index, other.index)) < 0
}

// Carry takes a point along with it, from one share of a step to another, and returns how far that turns about the world's +Y.
func (f Footing) Carry(w *world.World, p geom.Vec3, from, to float64) (geom.Vec3, float64) {
	if f.Slot == scene.Root || w.Scene.At(f.Slot) == nil {
		return p, 0
	}
	before, after := w.Between(f.Slot, from), w.Between(f.Slot, to)
	if now, next, posed := renderable.Of(w).Poses.Corners(&renderable.Face{Slot: f.Slot, Posed: f.posed, Index: f.index}); posed {
		before, after = frameOf(&before, mix(now, next, from)), frameOf(&after, mix(now, next, to))
	}
	return Carry(&before, &after, p)
}

func mix(from, to [3]geom.Vec3, share float64) [3]geom.Vec3 {
	for i := range from {
		from[i] = from[i].Add(to[i].Sub(from[i]).Mul(share))
	}
	return from
}

// frameOf returns a space that goes with a triangle, whose corners m maps into the world.
func frameOf(m *geom.Affine, corners [3]geom.Vec3) geom.Affine {
	u, v := m.Vector(corners[1].Sub(corners[0])), m.Vector(corners[2].Sub(corners[0]))
	return geom.Affine{Axes: [3]geom.Vec3{u, v, geom.Unit(u.Cross(v))}, Origin: m.Point(corners[0])}
}

// Carry takes a point along with a space that moves, and returns how far that turns about the world's +Y.
func Carry(from, to *geom.Affine, p geom.Vec3) (geom.Vec3, float64) {
	if *from == *to {
		return p, 0
	}
	inverse, solid := from.Inverse()
	if !solid {
		return p.Add(to.Origin.Sub(from.Origin)), 0
	}
	motion := to.Mul(&inverse)
	x, z := motion.Axes[0], motion.Axes[2]
	return motion.Point(p), geom.Atan2(z[0]-x[2], x[0]+z[2])
}

// Heading returns the turn about the world's +Y at which m faces, in degrees.
func Heading(m *geom.Affine) float64 {
	if z := geom.Unit(m.Axes[2]); Planar(z).Len() > 1e-6 {
		return geom.Atan2(z[0], z[2])
	}
	return geom.Atan2(-m.Axes[0][2], m.Axes[0][0])
}

// Spin is 1 if a turn about the +Y of m is counter-clockwise from above, and otherwise -1.
func Spin(m *geom.Affine) float64 { return math.Copysign(1, m.Axes[2].Cross(m.Axes[0])[1]) }
