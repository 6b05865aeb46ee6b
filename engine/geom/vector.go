// Package geom is the maths that every other package shares: vectors, affine
// transforms, rays, boxes and views. It holds the safe forms of the mathgl
// calls that can return NaN. Space is right-handed with +Y up and -Z forward,
// lengths are metres and angles are degrees.
package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

type (
	// Vec2 is a point or direction in a plane, or a pixel.
	Vec2 = mgl64.Vec2
	// Vec3 is a point or direction in space.
	Vec3 = mgl64.Vec3
)

// Axis returns the unit vector along X, Y or Z for 0, 1 or 2.
func Axis(i int) (v Vec3) {
	v[i] = 1
	return v
}

// Unit returns v at length 1, or zero if v has no direction.
func Unit(v Vec3) Vec3 {
	length := v.Len()
	if !(length > 0) || math.IsInf(length, 0) {
		return Vec3{}
	}
	return Vec3{v[0] / length, v[1] / length, v[2] / length}
}

// Perpendiculars returns two unit vectors with u x v along n.
func Perpendiculars(n Vec3) (u, v Vec3) {
	n = Unit(n)
	other := Axis(1)
	if math.Abs(n[1]) > 0.9 {
		other = Axis(2)
	}
	u = Unit(other.Cross(n))
	return u, n.Cross(u)
}

// Wide converts a mesh or GPU vector.
func Wide(v [3]float32) Vec3 { return Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// Narrow converts a vector for a mesh or the GPU.
func Narrow(v Vec3) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }

// Round rounds a computed value to nine decimals, and never returns -0.
func Round(x float64) float64 {
	if math.Abs(x) >= 1e7 { // a float64 has no ninth decimal here
		return x
	}
	x = math.Round(x*1e9) / 1e9
	if x == 0 {
		return 0
	}
	return x
}

// RoundVec rounds each axis like [Round].
func RoundVec(v Vec3) Vec3 { return Vec3{Round(v[0]), Round(v[1]), Round(v[2])} }

// RoundChanged rounds a computed vector, but keeps each axis of old that the
// computation left where it was, so that typed values stay as typed.
func RoundChanged(old, computed Vec3) Vec3 {
	roundChanged(&old, &computed)
	return old
}

func roundChanged(v, computed *Vec3) {
	for i := range 3 {
		if x := computed[i]; !(math.Abs(x-v[i]) <= 1e-12) {
			v[i] = Round(x)
		}
	}
}

// Snap returns the multiple of step nearest to x; a step of 0 leaves x alone.
func Snap(x, step float64) float64 {
	if step <= 0 {
		return x
	}
	return math.Round(x/step) * step
}

// SinCos is exact at multiples of 90 degrees.
func SinCos(degrees float64) (sin, cos float64) {
	if math.Abs(degrees) >= 360 {
		degrees = math.Mod(degrees, 360)
	}
	switch degrees {
	case 0:
		return 0, 1
	case 90, -270:
		return 1, 0
	case 180, -180:
		return 0, -1
	case 270, -90:
		return -1, 0
	}
	return math.Sincos(mgl64.DegToRad(degrees))
}

// Atan2 is [math.Atan2] in degrees.
func Atan2(y, x float64) float64 { return mgl64.RadToDeg(math.Atan2(y, x)) }
