package walker

import (
	"math"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// footing is the entity that a Walker stands on, and where that was when the Walker last moved.
type footing struct {
	slot   scene.Slot // Root for none
	matrix geom.Affine
}

// catchUp returns where feet are, and how far they have turned, if their footing has moved
// since: by an edit, or by a later plugin. It is false if it has not.
func (f *footing) catchUp(w *world.World, feet geom.Vec3) (geom.Vec3, float64, bool) {
	if f.slot == scene.Root || w.Scene.At(f.slot) == nil || *w.Matrix(f.slot) == f.matrix {
		return feet, 0, false
	}
	feet, turn := carry(&f.matrix, w.Matrix(f.slot), feet)
	return feet, turn, true
}

// carry takes a point along with a space that moves, and returns how far that turns about the world's +Y.
func carry(from, to *geom.Affine, p geom.Vec3) (geom.Vec3, float64) {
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

// spinOf is 1 if a turn about the +Y of m is counter-clockwise from above, and otherwise -1.
func spinOf(m *geom.Affine) float64 { return math.Copysign(1, m.Axes[2].Cross(m.Axes[0])[1]) }
