package form

import (
	"errors"
	"math"

	"plinth/engine/geom"
)

// Smallest is the least width of a shape, in metres.
const Smallest = 0.01

var (
	errSmall = errors.New("its shape is less than 1 cm across; raise its size or the entity's scale")
	errLarge = errors.New("its shape reaches further than 1,000 km; lower its size, its center or the entity's scale")
)

// Fixture is a shape in its body's space, in metres of the world. It is a circle, a polygon or some edges.
type Fixture struct {
	Center  geom.Vec2 // of a circle
	Radius  float64
	Outline []geom.Vec2   // of a polygon, counter-clockwise
	Convex  [][]geom.Vec2 // the same, as convex ones of at most MaxCorners
	Edges   []Edge
	Ledges  []Edge // that bear only what is above them
}

// Circle returns a round form.
func Circle(center geom.Vec2, radius float64) (*Fixture, error) {
	if !(2*radius >= Smallest*(1-1e-9)) {
		return nil, errSmall
	} else if !within(center) || radius > Reach {
		return nil, errLarge
	}
	return &Fixture{Center: center, Radius: radius}, nil
}

// Box returns the form of four corners that go round a parallelogram.
func Box(corners []geom.Vec2) (*Fixture, error) {
	u, v := corners[1].Sub(corners[0]), corners[3].Sub(corners[0])
	if within(corners[0]) && within(corners[2]) && !(math.Abs(cross(u, v))/max(u.Len(), v.Len()) >= Smallest*(1-1e-6)) {
		return nil, errSmall
	}
	return Polygon(corners)
}

// roundCorners is how many corners stand for a circle.
const roundCorners = 32

// Sides visits the outline, in the world, with the inside on the left.
func (f *Fixture) Sides(pose Pose, visit func(from, to geom.Vec2)) {
	for _, e := range f.Edges {
		visit(pose.Point(e.From), pose.Point(e.To))
	}
	n, corner := len(f.Outline), func(i int) geom.Vec2 { return pose.Point(f.Outline[i]) }
	if f.Radius > 0 { // which does not turn with its body, or its shadow would shimmer
		center := pose.Point(f.Center)
		n, corner = roundCorners, func(i int) geom.Vec2 {
			sin, cos := geom.SinCos(360 * float64(i) / roundCorners)
			return center.Add(geom.Vec2{cos, sin}.Mul(f.Radius))
		}
	}
	if n > 0 {
		from := corner(n - 1)
		for i := range n {
			to := corner(i)
			visit(from, to)
			from = to
		}
	}
}

// Contains reports whether a point of the body's space is in its circle or polygon.
func (f *Fixture) Contains(p geom.Vec2) (inside bool) {
	if f.Radius > 0 {
		return p.Sub(f.Center).Len() <= f.Radius
	}
	for i, a := range f.Outline {
		if b := f.Outline[(i+1)%len(f.Outline)]; a[1] > p[1] != (b[1] > p[1]) && orientation(a, b, p) > 0 == (b[1] > a[1]) {
			inside = !inside
		}
	}
	return inside
}

// Mass returns the area, its middle, and its moment of inertia about that, at a density of 1.
func (f *Fixture) Mass() (area float64, middle geom.Vec2, inertia float64) {
	if f.Radius > 0 {
		area = math.Pi * f.Radius * f.Radius
		return area, f.Center, area * f.Radius * f.Radius / 2
	}
	return Measure(f.Outline)
}

// Measure is Mass for a polygon. The area of a clockwise one is negative.
func Measure(corners []geom.Vec2) (area float64, middle geom.Vec2, inertia float64) {
	for i := 2; i < len(corners); i++ { // from the first corner, so that being far away costs no precision
		a, b := corners[i-1].Sub(corners[0]), corners[i].Sub(corners[0])
		part := cross(a, b) / 2
		area, middle, inertia = area+part, middle.Add(a.Add(b).Mul(part/3)), inertia+part*(a.Dot(a)+a.Dot(b)+b.Dot(b))/6
	}
	if area == 0 {
		return 0, geom.Vec2{}, 0
	}
	middle = middle.Mul(1 / area)
	return area, middle.Add(corners[0]), inertia - area*middle.Dot(middle)
}
