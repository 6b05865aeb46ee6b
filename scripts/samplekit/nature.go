package main

func broadleaf(m *model, foliage paint) {
	m.lathe(darkWood, vec{}, 6, outline{{0.36, 0}, {0.22, 0.3}, {0.17, 1.3}, {0.2, 1.7}, {0.1, 2.8}})
	m.around(3, func(int) {
		m.at(vec{0, 1.3, 0}, vec{42, 0, 0}, func() { m.lathe(darkWood, vec{}, 5, outline{{0.11, 0}, {0.06, 1.2}}) })
	})
	crown := func(from, to float64) paint { return paint{foliage.at(from), foliage.at(to)} }
	m.around(6, func(i int) {
		radius := 0.72 + m.spread(0.1)
		m.lump(crown(0, 0.85), vec{0, 2.4 + 0.25*float64(i%2), 0.92}, radius, radius*0.85)
	})
	m.around(3, func(int) { m.lump(crown(0.2, 1), vec{0.45, 3.25 + m.spread(0.12), 0.2}, 0.75, 0.62) })
	m.lump(crown(0.5, 1.05), vec{0, 3.75, 0}, 0.6, 0.48)
	m.occlude()
	m.shadow(circle(12, 0.35), 0.65)
}

func pine(m *model) {
	m.lathe(darkWood, vec{}, 6, outline{{0.26, 0}, {0.16, 0.3}, {0.13, 1.2}})
	for tier := range 5 {
		t := float64(tier)
		skirt := circle(14, 1.15-0.19*t).level(0)
		for i := 0; i < len(skirt); i += 2 {
			skirt[i] = skirt[i].Mul(0.82).Add(vec{0, 0.14, 0})
		}
		m.at(vec{0, 0.8 + 0.68*t, 0}, vec{0, 37 * t, 0}, func() {
			m.skin(paint{needles.at(0.7 + 0.08*t), needles.at(0.15*t - 0.2)}, []vec{{0, 0.25, 0}}, skirt, []vec{{0, 1.45 - 0.08*t, 0}})
		})
	}
	m.shadow(circle(12, 0.35), 0.6)
}

func bush(m *model) {
	m.lump(leaf, vec{0, 0.4, 0}, 0.46, 0.42)
	m.around(3, func(int) { m.lump(leaf.times(0.95), vec{0.36, 0.25, 0}, 0.32, 0.27) })
	m.occlude()
	m.around(7, func(i int) {
		m.bead(blossom, []vec{{0.27, 0.68, 0}, {0.42, 0.45, 0}}[i%2], 0.06)
	})
	m.shadow(circle(10, 0.4), 0.35)
}

// rock is meant to sink a little into the ground.
func rock(m *model) {
	granite := blend(0x6f6c7c, 0xcfc6c0)
	m.lump(granite, vec{0, 0.22, 0}, 0.48, 0.36)
	m.lump(granite, vec{0.46, 0.1, 0.26}, 0.26, 0.2)
	m.occlude()
}

// reeds stand on water, beside lily pads.
func reeds(m *model) {
	for i := range 9 {
		foot := vec{m.spread(0.25), 0, m.spread(0.2)}
		m.blade(leaf, foot, 0.05, 0.7+m.spread(0.2))
		if i%3 == 0 {
			m.lathe(leaf, foot, 3, outline{{0.02, 0}, {0.015, 0.85}})
			m.lathe(darkWood, foot, 5, outline{{0.04, 0.8}, {0.04, 1.02}})
		}
	}
	for i, foot := range []vec{{0.7, 0, 0.25}, {1.1, 0, -0.05}, {1.2, 0, 0.45}} {
		radius := 0.24 - 0.04*float64(i)
		m.lathe(grass, foot, 8, outline{{radius, 0}, {radius, 0.035}})
	}
	m.bead(blossom, vec{0.7, 0.035, 0.25}, 0.09)
}
