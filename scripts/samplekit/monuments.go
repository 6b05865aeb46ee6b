package main

// plinth is 1.1 m high.
func plinth(m *model) {
	m.block(greyStone, vec{}, vec{0.86, 0.16, 0.86})
	m.block(trim, vec{0, 0.16, 0}, vec{0.7, 0.12, 0.7})
	m.block(trim, vec{0, 0.28, 0}, vec{0.54, 0.6, 0.54})
	m.block(gold, vec{0, 0.88, 0}, vec{0.62, 0.08, 0.62})
	m.block(trim, vec{0, 0.96, 0}, vec{0.76, 0.14, 0.76})
	m.occlude()
	m.shadow(rectangle(-0.38, -0.38, 0.38, 0.38), 0.25)
}

func fountain(m *model) {
	const sides = 10
	sector := func(inner, outer float64) outline {
		const half = 180.0 / sides
		return outline{polar(inner, -half), polar(outer, -half), polar(outer, half), polar(inner, half)}
	}
	m.around(sides, func(int) {
		m.lying(0, func() {
			m.slab(m.weathered(greyStone, stone), sector(1.2, 1.5), 0, 0.42, 0.03)
			m.slab(m.vary(trim), sector(1.15, 1.58), 0.42, 0.58, 0.035)
		})
	})
	m.lathe(trim, vec{}, sides, outline{
		{0.42, 0.3}, {0.38, 0.55}, {0.2, 0.7}, {0.18, 1.1}, {0.62, 1.32}, {0.76, 1.52}, {0.64, 1.52}, {0.6, 1.42},
		{0.14, 1.42}, {0.11, 1.9}, {0.34, 2.1}, {0.26, 2.12},
	})
	m.occlude()
	pool := func(radius, height float64) {
		rim := m.ring(m.target, circle(sides, radius).level(height), func(vec) color { return water.at(0.6) }, 1)
		m.target.join(rim, m.ring(m.target, []vec{{0, height, 0}}, func(vec) color { return foam.foot }, 1))
	}
	m.glowing(func() {
		pool(1.3, 0.4)
		pool(0.66, 1.48)
		m.lathe(foam, vec{0, 2.12, 0}, 6, outline{{0.24, 0}, {0.06, 0.06}, {0.05, 0.25}, {0.11, 0.38}, {0, 0.47}})
		m.around(5, func(int) {
			m.lathe(foam, vec{0.96, 0.4, 0}, 6, outline{{0.16, 0.01}, {0.04, 0.07}})
			var jet [][]vec
			for _, p := range (outline{{0.96, 0.4}, {0.93, 0.95}, {0.86, 1.35}, {0.77, 1.54}, {0.6, 1.56}}) {
				jet = append(jet, rectangle(p[0]-0.025, -0.045, p[0]+0.025, 0.045).level(p[1]))
			}
			m.skin(foam, jet...)
		})
	})
	m.shadow(circle(sides, 1.4), 0.5)
}
