package mesh

import (
	"sync"

	"plinth/engine/geom"
)

// segments is the number of sides of a round primitive. As a multiple of four,
// it puts a vertex on each face of the unit cube.
const segments = 24

var primitives = []struct {
	name string
	mesh func() *Mesh
}{
	{"cube", cached(cube)},
	{"sphere", cached(sphere)},
	{"cylinder", cached(cylinder)},
	{"cone", cached(cone)},
	{"wedge", cached(wedge)},
	{"plane", cached(plane)},
}

// Primitives returns the names that [Primitive] knows, in menu order.
func Primitives() []string {
	names := make([]string, len(primitives))
	for i, p := range primitives {
		names[i] = p.name
	}
	return names
}

// Primitive returns a built-in shape, or nil for an unknown name. Each solid
// fills a centred 1 m cube; the plane is a 1 m square that faces +Y. Every
// caller, on any goroutine, gets the same mesh and must not change it.
func Primitive(name string) *Mesh {
	for _, p := range primitives {
		if p.name == name {
			return p.mesh()
		}
	}
	return nil
}

func cached(build func(*Builder)) func() *Mesh {
	return sync.OnceValue(func() *Mesh {
		var b Builder
		build(&b)
		m := b.Mesh()
		m.Creased = true
		return m
	})
}

// panel returns the corners of a rectangle that shows a whole image upright:
// bottom left, bottom right, top right, top left. Right and up span its sides.
func panel(center, right, up geom.Vec3) (p, q, r, s Vertex) {
	at := func(u, v float64) Vertex {
		return Vertex{Position: center.Add(right.Mul(u - 0.5)).Add(up.Mul(0.5 - v)), UV: geom.Vec2{u, v}}
	}
	return at(0, 1), at(1, 1), at(1, 0), at(0, 0)
}

// side returns the panel of the unit cube that faces along a signed axis.
func side(x, y, z float64) (p, q, r, s Vertex) {
	normal, up := geom.Vec3{x, y, z}, geom.Axis(1)
	if y != 0 {
		up = geom.Vec3{0, 0, -y}
	}
	return panel(normal.Mul(0.5), up.Cross(normal), up)
}

func cube(b *Builder) {
	for _, sign := range []float64{1, -1} {
		b.Quad(side(sign, 0, 0))
		b.Quad(side(0, sign, 0))
		b.Quad(side(0, 0, sign))
	}
}

// wedge is a ramp that is high at -Z.
func wedge(b *Builder) {
	b.Quad(panel(geom.Vec3{}, geom.Axis(0), geom.Vec3{0, 1, -1}))
	b.Quad(side(0, -1, 0))
	b.Quad(side(0, 0, -1))
	p, q, r, _ := side(1, 0, 0)
	b.Triangle(p, q, r)
	p, q, _, s := side(-1, 0, 0)
	b.Triangle(p, q, s)
}

func plane(b *Builder) { b.Quad(panel(geom.Vec3{}, geom.Axis(0), geom.Vec3{0, 0, -1})) }

// ring is a circle about the Y axis, and one point of the outline that a round
// primitive is turned from.
type ring struct {
	radius, y float64
	normal    geom.Vec2 // outward and up
	v         float64
}

// at returns the vertex so many segments on from the seam, which is at -Z.
func (r ring) at(segment float64) Vertex {
	sin, cos := geom.SinCos(180 + segment*360/segments)
	return Vertex{
		Position: geom.Vec3{r.radius * sin, r.y, r.radius * cos},
		Normal:   geom.Vec3{r.normal[0] * sin, r.normal[1], r.normal[0] * cos},
		UV:       geom.Vec2{segment / segments, r.v},
	}
}

// band joins two rings, of which one may be a point.
func band(b *Builder, low, high ring) {
	for i := 0.0; i < segments; i++ {
		switch {
		case high.radius == 0:
			b.Triangle(low.at(i), low.at(i+1), high.at(i+0.5))
		case low.radius == 0:
			b.Triangle(low.at(i+0.5), high.at(i+1), high.at(i))
		default:
			b.Quad(low.at(i), low.at(i+1), high.at(i+1), high.at(i))
		}
	}
}

// disc closes the top of the unit cylinder for a sign of 1, or its bottom for -1.
func disc(b *Builder, sign float64) {
	at := func(radius, segment float64) Vertex {
		p := ring{radius: radius, y: sign / 2}.at(segment).Position
		return Vertex{Position: p, UV: geom.Vec2{0.5 + p[0], 0.5 + sign*p[2]}}
	}
	for i := 0.0; i < segments; i++ {
		b.Triangle(at(0, 0), at(0.5, i+0.5-sign/2), at(0.5, i+0.5+sign/2))
	}
}

func sphere(b *Builder) {
	const bands = segments / 2
	latitude := func(i float64) ring {
		sin, cos := geom.SinCos(i * 180 / bands)
		return ring{sin / 2, cos / 2, geom.Vec2{sin, cos}, i / bands}
	}
	for i := 0.0; i < bands; i++ {
		band(b, latitude(i+1), latitude(i))
	}
}

func cylinder(b *Builder) {
	out := geom.Vec2{1, 0}
	band(b, ring{0.5, -0.5, out, 1}, ring{0.5, 0.5, out, 0})
	disc(b, 1)
	disc(b, -1)
}

func cone(b *Builder) {
	out := geom.Vec2{1, 0.5}
	band(b, ring{0.5, -0.5, out, 1}, ring{0, 0.5, out, 0})
	disc(b, -1)
}
