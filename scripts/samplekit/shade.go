package main

import (
	"math"

	"plinth/engine/geom"
)

const (
	occlusionRays  = 96
	occlusionReach = 0.7  // metres
	veilLift       = 0.02 // metres between a shadow and the floor under it
)

// occlude darkens each lit vertex so far by how much of its sky the model hides.
func (m *model) occlude() {
	s := &m.matte
	normals := make([]vec, len(s.vertices))
	for _, t := range s.triangles {
		a, b, c := s.corners(t)
		for _, i := range t {
			normals[i] = normals[i].Add(b.Sub(a).Cross(c.Sub(a)))
		}
	}
	for i := range s.vertices {
		v := &s.vertices[i]
		shaded := color{v.color[0] * dusk[0], v.color[1] * dusk[1], v.color[2] * dusk[2]}
		v.color = mix(v.color, shaded, 0.62*s.hidden(v.position, geom.Unit(normals[i])))
	}
}

func (s *surface) corners(t [3]int) (a, b, c vec) {
	return s.vertices[t[0]].position, s.vertices[t[1]].position, s.vertices[t[2]].position
}

// hidden runs from 0 in the open to 1 in a closed corner. Its rays lie on a golden spiral.
func (s *surface) hidden(point, normal vec) (share float64) {
	var near [][3]int
	for _, triangle := range s.triangles {
		bounds := geom.EmptyBox()
		for _, i := range triangle {
			bounds.Add(s.vertices[i].position)
		}
		if bounds.Distance(point) < occlusionReach {
			near = append(near, triangle)
		}
	}
	u, v := geom.Perpendiculars(normal)
	for i := range occlusionRays {
		t := (float64(i) + 0.5) / occlusionRays
		out := polar(math.Sqrt(t), 137.508*float64(i))
		ray := geom.Ray{
			Origin: point.Add(normal.Mul(0.015)),
			Dir:    u.Mul(out[0]).Add(v.Mul(out[1])).Add(normal.Mul(math.Sqrt(1 - t))),
		}
		nearest := occlusionReach
		for _, triangle := range near {
			if hit, ok := ray.Triangle(s.corners(triangle)); ok && hit.T > 0 {
				nearest = min(nearest, hit.T)
			}
		}
		share += (1 - nearest/occlusionReach) / occlusionRays
	}
	return share
}

// haze is a see-through patch that fades out between two rings.
func (m *model) haze(c color, alpha float64, inner, outer []vec) {
	tint := func(vec) color { return c }
	core := m.ring(&m.veil, inner, tint, alpha)
	m.veil.face(core...)
	m.veil.join(m.ring(&m.veil, outer, tint, 0), core)
}

// shadow lays a soft patch on the floor, to ground a piece where nothing casts shadows.
func (m *model) shadow(footprint outline, blur float64) {
	m.haze(rgb(0x24162c), 0.42, footprint.level(veilLift), footprint.inset(-blur).level(veilLift))
}

// halo is the glow of a flame on the XY plane.
func (m *model) halo(center vec, radius float64) {
	m.at(center, vec{}, func() {
		m.haze(rgb(0xffc060), 0.6, circle(14, radius/8).upright(0), circle(14, radius).upright(0))
	})
}
