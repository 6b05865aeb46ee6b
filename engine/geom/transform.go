package geom

import "math"

// Transform scales, then rotates, then moves. Rotation is in Euler degrees,
// applied as Ry * Rx * Rz.
type Transform struct {
	Position, Rotation, Scale Vec3
}

// At returns the transform that only moves to p.
func At(p Vec3) Transform { return Transform{Position: p, Scale: Vec3{1, 1, 1}} }

// Matrix returns t as an affine map.
func (t *Transform) Matrix() Affine {
	m := Euler(t.Rotation)
	for i := range 3 {
		s := t.Scale[i]
		m.Axes[i][0] *= s
		m.Axes[i][1] *= s
		m.Axes[i][2] *= s
	}
	m.Origin = t.Position
	return m
}

// Euler returns the rotation Ry * Rx * Rz.
func Euler(degrees Vec3) Affine {
	sx, cx := SinCos(degrees[0])
	sy, cy := SinCos(degrees[1])
	sz, cz := SinCos(degrees[2])
	return Affine{Axes: [3]Vec3{
		{cy*cz + sy*sx*sz, cx * sz, cy*sx*sz - sy*cz},
		{sy*sx*cz - cy*sz, cx * cz, sy*sz + cy*sx*cz},
		{sy * cx, -sx, cy * cx},
	}}
}

// Angles returns, of all the Euler angles of the rotation m, those nearest to near.
func (m *Affine) Angles(near Vec3) Vec3 {
	a := &m.Axes
	cx := math.Hypot(a[2][0], a[2][2])
	x := Atan2(-a[2][1], cx)
	if cx < 1e-8 { // Y and Z turn about the same line: Z keeps its value and Y takes the rest
		sign := math.Copysign(1, x)
		return nearTurns(Vec3{90 * sign, Atan2(-a[0][2], a[0][0]) + sign*near[2], near[2]}, near)
	}
	y, z := Atan2(a[2][0], a[2][2]), Atan2(a[0][1], a[1][1])
	first, second := nearTurns(Vec3{x, y, z}, near), nearTurns(Vec3{180 - x, y + 180, z + 180}, near)
	if second.Sub(near).LenSqr() < first.Sub(near).LenSqr()-1e-6 {
		return second
	}
	return first
}

// nearTurns adds whole turns to each angle; of two that are as near, it takes the larger.
func nearTurns(angles, near Vec3) Vec3 {
	for i := range angles {
		angles[i] += 360 * math.Floor((near[i]-angles[i])/360+0.5+1e-12)
	}
	return angles
}

// Decompose splits m into a transform whose angles are nearest to near. A
// mirror becomes one negative scale, on the axis that needs the least turning.
// It reports false if m has shear, which a Transform cannot hold.
func (m *Affine) Decompose(near Vec3) (t Transform, exact bool) {
	turn := m.Orthonormal()
	t.Position, exact = m.Origin, true
	for i, axis := range m.Axes {
		t.Scale[i] = axis.Len()
		if axis.Sub(turn.Axes[i].Mul(t.Scale[i])).Len() > 1e-6*t.Scale[i] {
			exact = false
		}
	}
	if turn.Det() < 0 {
		old, flip := Euler(near), 0
		for i := 1; i < 3; i++ {
			if turn.Axes[i].Dot(old.Axes[i]) < turn.Axes[flip].Dot(old.Axes[flip])-1e-9 {
				flip = i
			}
		}
		turn.Axes[flip], t.Scale[flip] = turn.Axes[flip].Mul(-1), -t.Scale[flip]
	}
	t.Rotation = turn.Angles(near)
	return t, exact
}

// SetRounded makes t a computed transform, rounded like [RoundChanged].
func (t *Transform) SetRounded(computed *Transform) {
	roundChanged(&t.Position, &computed.Position)
	roundChanged(&t.Rotation, &computed.Rotation)
	roundChanged(&t.Scale, &computed.Scale)
}
