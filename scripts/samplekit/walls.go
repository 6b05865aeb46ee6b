package main

import (
	"math"

	"plinth/engine/geom"
)

const (
	courseHeight = 0.5
	wallFace     = 0.25 // from a wall's middle to its front
)

// arch is an opening with upright sides from sill to spring, and a half circle above.
type arch struct{ radius, frame, sill, spring float64 }

var (
	doorArch   = arch{radius: 0.6, frame: 0.28, sill: 0, spring: 1.5}
	windowArch = arch{radius: 0.36, frame: 0.24, sill: 1, spring: 2}
)

// reach is how far from the middle the masonry stops at a height, hidden in the frame.
func (a arch) reach(y float64) float64 {
	radius, above := a.radius+0.14, max(y-a.spring, 0)
	return math.Sqrt(max(radius*radius-above*above, 0))
}

func (a arch) opening() outline {
	o := outline{{-a.radius, a.sill}, {a.radius, a.sill}}
	for i := range 8 {
		o = append(o, polar(a.radius, 180*float64(i)/7).Add(geom.Vec2{0, a.spring}))
	}
	return o
}

func (a arch) surround(m *model) {
	const depth = wallFace + 0.06
	m.at(vec{0, a.spring, 0}, vec{}, func() {
		for i := range 7 {
			from, to, outer := 180*float64(i)/7, 180*float64(i+1)/7, a.radius+a.frame
			if i == 3 {
				outer += 0.16
			}
			o := outline{polar(a.radius, from), polar(outer, from), polar(outer, to), polar(a.radius, to)}
			m.slab(m.vary(trim), o, -depth, depth, 0.025)
		}
	})
	for y := a.sill; y < a.spring; y += courseHeight {
		m.around(2, func(int) {
			m.slab(m.vary(trim), rectangle(a.radius, y, a.radius+a.frame, y+courseHeight), -depth, depth, 0.025)
		})
	}
}

// ashlar is one stone through a wall. Those near the ground are darker.
func ashlar(m *model, o outline) {
	face := wallFace + m.spread(0.012)
	m.slab(m.weathered(stone, greyStone).times(min(0.86+0.1*o[0][1], 1)), o, -face, face, 0.035)
}

func course(m *model, row int) {
	bottom := courseHeight * float64(row)
	at := m.cuts(-1, 1, 3-row%2)
	for i := range len(at) - 1 {
		ashlar(m, rectangle(at[i], bottom, at[i+1], bottom+courseHeight))
	}
}

// masonry builds a whole wall round an arch, if there is one.
func masonry(m *model, hole *arch) {
	for row := range 6 {
		bottom, top := courseHeight*float64(row), courseHeight*float64(row+1)
		if hole == nil || bottom < hole.sill || hole.reach(bottom) == 0 {
			course(m, row)
			continue
		}
		m.around(2, func(int) {
			ashlar(m, outline{{hole.reach(bottom), bottom}, {1, bottom}, {1, top}, {hole.reach(top), top}})
		})
	}
	if hole != nil {
		hole.surround(m)
	}
}

func plainWall(m *model) {
	masonry(m, nil)
	m.occlude()
}

func doorwayWall(m *model) {
	masonry(m, &doorArch)
	m.occlude()
}

func windowWall(m *model) {
	masonry(m, &windowArch)
	m.block(trim, vec{0, 0.88, 0}, vec{1.36, 0.14, 0.76})
	m.occlude()
	m.glowing(func() { m.prism(lamplight, windowArch.opening(), -0.1, 0.1) })
	m.box(darkWood, vec{0, 1, 0}, vec{0.06, 1.36, 0.3})
	for _, y := range []float64{1.48, 1.96} {
		m.box(darkWood, vec{0, y, 0}, vec{0.72, 0.05, 0.27})
	}
}

func lowWall(m *model) {
	course(m, 0)
	for _, x := range []float64{-0.5, 0.5} {
		m.block(m.vary(trim), vec{x, courseHeight, 0}, vec{1, 0.16, 0.6})
	}
	m.occlude()
}

// battlement goes on top of a wall.
func battlement(m *model) {
	for _, x := range []float64{-0.5, 0.5} {
		m.block(m.vary(trim), vec{x, 0, 0}, vec{1, 0.24, 0.74})
		m.block(m.vary(stone), vec{x, 0.24, 0}, vec{0.56, 0.46, 0.56})
		m.block(m.vary(trim), vec{x, 0.7, 0}, vec{0.64, 0.12, 0.64})
	}
	m.occlude()
}

// pillar stands alone, or covers the corner or the end of a wall.
func pillar(m *model) {
	m.block(greyStone, vec{}, vec{0.8, 0.4, 0.8})
	for row := range 4 {
		width := 0.66 - 0.04*float64(row%2)
		m.block(m.weathered(trim, stone), vec{0, 0.4 + 0.59*float64(row), 0}, vec{width, 0.59, width})
	}
	m.block(trim, vec{0, 2.76, 0}, vec{0.8, 0.26, 0.8})
	m.occlude()
}

// door fills the doorway.
func door(m *model) {
	top := func(x float64) float64 { return doorArch.spring + math.Sqrt(0.62*0.62-x*x) }
	for i := range 5 {
		left, right := 0.24*float64(i)-0.6, 0.24*float64(i+1)-0.6
		m.slab(m.vary(teal), outline{{left, 0}, {right, 0}, {right, top(right)}, {left, top(left)}}, -0.06, 0.06, 0.02)
	}
	for _, y := range []float64{0.35, 1.4} {
		m.box(iron, vec{0, y, 0}, vec{1.16, 0.1, 0.16})
	}
	m.bead(gold, vec{0.36, 0.85, 0.1}, 0.07)
}
