package geom

// Plane bounds the half space in which Normal·p + Offset is not negative.
type Plane struct {
	Normal Vec3
	Offset float64
}

// Side is negative outside the half space.
func (p *Plane) Side(point Vec3) float64 { return p.Normal.Dot(point) + p.Offset }

// Frustum is the space inside six planes.
type Frustum [6]Plane

// Local returns f in the space that m maps from.
func (f *Frustum) Local(m *Affine) (out Frustum) {
	back := m.Transposed()
	for i := range f {
		out[i] = Plane{back.Vector(f[i].Normal), f[i].Side(m.Origin)}
	}
	return out
}

// Touches reports whether any part of a point, a segment or a triangle is inside.
func (f *Frustum) Touches(corners ...Vec3) bool {
	var buffers [2][16]Vec3
	polygon := append(buffers[0][:0], corners...)
	for i := range f {
		kept := buffers[(i+1)%2][:0]
		for j, a := range polygon {
			b := polygon[(j+1)%len(polygon)]
			da, db := f[i].Side(a), f[i].Side(b)
			if da >= 0 {
				kept = append(kept, a)
			}
			if (da >= 0) != (db >= 0) {
				kept = append(kept, a.Add(b.Sub(a).Mul(da/(da-db))))
			}
		}
		polygon = kept
	}
	return len(polygon) > 0
}

// MayTouch is false only if the box lies wholly outside.
func (f *Frustum) MayTouch(b Box) bool {
	for i := range f {
		inmost := b.Min
		for axis, along := range f[i].Normal {
			if along > 0 {
				inmost[axis] = b.Max[axis]
			}
		}
		if !(f[i].Side(inmost) >= 0) {
			return false
		}
	}
	return true
}
