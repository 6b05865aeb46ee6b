package geom

// NearestOn returns the point of a segment that is nearest to another.
func NearestOn(from, to, p Vec3) Vec3 {
	way := to.Sub(from)
	if way.LenSqr() == 0 {
		return from
	}
	return from.Add(way.Mul(min(max(p.Sub(from).Dot(way)/way.LenSqr(), 0), 1)))
}
