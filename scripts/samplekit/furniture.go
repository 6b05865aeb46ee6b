package main

import "plinth/engine/geom"

// crate is a cube of 0.8 m.
func crate(m *model) {
	m.box(wood, vec{0, 0.02, 0}, vec{0.72, 0.75, 0.72})
	frame := wood.toward(darkWood, 0.55)
	m.around(4, func(int) {
		m.box(m.vary(frame), vec{0.345, 0, 0.345}, vec{0.11, 0.8, 0.11})
		for _, y := range []float64{0, 0.69} {
			m.box(m.vary(frame), vec{0, y, 0.345}, vec{0.58, 0.11, 0.1})
		}
		m.beam(frame, geom.Vec2{-0.3, 0.1}, geom.Vec2{0.3, 0.7}, 0.1, 0.35, 0.385)
	})
	m.shadow(rectangle(-0.3, -0.3, 0.3, 0.3), 0.25)
}

func barrel(m *model) {
	m.lathe(wood.toward(darkWood, 0.25), vec{}, 10,
		outline{{0.31, 0}, {0.39, 0.3}, {0.39, 0.62}, {0.32, 0.92}, {0.27, 0.92}, {0.27, 0.87}, {0, 0.87}})
	m.occlude()
	m.lathe(iron, vec{}, 10, outline{{0.365, 0.15}, {0.39, 0.24}})
	m.lathe(iron, vec{}, 10, outline{{0.392, 0.68}, {0.372, 0.77}})
	m.shadow(circle(10, 0.28), 0.3)
}

// trestle is 2 m of boards on two supports.
func trestle(m *model, boards int, height float64) {
	width := 0.33 * float64(boards)
	for i := range boards {
		z := 0.33*(float64(i)+0.5) - width/2
		m.block(m.vary(wood).times(1.1), vec{0, height - 0.09, z}, vec{1.98 + m.spread(0.02), 0.09, 0.33})
	}
	for _, x := range []float64{-0.7, 0.7} {
		m.box(darkWood, vec{x, 0.08, 0}, vec{0.1, height - 0.17, width * 0.55})
		m.block(darkWood, vec{x, 0, 0}, vec{0.16, 0.1, width * 0.9})
	}
	m.box(darkWood, vec{0, height * 0.4, 0}, vec{1.6, 0.1, 0.08})
	m.shadow(rectangle(-0.8, -width*0.35, 0.8, width*0.35), 0.3)
}

func table(m *model) { trestle(m, 3, 0.8) }
func bench(m *model) { trestle(m, 1, 0.46) }

// feast goes on a table.
func feast(m *model) {
	m.box(teal, vec{}, vec{1.9, 0.015, 0.34})
	m.around(2, func(int) {
		for _, x := range []float64{-0.5, 0.45} {
			m.lathe(linen, vec{x, 0, 0.32}, 8, outline{{0.09, 0}, {0.14, 0.035}})
			m.lathe(gold, vec{x + 0.25, 0, 0.3}, 5, outline{{0.045, 0}, {0.015, 0.05}, {0.055, 0.1}, {0.055, 0.17}})
		}
	})
	m.lathe(darkWood, vec{}, 8, outline{{0.12, 0}, {0.23, 0.12}})
	m.around(4, func(i int) { m.bead([]paint{crimson, autumn}[i%2], vec{0.11, 0.11, 0}, 0.08) })
	m.lathe(terracotta, vec{-0.6, 0, 0}, 6, outline{{0.08, 0}, {0.13, 0.13}, {0.05, 0.28}, {0.07, 0.34}})
	m.lathe(gold, vec{0.6, 0, 0}, 6, outline{{0.09, 0}, {0.025, 0.06}, {0.07, 0.14}})
	m.lathe(linen, vec{0.6, 0.14, 0}, 6, outline{{0.035, 0}, {0.035, 0.2}})
	flame(m, vec{0.6, 0.34, 0}, 0.04)
}

func bookcase(m *model) {
	m.box(darkWood.times(0.55), vec{0, 0, -0.18}, vec{1.4, 2.2, 0.04})
	for _, x := range []float64{-0.72, 0.72} {
		m.box(darkWood, vec{x, 0, 0}, vec{0.09, 2.2, 0.42})
	}
	m.block(darkWood, vec{0, 2.2, 0}, vec{1.64, 0.12, 0.5})
	covers := []paint{crimson, teal, gold, linen, needles, terracotta}
	for shelf := range 4 {
		y := 0.53 * float64(shelf)
		m.box(wood, vec{0, y, 0}, vec{1.36, 0.08, 0.38})
		at := m.cuts(-0.66, 0.66, 9)
		for i := range len(at) - 1 {
			if pick := m.random.IntN(len(covers) + 1); pick < len(covers) {
				size := vec{at[i+1] - at[i] - 0.015, 0.34 + m.spread(0.06), 0.28}
				m.box(m.vary(covers[pick]), vec{(at[i] + at[i+1]) / 2, y + 0.08, m.spread(0.02)}, size)
			}
		}
	}
	m.shadow(rectangle(-0.7, -0.15, 0.7, 0.15), 0.3)
}
