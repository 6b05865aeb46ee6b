package geom

import "math"

// Affine maps one space into another: the images of the three axes, and of the origin.
type Affine struct {
	Axes   [3]Vec3
	Origin Vec3
}

// Identity returns the map that changes nothing.
func Identity() Affine { return Affine{Axes: [3]Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}} }

// Vector maps a direction.
func (m *Affine) Vector(v Vec3) Vec3 {
	a, x, y, z := &m.Axes, v[0], v[1], v[2]
	return Vec3{
		a[0][0]*x + a[1][0]*y + a[2][0]*z,
		a[0][1]*x + a[1][1]*y + a[2][1]*z,
		a[0][2]*x + a[1][2]*y + a[2][2]*z,
	}
}

// Point maps a position.
func (m *Affine) Point(p Vec3) Vec3 {
	a, x, y, z := &m.Axes, p[0], p[1], p[2]
	return Vec3{
		a[0][0]*x + a[1][0]*y + a[2][0]*z + m.Origin[0],
		a[0][1]*x + a[1][1]*y + a[2][1]*z + m.Origin[1],
		a[0][2]*x + a[1][2]*y + a[2][2]*z + m.Origin[2],
	}
}

// Mul returns the map that applies n and then m.
func (m *Affine) Mul(n *Affine) (out Affine) {
	a := &m.Axes
	for i := range 3 {
		x, y, z := a[0][i], a[1][i], a[2][i]
		out.Axes[0][i] = x*n.Axes[0][0] + y*n.Axes[0][1] + z*n.Axes[0][2]
		out.Axes[1][i] = x*n.Axes[1][0] + y*n.Axes[1][1] + z*n.Axes[1][2]
		out.Axes[2][i] = x*n.Axes[2][0] + y*n.Axes[2][1] + z*n.Axes[2][2]
		out.Origin[i] = x*n.Origin[0] + y*n.Origin[1] + z*n.Origin[2] + m.Origin[i]
	}
	return out
}

// Det is the factor by which m scales volumes; it is negative if m mirrors.
func (m *Affine) Det() float64 {
	a := &m.Axes
	return a[0][0]*(a[1][1]*a[2][2]-a[1][2]*a[2][1]) +
		a[0][1]*(a[1][2]*a[2][0]-a[1][0]*a[2][2]) +
		a[0][2]*(a[1][0]*a[2][1]-a[1][1]*a[2][0])
}

// Inverse reports false if m flattens space.
func (m *Affine) Inverse() (Affine, bool) {
	a, det := &m.Axes, m.Det()
	if !(math.Abs(det) > 1e-14*a[0].Len()*a[1].Len()*a[2].Len()) {
		return Identity(), false
	}
	var out Affine
	for i := range 3 {
		row := a[(i+1)%3].Cross(a[(i+2)%3])
		for j := range 3 {
			out.Axes[j][i] = row[j] / det
		}
	}
	out.Origin = out.Vector(m.Origin).Mul(-1)
	return out, true
}

// Transposed returns the inverse of an orthonormal m, without its origin.
func (m *Affine) Transposed() (out Affine) {
	for i := range 3 {
		for j := range 3 {
			out.Axes[i][j] = m.Axes[j][i]
		}
	}
	return out
}

// Within reports whether every element is a number no larger than limit.
func (m *Affine) Within(limit float64) bool {
	sum := 0.0
	for i := range 3 {
		sum += math.Abs(m.Axes[0][i]) + math.Abs(m.Axes[1][i]) + math.Abs(m.Axes[2][i]) + math.Abs(m.Origin[i])
	}
	return sum <= limit
}

// Orthonormal returns m without its scale and shear. It still mirrors if m
// does, and axes that m flattens are made up from the others.
func (m *Affine) Orthonormal() Affine {
	out := Affine{Origin: m.Origin}
	var found, missing []int
	for i, axis := range m.Axes {
		axis = Unit(axis)
		for _, j := range found {
			axis = axis.Sub(out.Axes[j].Mul(axis.Dot(out.Axes[j])))
		}
		if axis.Len() > 1e-9 {
			out.Axes[i], found = Unit(axis), append(found, i)
		} else {
			missing = append(missing, i)
		}
	}
	switch len(found) {
	case 0:
		out.Axes = Identity().Axes
	case 1:
		i := found[0]
		out.Axes[(i+1)%3], out.Axes[(i+2)%3] = Perpendiculars(out.Axes[i])
	case 2:
		i := missing[0]
		out.Axes[i] = out.Axes[(i+1)%3].Cross(out.Axes[(i+2)%3])
	}
	return out
}

// Turn returns the rotation about an axis through the origin,
// counter-clockwise when the axis points at the viewer.
func Turn(axis Vec3, degrees float64) Affine {
	out := Identity()
	axis = Unit(axis)
	if axis == (Vec3{}) {
		return out
	}
	sin, cos := SinCos(degrees)
	for i, v := range out.Axes {
		out.Axes[i] = v.Mul(cos).Add(axis.Cross(v).Mul(sin)).Add(axis.Mul(axis[i] * (1 - cos)))
	}
	return out
}

// TurnBetween returns the shortest turn from one direction to another.
func TurnBetween(from, to Vec3) Affine {
	axis := from.Cross(to)
	if axis.Len() < 1e-6 {
		axis, _ = Perpendiculars(from)
		return Turn(axis, 90-math.Copysign(90, from.Dot(to)))
	}
	return Turn(Unit(axis), Atan2(axis.Len(), from.Dot(to)))
}
