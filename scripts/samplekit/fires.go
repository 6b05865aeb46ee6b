package main

import "plinth/engine/geom"

func flame(m *model, foot vec, radius float64) {
	m.glowing(func() {
		m.lathe(fire, foot, 5, outline{{radius * 0.6, 0}, {radius, radius * 0.8}, {radius * 0.55, radius * 1.9}, {0, radius * 3.3}})
	})
}

func blaze(m *model, foot vec, radius float64) {
	flame(m, foot, radius)
	m.at(foot, vec{}, func() {
		m.around(4, func(int) { flame(m, vec{radius, 0, 0}, radius*(0.6+m.spread(0.12))) })
	})
}

// torch hangs with its back against a wall.
func torch(m *model) {
	m.box(iron, vec{0, 0, 0.02}, vec{0.14, 0.34, 0.06})
	m.box(iron, vec{0, 0.16, 0.13}, vec{0.05, 0.05, 0.2})
	m.lathe(darkWood, vec{0, 0, 0.24}, 6, outline{{0.025, 0}, {0.05, 0.42}})
	m.lathe(iron, vec{0, 0.4, 0.24}, 6, outline{{0.05, 0}, {0.12, 0.13}})
	flame(m, vec{0, 0.52, 0.24}, 0.12)
	m.halo(vec{0, 0.62, 0.035}, 0.62)
}

func lantern(m *model) {
	m.block(greyStone, vec{}, vec{0.36, 0.26, 0.36})
	m.lathe(iron, vec{0, 0.26, 0}, 6, outline{{0.1, 0}, {0.05, 0.25}, {0.04, 1.5}, {0.16, 1.62}})
	m.at(vec{0, 1.88, 0}, vec{}, func() {
		m.glowing(func() { m.lathe(lamplight, vec{}, 4, outline{{0.16, 0}, {0.24, 0.4}}) })
		m.around(4, func(int) {
			m.at(vec{}, vec{0, 45, 0}, func() { m.beam(iron, geom.Vec2{0.16, 0}, geom.Vec2{0.24, 0.4}, 0.04, -0.02, 0.02) })
		})
		m.lathe(iron, vec{0, 0.4, 0}, 4, outline{{0.34, 0}, {0.08, 0.2}, {0, 0.36}})
	})
	m.lying(veilLift, func() { m.halo(vec{}, 0.75) })
}

func brazier(m *model) {
	m.lathe(iron, vec{}, 8, outline{{0.3, 0}, {0.26, 0.08}, {0.07, 0.2}, {0.06, 0.7}, {0.3, 0.86}, {0.37, 1.04}})
	m.lathe(gold, vec{0, 1, 0}, 8, outline{{0.39, 0}, {0.39, 0.07}})
	m.lathe(soot, vec{0, 1.07, 0}, 8, outline{{0.33, 0}, {0.2, 0.04}})
	blaze(m, vec{0, 1.08, 0}, 0.17)
	m.lying(veilLift, func() { m.halo(vec{}, 0.9) })
}

// fireplace stands with its back against a wall.
func fireplace(m *model) {
	m.block(greyStone, vec{0, 0, 0.6}, vec{2.5, 0.14, 1.2})
	for row := range 3 {
		for _, x := range []float64{-0.92, 0.92} {
			m.block(m.weathered(trim, greyStone), vec{x, 0.14 + 0.44*float64(row), 0.38}, vec{0.42, 0.44, 0.76})
		}
	}
	m.block(darkWood, vec{0, 1.46, 0.46}, vec{2.5, 0.24, 0.92})
	for row := range 8 {
		taper := float64(min(row, 3))
		half, depth := 1.08-0.14*taper, 0.76-0.09*taper
		at := m.cuts(-half, half, 3-row%2)
		for i := range len(at) - 1 {
			foot := vec{(at[i] + at[i+1]) / 2, 1.7 + 0.475*float64(row), depth / 2}
			m.block(m.weathered(greyStone, terracotta.toward(greyStone, 0.6)), foot, vec{at[i+1] - at[i], 0.475, depth})
		}
	}
	m.occlude()
	m.glowing(func() { m.box(soot, vec{0, 0.14, 0.04}, vec{1.44, 1.32, 0.08}) })
	for _, turn := range []float64{-16, 20} {
		m.at(vec{0, 0.22, 0.55}, vec{0, turn, 90}, func() { m.lathe(darkWood, vec{}, 6, outline{{0.09, -0.55}, {0.09, 0.55}}) })
	}
	blaze(m, vec{0, 0.26, 0.55}, 0.27)
	m.lying(veilLift, func() { m.halo(vec{0, -1.2, 0}, 1.3) })
}
