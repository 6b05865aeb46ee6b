package main

func diamond(y, half float64) outline {
	return outline{{0, y - half*1.3}, {half, y}, {0, y + half*1.3}, {-half, y}}
}

// banner hangs with its back against a wall.
func banner(m *model) {
	cloth := outline{{0, 0}, {0.45, 0.35}, {0.45, 1.9}, {-0.45, 1.9}, {-0.45, 0.35}}
	m.prism(gold, cloth, 0.04, 0.06)
	m.prism(crimson, cloth.inset(0.06), 0.05, 0.08)
	m.prism(gold, diamond(1.1, 0.25), 0.07, 0.1)
	m.prism(crimson, diamond(1.1, 0.11), 0.09, 0.12)
	m.block(darkWood, vec{0, 1.86, 0.065}, vec{1.14, 0.1, 0.13})
}

// carpet is a 2 m length of a runner along Z.
func carpet(m *model) {
	m.lying(0, func() {
		edges := []float64{-0.72, -0.64, -0.56, 0.56, 0.64, 0.72}
		for i := range len(edges) - 1 {
			m.prism([]paint{crimson.times(0.9), gold}[i%2], rectangle(edges[i], -1, edges[i+1], 1), 0, 0.035)
		}
		for _, y := range []float64{-0.5, 0.5} {
			m.prism(gold, diamond(y, 0.24), 0.02, 0.045)
			m.prism(teal, diamond(y, 0.14), 0.03, 0.055)
		}
	})
}

func stall(m *model) {
	for i := range 6 {
		m.block(m.vary(wood), vec{0.32*float64(i) - 0.8, 0, 0.35}, vec{0.32, 0.78, 0.6})
	}
	m.block(darkWood, vec{0, 0.78, 0.38}, vec{2.1, 0.08, 0.8})
	for _, x := range []float64{-1.02, 1.02} {
		m.box(darkWood, vec{x, 0, 0.55}, vec{0.1, 2.1, 0.1})
		m.box(darkWood, vec{x, 0, -0.65}, vec{0.1, 2.5, 0.1})
	}
	for i, fruit := range []paint{crimson, leaf, autumn} {
		m.at(vec{0.62*float64(i) - 0.62, 0.86, 0.45}, vec{}, func() {
			m.box(wood, vec{}, vec{0.54, 0.1, 0.54})
			m.around(4, func(int) { m.bead(m.vary(fruit), vec{0.12, 0.09, 0.12}, 0.11) })
			m.bead(fruit, vec{0, 0.2, 0}, 0.11)
		})
	}
	for i := range 7 {
		p, x := []paint{crimson.times(1.1), linen}[i%2], 0.34*float64(i)-1.02
		m.at(vec{x, 0, 0}, vec{0, -90, 0}, func() {
			m.prism(p, outline{{-0.78, 2.52}, {0.1, 2.3}, {0.1, 2.34}, {-0.78, 2.56}}, -0.17, 0.17)
			m.prism(p, outline{{0.1, 2.3}, {0.8, 1.98}, {0.8, 2.02}, {0.1, 2.34}}, -0.17, 0.17)
		})
		m.prism(p, outline{{x - 0.17, 2.02}, {x - 0.17, 1.86}, {x - 0.08, 1.77}, {x + 0.08, 1.77}, {x + 0.17, 1.86}, {x + 0.17, 2.02}}, 0.8, 0.82)
	}
	m.shadow(rectangle(-0.95, -0.55, 0.95, 0.6), 0.35)
}
