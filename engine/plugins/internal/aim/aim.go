// Package aim turns entities to face a direction.
package aim

import (
	"math"

	"plinth/engine/geom"
	"plinth/engine/scene"
)

// Along turns t so that its -Z lies along a direction in the world, without roll. Inverse
// maps the world into the space of t's parent. No direction changes nothing.
func Along(t *scene.Transform, inverse *geom.Affine, direction geom.Vec3) {
	if !(direction.Len() > 1e-9) {
		return
	}
	z := geom.Unit(inverse.Vector(direction)).Mul(-math.Copysign(1, t.Scale[2]))
	x := geom.Unit(inverse.Axes[1]).Cross(z)
	if x.Len() < 1e-9 { // straight up or down, where any heading will do
		old := geom.Euler(t.Rotation)
		x = old.Axes[0].Sub(z.Mul(z.Dot(old.Axes[0])))
		if x.Len() < 1e-9 {
			x = old.Axes[2]
		}
	}
	x = geom.Unit(x)
	turn := geom.Affine{Axes: [3]geom.Vec3{x, z.Cross(x), z}}
	for i, angle := range turn.Angles(t.Rotation) {
		if math.Abs(angle-t.Rotation[i]) > 1e-10 {
			t.Rotation[i] = Wrap(angle)
		}
	}
}

// Wrap takes whole turns off an angle that has grown large, long before it would lose precision.
func Wrap(degrees float64) float64 {
	if math.Abs(degrees) > 3600 {
		return math.Mod(degrees, 360)
	}
	return degrees
}
