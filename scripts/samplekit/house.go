package main

import "plinth/engine/geom"

const (
	loftHeight = 2.0
	loftFace   = 2.4 // from the middle to the front: the loft juts out over walls that are 4 m apart
	roofRise   = 2.2
)

// casement is a lit window on the XY plane, with shutters.
func casement(m *model, sill vec) {
	m.at(sill, vec{}, func() {
		m.box(darkWood, vec{0, -0.07, 0}, vec{0.7, 0.94, 0.1})
		m.glowing(func() {
			for _, x := range []float64{-0.15, 0.15} {
				for _, y := range []float64{0, 0.42} {
					m.box(lamplight, vec{x, y, 0.05}, vec{0.25, 0.37, 0.04})
				}
			}
		})
		for _, x := range []float64{-0.52, 0.52} {
			m.box(teal, vec{x, -0.04, 0.03}, vec{0.3, 0.88, 0.08})
		}
	})
}

// loft is a 2 m slice of a timber-framed upper storey, with its front and back.
func loft(m *model) {
	m.box(paint{plaster.foot, plaster.foot.Mul(0.86)}, vec{0, 0.1, 0}, vec{2, loftHeight - 0.1, 2 * loftFace})
	m.around(2, func(int) {
		m.box(darkWood, vec{0, 0, loftFace - 0.1}, vec{2, 0.24, 0.38})
		m.box(darkWood, vec{0, loftHeight - 0.16, loftFace}, vec{2, 0.16, 0.16})
		for _, x := range []float64{-0.95, 0.95} {
			m.box(darkWood, vec{x, 0.24, loftFace}, vec{0.1, loftHeight - 0.4, 0.14})
		}
		casement(m, vec{0, 0.72, loftFace})
	})
	m.block(wood, vec{0, 0.38, loftFace + 0.14}, vec{0.96, 0.22, 0.28})
	for i := range 5 {
		foot := vec{0.18*float64(i) - 0.36, 0.56, loftFace + 0.19}
		m.bead([]paint{blossom, leaf}[i%2], foot, 0.11+m.spread(0.02))
	}
}

// gable closes the end of a loft and of the roof above it. Its back goes against them.
func gable(m *model) {
	const w, eaves, peak, front = loftFace, loftHeight, loftHeight + roofRise, 0.36
	m.prism(plaster, outline{{-w, 0.1}, {w, 0.1}, {w, eaves}, {0, peak}, {-w, eaves}}, 0, front-0.06)
	m.box(darkWood, vec{0, 0, 0.2}, vec{2*w + 0.18, 0.24, 0.4})
	m.box(darkWood, vec{0, eaves - 0.16, 0.19}, vec{2*w + 0.16, 0.16, 0.38})
	for _, side := range []float64{-1, 1} {
		m.box(darkWood, vec{side * (w - 0.02), 0.24, front / 2}, vec{0.18, eaves - 0.4, front})
		m.box(darkWood, vec{side * 0.85, 0.24, front / 2}, vec{0.14, 3.15, front})
		m.beam(darkWood, geom.Vec2{side * (w - 0.1), 0.24}, geom.Vec2{side * 0.9, eaves - 0.14}, 0.13, 0, front-0.02)
		m.prism(darkWood, slope(side, eaves-0.1, 0.4), 0, 0.48)
	}
	casement(m, vec{0, 0.72, front - 0.06})
	m.at(vec{0, eaves + 0.85, 0}, vec{}, func() {
		m.prism(darkWood, circle(10, 0.42), 0, front)
		m.glowing(func() { m.prism(lamplight, circle(10, 0.31), 0.1, front+0.02) })
		m.box(darkWood, vec{0, -0.32, front}, vec{0.05, 0.64, 0.1})
		m.box(darkWood, vec{0, -0.025, front}, vec{0.64, 0.05, 0.08})
	})
}

// slope is the section of one side of the roof, whose underside passes the loft's face at a height.
func slope(side, height, thickness float64) outline {
	const overhang = 0.35
	x, low, high := side*(loftFace+overhang), height-overhang*roofRise/loftFace, height+roofRise
	if side < 0 {
		return outline{{x, low}, {0, high}, {0, high + thickness}, {x, low + thickness}}
	}
	return outline{{0, high}, {x, low}, {x, low + thickness}, {0, high + thickness}}
}

// roof is a 2 m slice with its ridge along X. Its origin goes on top of a loft.
func roof(m *model) {
	const rows, columns, length = 6, 5, 0.6
	m.around(2, func(int) {
		m.at(vec{}, vec{0, 90, 0}, func() { m.prism(darkWood, slope(1, 0, 0.08), -1, 1) })
		m.at(vec{0, roofRise + 0.08, 0}, vec{geom.Atan2(roofRise, loftFace), 0, 0}, func() {
			for i := range rows * columns {
				x, z := 0.4*float64(i%columns)-0.8, length*float64(i/columns+1)+0.13+m.spread(0.035)
				m.at(vec{x, 0.06, z}, vec{-96, 0, 0}, func() {
					shingle := outline{{-0.2, 0.1}, {-0.1, 0}, {0.1, 0}, {0.2, 0.1}, {0.2, 0.7}, {-0.2, 0.7}}
					p := m.weathered(terracotta, crimson.toward(terracotta, 0.55))
					m.pad(paint{p.top, p.foot.Mul(0.86)}, shingle, 0, 0.06, 0.02)
				})
			}
		})
	})
	for i := range 4 {
		m.block(m.vary(terracotta), vec{0.5*float64(i) - 0.75, roofRise - 0.02, 0}, vec{0.5, 0.24, 0.34})
	}
}

func chimney(m *model) {
	for row := range 5 {
		m.block(m.weathered(greyStone, stone), vec{m.spread(0.015), 0.36 * float64(row), 0}, vec{0.72, 0.36, 0.72})
	}
	m.block(trim, vec{0, 1.8, 0}, vec{0.9, 0.18, 0.9})
	m.lathe(terracotta, vec{0, 1.98, 0}, 8, outline{{0.22, 0}, {0.18, 0.3}, {0.23, 0.34}, {0.23, 0.42}})
	m.lathe(soot.times(0.4), vec{0, 2.4, 0}, 8, outline{{0.16, 0}, {0.16, 0.02}})
}
