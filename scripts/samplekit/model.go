package main

import (
	"hash/crc32"
	"math/rand/v2"

	"plinth/engine/geom"
)

type vec = geom.Vec3

type vertex struct {
	position vec
	color    color
	alpha    float64
	binding  binding
}

// surface is the part of a model that has one material.
type surface struct {
	vertices  []vertex
	triangles [][3]int
}

// model is a piece of the kit while it is being built.
type model struct {
	name   string
	matte  surface // lit
	glow   surface // unlit
	veil   surface // unlit and see-through
	target *surface
	frame  geom.Affine
	random *rand.Rand
	joints []joint // with any, all of it must be matte
	clips  []clip
}

// newModel seeds each piece by its name, so that a change to one leaves the others as they are.
func newModel(name string) *model {
	seed := uint64(crc32.ChecksumIEEE([]byte(name)))
	m := &model{name: name, frame: geom.Identity(), random: rand.New(rand.NewPCG(seed, 1))}
	m.target = &m.matte
	return m
}

// at moves and turns, by Euler degrees, all that build adds.
func (m *model) at(position, degrees vec, build func()) {
	outer, inner := m.frame, geom.Euler(degrees)
	inner.Origin = position
	m.frame = outer.Mul(&inner)
	build()
	m.frame = outer
}

// around builds count times, turned evenly about Y.
func (m *model) around(count int, build func(i int)) {
	for i := range count {
		m.at(vec{}, vec{0, 360 * float64(i) / float64(count), 0}, func() { build(i) })
	}
}

// lying lays the XY plane flat at a height, with its +Z up.
func (m *model) lying(height float64, build func()) { m.at(vec{0, height, 0}, vec{-90, 0, 0}, build) }

// glowing makes all that build adds unlit.
func (m *model) glowing(build func()) {
	m.target = &m.glow
	build()
	m.target = &m.matte
}

// spread returns a random number from -size to size.
func (m *model) spread(size float64) float64 { return (2*m.random.Float64() - 1) * size }

// vary makes a paint a little lighter or darker.
func (m *model) vary(p paint) paint { return p.times(0.97 + m.spread(0.06)) }

// weathered picks a paint between two, mostly near the first.
func (m *model) weathered(p, q paint) paint {
	t := m.random.Float64()
	return m.vary(p.toward(q, t*t))
}

// ring adds points to a surface and returns their indices.
func (m *model) ring(s *surface, points []vec, tint func(p vec) color, alpha float64) (indices []int) {
	for _, p := range points {
		p = m.frame.Point(p)
		indices = append(indices, len(s.vertices))
		s.vertices = append(s.vertices, vertex{position: p, color: tint(p), alpha: alpha})
	}
	return indices
}

// face adds a convex polygon whose corners run counter-clockwise.
func (s *surface) face(corners ...int) {
	for i := 2; i < len(corners); i++ {
		a, b, c := corners[0], corners[i-1], corners[i]
		if a != b && b != c && c != a {
			s.triangles = append(s.triangles, [3]int{a, b, c})
		}
	}
}

// join adds the faces between two rings of one length, of which either may be a single point.
func (s *surface) join(from, to []int) {
	for i := range max(len(from), len(to)) {
		s.face(from[i%len(from)], from[(i+1)%len(from)], to[(i+1)%len(to)], to[i%len(to)])
	}
}
