package geom

import "math"

// Box is aligned with the axes of its space.
type Box struct{ Min, Max Vec3 }

// EmptyBox returns the box that holds nothing; the zero Box holds the origin.
func EmptyBox() Box {
	inf := math.Inf(1)
	return Box{Vec3{inf, inf, inf}, Vec3{-inf, -inf, -inf}}
}

// Empty reports whether b holds nothing.
func (b *Box) Empty() bool { return b.Min[0] > b.Max[0] }

// Add grows b to hold p.
func (b *Box) Add(p Vec3) { b.Join(Box{p, p}) }

// Join grows b to hold other.
func (b *Box) Join(other Box) {
	for i := range 3 {
		if other.Min[i] < b.Min[i] {
			b.Min[i] = other.Min[i]
		}
		if other.Max[i] > b.Max[i] {
			b.Max[i] = other.Max[i]
		}
	}
}

// Holds reports whether other lies wholly in b.
func (b *Box) Holds(other Box) bool {
	for i := range 3 {
		if other.Min[i] < b.Min[i] || other.Max[i] > b.Max[i] {
			return false
		}
	}
	return true
}

// Center returns the middle of a box that is not empty.
func (b *Box) Center() Vec3 { return b.Min.Add(b.Max).Mul(0.5) }

// Size returns the extent along each axis.
func (b *Box) Size() Vec3 { return b.Max.Sub(b.Min) }

// Corner returns one of eight corners: bits 0, 1 and 2 of i choose Max on X, Y and Z.
func (b *Box) Corner(i int) Vec3 {
	p := b.Min
	for axis := range 3 {
		if i>>axis&1 != 0 {
			p[axis] = b.Max[axis]
		}
	}
	return p
}

// Distance is 0 for a point inside.
func (b *Box) Distance(p Vec3) float64 {
	for i := range p {
		p[i] = max(b.Min[i]-p[i], p[i]-b.Max[i], 0)
	}
	return p.Len()
}

// Mapped returns the box round b after m has mapped it.
func (b *Box) Mapped(m *Affine) (out Box) {
	if b.Empty() {
		return *b
	}
	x, y, z := (b.Min[0]+b.Max[0])/2, (b.Min[1]+b.Max[1])/2, (b.Min[2]+b.Max[2])/2
	halfX, halfY, halfZ := b.Max[0]-x, b.Max[1]-y, b.Max[2]-z
	for i := range 3 {
		p, q, r := m.Axes[0][i], m.Axes[1][i], m.Axes[2][i]
		middle, half := p*x+q*y+r*z+m.Origin[i], math.Abs(p)*halfX+math.Abs(q)*halfY+math.Abs(r)*halfZ
		out.Min[i], out.Max[i] = middle-half, middle+half
	}
	return out
}

// Grown returns it larger by a margin on each side.
func (b *Box) Grown(margin float64) Box {
	by := Vec3{margin, margin, margin}
	return Box{b.Min.Sub(by), b.Max.Add(by)}
}

// Touches reports whether two boxes share a point.
func (b *Box) Touches(other *Box) bool {
	return b.Min[0] <= other.Max[0] && b.Max[0] >= other.Min[0] && b.Min[2] <= other.Max[2] && b.Max[2] >= other.Min[2] &&
		b.Min[1] <= other.Max[1] && b.Max[1] >= other.Min[1]
}

// Nearest returns its point that is nearest to p.
func (b *Box) Nearest(p Vec3) Vec3 {
	for i := range p {
		p[i] = min(max(p[i], b.Min[i]), b.Max[i])
	}
	return p
}
