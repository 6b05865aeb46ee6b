package geom

import "math"

// Ray is a half line. Distances along it are in lengths of Dir.
type Ray struct{ Origin, Dir Vec3 }

// At returns the point at distance t.
func (r Ray) At(t float64) Vec3 { return r.Origin.Add(r.Dir.Mul(t)) }

// Plane returns where r meets a plane; false if it runs along it or away from it.
func (r Ray) Plane(point, normal Vec3) (float64, bool) {
	along := r.Dir.Dot(normal)
	if math.Abs(along) < 1e-9 {
		return 0, false
	}
	t := point.Sub(r.Origin).Dot(normal) / along
	return t, t >= 0
}

// Crossing is where a ray meets a triangle a, b, c: at distance T, in the
// point a + U*(b-a) + V*(c-a). Front says that the corners run counter-clockwise from there.
type Crossing struct {
	T, U, V float64
	Front   bool
}

// Triangle returns where r meets a triangle. Edges count as inside, so a ray
// cannot slip between neighbours.
func (r Ray) Triangle(a, b, c Vec3) (Crossing, bool) {
	const edge = 1e-9
	ab, ac := b.Sub(a), c.Sub(a)
	p := r.Dir.Cross(ac)
	det := ab.Dot(p)
	if det*det <= 1e-24*ab.LenSqr()*ac.LenSqr()*r.Dir.LenSqr() {
		return Crossing{}, false
	}
	from := r.Origin.Sub(a)
	q := from.Cross(ab)
	x := Crossing{T: ac.Dot(q) / det, U: from.Dot(p) / det, V: r.Dir.Dot(q) / det, Front: det > 0}
	return x, x.T >= 0 && x.U >= -edge && x.V >= -edge && x.U+x.V <= 1+edge
}
