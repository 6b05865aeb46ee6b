package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Quat is a rotation as in glTF: x, y, z and w.
type Quat = mgl64.Vec4

// Placement is a [Transform] with a quaternion, which unlike Euler angles can be blended.
type Placement struct {
	Position Vec3
	Rotation Quat // of any length; zero does not turn
	Scale    Vec3
}

// Matrix returns p as an affine map.
func (p *Placement) Matrix() Affine {
	x, y, z, w := p.Rotation.Elem()
	s := 2 / (x*x + y*y + z*z + w*w)
	if math.IsInf(s, 0) {
		s = 0
	}
	a, b, c := p.Scale.Elem()
	return Affine{Origin: p.Position, Axes: [3]Vec3{
		{a * (1 - s*(y*y+z*z)), a * s * (x*y + z*w), a * s * (x*z - y*w)},
		{b * s * (x*y - z*w), b * (1 - s*(x*x+z*z)), b * s * (y*z + x*w)},
		{c * s * (x*z + y*w), c * s * (y*z - x*w), c * (1 - s*(x*x+y*y))},
	}}
}

// Placement is [Affine.Decompose] with a quaternion.
func (m *Affine) Placement() (p Placement, exact bool) {
	t, exact := m.Decompose(Vec3{})
	turn := Euler(t.Rotation)
	return Placement{t.Position, turn.Quat(), t.Scale}, exact
}

// Quat returns the unit quaternion of a rotation.
func (m *Affine) Quat() Quat {
	a := &m.Axes
	xy, xz, yz := a[0][1]+a[1][0], a[0][2]+a[2][0], a[1][2]+a[2][1]
	xw, yw, zw := a[1][2]-a[2][1], a[2][0]-a[0][2], a[0][1]-a[1][0]
	// Each row is the quaternion times four times one of its parts. The largest part loses the least.
	rows := [4]Quat{
		{1 + a[0][0] - a[1][1] - a[2][2], xy, xz, xw}, {xy, 1 - a[0][0] + a[1][1] - a[2][2], yz, yw},
		{xz, yz, 1 - a[0][0] - a[1][1] + a[2][2], zw}, {xw, yw, zw, 1 + a[0][0] + a[1][1] + a[2][2]},
	}
	best := 3
	for i := range 3 {
		if rows[i][i] > rows[best][best] {
			best = i
		}
	}
	return UnitQuat(rows[best])
}

// UnitQuat gives a quaternion the length 1. One without a length does not turn.
func UnitQuat(q Quat) Quat {
	if length := q.Len(); length > 1e-12 && !math.IsInf(length, 0) {
		return q.Mul(1 / length)
	}
	return Quat{0, 0, 0, 1}
}

// MulQuat returns the rotation that applies b and then a.
func MulQuat(a, b Quat) Quat {
	q := mgl64.Quat{W: a[3], V: a.Vec3()}.Mul(mgl64.Quat{W: b[3], V: b.Vec3()})
	return q.V.Vec4(q.W)
}

// Slerp turns from a toward b at an even rate, the short way.
func Slerp(a, b Quat, part float64) Quat {
	a, b = UnitQuat(a), UnitQuat(b)
	cos := a.Dot(b)
	if cos < 0 {
		b, cos = b.Mul(-1), -cos
	}
	from, to := 1-part, part
	if cos < 0.9999 {
		angle := math.Acos(cos)
		from, to = math.Sin(from*angle), math.Sin(to*angle)
	}
	return UnitQuat(a.Mul(from).Add(b.Mul(to)))
}
