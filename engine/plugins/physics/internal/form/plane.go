// Package form is the geometry of 2D bodies: it lays an entity's space into the
// XY plane, and makes shapes that Box2D can take or says why there are none.
package form

import (
	"math"

	"plinth/engine/geom"
)

// Reach is how far from the world's origin a body may be, and how far a shape from its body, in metres.
const Reach = 1e6

// Pose is a place and a turn in the XY plane.
type Pose struct {
	At    geom.Vec2
	Angle float64 // radians, counter-clockwise
}

// Point maps a point of a body into the world.
func (p Pose) Point(v geom.Vec2) geom.Vec2 {
	sin, cos := math.Sincos(p.Angle)
	return geom.Vec2{p.At[0] + cos*v[0] - sin*v[1], p.At[1] + sin*v[0] + cos*v[1]}
}

// Local is the inverse of Point.
func (p Pose) Local(v geom.Vec2) geom.Vec2 { return Pose{Angle: -p.Angle}.Point(v.Sub(p.At)) }

// Valid reports whether it is made of numbers, and within Reach.
func (p Pose) Valid() bool { return within(p.At) && math.Abs(p.Angle) < math.Inf(1) }

func within(v geom.Vec2) bool { return math.Abs(v[0]) <= Reach && math.Abs(v[1]) <= Reach }

// Stretch is what is left of an entity's matrix without its Pose. A negative Y mirrors.
type Stretch struct{ X, Shear, Y float64 }

// Point maps a point of the entity's space into its body's.
func (s Stretch) Point(v geom.Vec2) geom.Vec2 { return geom.Vec2{s.X*v[0] + s.Shear*v[1], s.Y * v[1]} }

// Largest returns the length of the longer axis.
func (s Stretch) Largest() float64 { return max(s.X, math.Hypot(s.Shear, s.Y)) }

// Like reports whether two differ by no more than rounding.
func (s Stretch) Like(o Stretch) bool {
	return math.Abs(s.X-o.X)+math.Abs(s.Shear-o.Shear)+math.Abs(s.Y-o.Y) <= 1e-9*s.Largest()
}

// Flatten lays a space into the XY plane. One that is tilted out of it keeps its lengths, and is not foreshortened.
func Flatten(m *geom.Affine) (Pose, Stretch) {
	const level = 1e-6
	x, y := m.Axes[0].Vec2(), m.Axes[1].Vec2()
	width, height := m.Axes[0].Len(), m.Axes[1].Len()
	pose := Pose{At: m.Origin.Vec2()}
	if x.Len() > level*width {
		pose.Angle = math.Atan2(x[1], x[0])
	} else if y.Len() > level*height {
		pose.Angle = math.Atan2(-y[0], y[1])
	}
	y = Pose{Angle: -pose.Angle}.Point(y)
	if math.Abs(m.Axes[0][2]) <= level*width && math.Abs(m.Axes[1][2]) <= level*height {
		return pose, Stretch{width, y[0], y[1]}
	} else if y[1] < -level*height {
		height = -height
	}
	return pose, Stretch{width, 0, height}
}

// Turn returns the shorter way from one angle to another.
func Turn(from, to float64) float64 { return math.Remainder(to-from, 2*math.Pi) }

func cross(a, b geom.Vec2) float64 { return a[0]*b[1] - a[1]*b[0] }

// orientation is positive where the way through three points turns left.
func orientation(a, b, c geom.Vec2) float64 { return cross(b.Sub(a), c.Sub(b)) }
