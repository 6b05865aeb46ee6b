package main

import (
	"slices"

	"plinth/engine/geom"
)

// outline is a list of points in a plane. A polygon's run counter-clockwise.
type outline []geom.Vec2

func rectangle(left, bottom, right, top float64) outline {
	return outline{{left, bottom}, {right, bottom}, {right, top}, {left, top}}
}

func polar(radius, degrees float64) geom.Vec2 {
	sin, cos := geom.SinCos(degrees)
	return geom.Vec2{radius * cos, radius * sin}
}

func circle(sides int, radius float64) (o outline) {
	for i := range sides {
		o = append(o, polar(radius, 360*(float64(i)+0.5)/float64(sides)))
	}
	return o
}

// inset moves each edge of a convex polygon inward.
func (o outline) inset(by float64) (in outline) {
	for i, p := range o {
		a, b := p.Sub(o[(i+len(o)-1)%len(o)]).Normalize(), o[(i+1)%len(o)].Sub(p).Normalize()
		in = append(in, p.Add(geom.Vec2{-a[1] - b[1], a[0] + b[0]}.Mul(by/(1+a.Dot(b)))))
	}
	return in
}

// upright places the outline across Z.
func (o outline) upright(z float64) (points []vec) {
	for _, p := range o {
		points = append(points, p.Vec3(z))
	}
	return points
}

// level places the outline across Y.
func (o outline) level(y float64) (points []vec) {
	for _, p := range o {
		points = append(points, vec{p[0], y, -p[1]})
	}
	return points
}

// skin adds a closed solid through rings, each counter-clockwise when seen from the next.
func (m *model) skin(p paint, rings ...[]vec) {
	base := m.shell(p, rings...)
	slices.Reverse(base)
	m.target.face(base...)
}

// shell is a skin that is open at its first ring, whose indices it returns.
func (m *model) shell(p paint, rings ...[]vec) (first []int) {
	bounds := geom.EmptyBox()
	for _, point := range slices.Concat(rings...) {
		bounds.Add(m.frame.Point(point))
	}
	tint := func(point vec) color { return p.at((point[1] - bounds.Min[1]) / max(bounds.Size()[1], 1e-6)) }
	first = m.ring(m.target, rings[0], tint, 1)
	last := first
	for _, points := range rings[1:] {
		next := m.ring(m.target, points, tint, 1)
		m.target.join(last, next)
		last = next
	}
	m.target.face(last...)
	return first
}

// prism extrudes a polygon along Z.
func (m *model) prism(p paint, o outline, back, front float64) {
	m.skin(p, o.upright(back), o.upright(front))
}

// pad is a prism that narrows toward its front, and has no back.
func (m *model) pad(p paint, o outline, back, front, bevel float64) {
	m.shell(p, o.upright(back), o.inset(bevel).upright(front))
}

// slab is a prism that is bevelled at both ends.
func (m *model) slab(p paint, o outline, back, front, bevel float64) {
	face := o.inset(bevel)
	m.skin(p, face.upright(back), o.upright(back+bevel), o.upright(front-bevel), face.upright(front))
}

// box stands on the point foot.
func (m *model) box(p paint, foot, size vec) {
	o := rectangle(foot[0]-size[0]/2, foot[1], foot[0]+size[0]/2, foot[1]+size[1])
	m.prism(p, o, foot[2]-size[2]/2, foot[2]+size[2]/2)
}

// block is a box with a bevelled top.
func (m *model) block(p paint, foot, size vec) {
	o := rectangle(foot[0]-size[0]/2, -foot[2]-size[2]/2, foot[0]+size[0]/2, -foot[2]+size[2]/2)
	top, bevel := foot[1]+size[1], min(0.04, min(size[0], size[1], size[2])/5)
	m.skin(p, o.level(foot[1]), o.level(top-bevel), o.inset(bevel).level(top))
}

// beam is a bar between two points of the XY plane.
func (m *model) beam(p paint, from, to geom.Vec2, width, back, front float64) {
	along := to.Sub(from).Normalize().Mul(width / 2)
	side := geom.Vec2{-along[1], along[0]}
	m.prism(p, outline{from.Sub(side), to.Sub(side), to.Add(side), from.Add(side)}, back, front)
}

// lathe turns a profile of radii and heights about an upright axis through foot.
func (m *model) lathe(p paint, foot vec, sides int, profile outline) {
	m.at(foot, vec{}, func() { m.skin(p, turned(sides, profile)...) })
}

func turned(sides int, profile outline) (rings [][]vec) {
	for _, step := range profile {
		if step[0] == 0 {
			rings = append(rings, []vec{{0, step[1], 0}})
		} else {
			rings = append(rings, circle(sides, step[0]).level(step[1]))
		}
	}
	return rings
}

// lump is an uneven ball, for foliage and rocks.
func (m *model) lump(p paint, center vec, radius, height float64) {
	rings := [][]vec{{{0, -height, 0}}}
	for i, latitude := range []float64{-48, -14, 22, 56} {
		var ring []vec
		sin, cos := geom.SinCos(latitude)
		for side := range 7 {
			out := polar(radius*cos*(1+m.spread(0.12)), (float64(side)-float64(i)/2)*360/7)
			ring = append(ring, vec{out[0], height * (sin + m.spread(0.08)), -out[1]})
		}
		rings = append(rings, ring)
	}
	m.at(center, vec{0, m.spread(180), 0}, func() { m.skin(p, append(rings, []vec{{0, height * 0.97, 0}})...) })
}

// bead is a small ball, for fruit and flowers.
func (m *model) bead(p paint, foot vec, radius float64) {
	m.lathe(p, foot, 5, outline{{radius * 0.6, 0}, {radius, radius}, {radius * 0.5, radius * 1.7}})
}

// blade is a leaning spike, for grass and flames.
func (m *model) blade(p paint, foot vec, radius, height float64) {
	m.at(foot, vec{}, func() {
		m.shell(p, circle(3, radius).level(0), []vec{{m.spread(height / 3), height, m.spread(height / 3)}})
	})
}
