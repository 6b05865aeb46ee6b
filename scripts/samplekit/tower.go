package main

const towerRadius = 1.85

// tower is one round storey, 3 m high.
func tower(m *model) {
	const sides, half = 14, 0.41
	m.lathe(mortar, vec{}, sides, outline{{towerRadius - 0.08, 0}, {towerRadius - 0.08, 3}})
	for row := range 6 {
		bottom := courseHeight * float64(row)
		m.at(vec{}, vec{0, 180 * float64(row) / sides, 0}, func() {
			m.around(sides, func(int) {
				o := rectangle(-half, bottom, half, bottom+courseHeight)
				m.pad(m.weathered(stone, greyStone), o, towerRadius-0.06, towerRadius+m.spread(0.015), 0.04)
			})
		})
	}
	m.occlude()
	slit := arch{radius: 0.19, sill: 1.2, spring: 1.95}.opening()
	m.around(3, func(int) {
		m.pad(trim, slit.inset(-0.18), towerRadius-0.1, towerRadius+0.1, 0.03)
		m.prism(darkWood, slit.inset(-0.04), towerRadius, towerRadius+0.115)
		m.glowing(func() { m.prism(lamplight, slit, towerRadius, towerRadius+0.13) })
	})
}

func towerRoof(m *model) {
	m.around(14, func(int) { m.box(darkWood, vec{0, 0, towerRadius}, vec{0.2, 0.3, 0.44}) })
	m.lathe(trim, vec{}, 14, outline{{towerRadius + 0.06, 0}, {towerRadius + 0.06, 0.34}})
	radii := []float64{2.3, 1.85, 1.45, 1.1, 0.78, 0.48, 0.22}
	for row, radius := range radii[:len(radii)-1] {
		count, next := 18-2*row, radii[row+1]-0.1
		m.at(vec{0, 0.3 + 0.52*float64(row), 0}, vec{0, 9 * float64(row), 0}, func() {
			m.lathe(slate.times(0.5), vec{}, count, outline{{radius - 0.12, 0}, {next - 0.04, 0.58}})
			m.around(count, func(int) {
				a, b := polar(radius, 180/float64(count)), polar(next, 180/float64(count))
				shingle := []vec{{-a[1], 0.04, a[0]}, {0, -0.06, radius + 0.06}, {a[1], 0.04, a[0]}, {b[1], 0.62, b[0]}, {-b[1], 0.62, b[0]}}
				p := m.vary(slate).times(1.15)
				base := m.frame.Origin[1]
				m.target.face(m.ring(m.target, shingle, func(v vec) color { return p.at((v[1] - base) / 0.62) }, 1)...)
			})
		})
	}
	m.lathe(gold, vec{0, 3.35, 0}, 8, outline{{0.28, 0}, {0.07, 0.35}, {0.13, 0.45}, {0.035, 0.56}, {0.03, 1.35}, {0, 1.45}})
	var flag [][]vec
	for i := range 5 {
		half, z := 0.26-0.06*float64(i), 0.09*float64(i%2)
		x := 0.3 * float64(i)
		flag = append(flag, []vec{{x, 4.38 - half, z - 0.01}, {x, 4.38 + half, z - 0.01}, {x, 4.38 + half, z + 0.01}, {x, 4.38 - half, z + 0.01}})
	}
	m.skin(crimson.times(1.15), flag...)
}
