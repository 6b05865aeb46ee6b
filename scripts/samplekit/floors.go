package main

import "plinth/engine/geom"

const floorHeight = 0.5

var tile = rectangle(-1, -1, 1, 1)

// cuts divides a span into count parts of uneven length.
func (m *model) cuts(from, to float64, count int) []float64 {
	step, at := (to-from)/float64(count), []float64{from}
	for i := 1; i < count; i++ {
		at = append(at, from+step*(float64(i)+m.spread(0.2)))
	}
	return append(at, to)
}

// footing is the masonry under a floor, with a course for each half metre.
func footing(m *model, courses int) {
	m.box(mortar, vec{}, vec{1.9, floorHeight*float64(courses) - 0.045, 1.9})
	m.around(4, func(int) {
		for row := range courses {
			bottom := floorHeight * float64(row)
			top := min(bottom+floorHeight, floorHeight*float64(courses)-0.06)
			at := m.cuts(-0.97, 0.97, 2+row%2)
			for i := range len(at) - 1 {
				m.pad(m.weathered(greyStone, stone).times(0.9), rectangle(at[i], bottom, at[i+1], top), 0.945, 1, 0.04)
			}
		}
	})
}

func flagstones(m *model, height float64) {
	const a, b, c = -0.36, 0.3, -0.05
	m.lying(height, func() {
		for _, o := range []outline{
			rectangle(-1, -1, c, a), rectangle(c, -1, 0.5, a), rectangle(0.5, -1, 1, c),
			rectangle(-1, a, a, 0.45), rectangle(a, a, 0.5, b), rectangle(0.5, c, 1, b+0.2),
			rectangle(-1, 0.45, a, 1), rectangle(a, b, 0.5, 1), rectangle(0.5, b+0.2, 1, 1),
		} {
			var worn outline
			kept := m.random.IntN(2)
			for i, p := range o {
				if i%2 == kept {
					worn = append(worn, p)
					continue
				}
				for _, next := range []geom.Vec2{o[(i+3)%4], o[(i+1)%4]} {
					worn = append(worn, p.Add(next.Sub(p).Normalize().Mul(0.09+m.spread(0.04))))
				}
			}
			m.pad(m.weathered(paving, greyPaving), worn, -0.06, 0, 0.035)
		}
	})
}

func flagstoneFloor(m *model) {
	footing(m, 1)
	flagstones(m, floorHeight)
	m.occlude()
	grout(m, floorHeight)
}

// terrace is a floor that is raised by the height of the stairs.
func terrace(m *model) {
	footing(m, 3)
	flagstones(m, 3*floorHeight)
	m.occlude()
	grout(m, 3*floorHeight)
}

// grout closes the joints of a floor out to the tile's edge.
func grout(m *model, height float64) {
	m.box(mortar, vec{0, height - 0.08, 0}, vec{2, 0.045, 2})
}

func plankFloor(m *model) {
	footing(m, 1)
	m.occlude()
	m.box(darkWood.times(0.7), vec{0, floorHeight - 0.1, 0}, vec{2, 0.07, 2})
	m.lying(floorHeight, func() {
		for row := range 6 {
			y, joint := float64(row)/3-1, float64(row%3-1)*0.5+m.spread(0.1)
			for _, o := range []outline{rectangle(-1, y, joint, y+1.0/3), rectangle(joint, y, 1, y+1.0/3)} {
				p := m.weathered(darkWood.toward(wood, 0.22), darkWood)
				m.pad(paint{p.foot.Mul(0.85), p.top}, o, -0.03, 0, 0.015)
			}
		}
	})
}

// sheet is a tile's top, mottled inside and of one colour along its edges, so that tiles meet unseen.
func sheet(m *model, p paint, height float64) {
	const cells = 4
	var last []int
	for row := range cells + 1 {
		var line []int
		for column := range cells + 1 {
			point, t := vec{2*float64(column)/cells - 1, height, 2*float64(row)/cells - 1}, 0.5
			if row%cells != 0 && column%cells != 0 {
				point, t = point.Add(vec{m.spread(0.15), 0, m.spread(0.15)}), m.random.Float64()
			}
			line = append(line, m.ring(m.target, []vec{point}, func(vec) color { return p.at(t) }, 1)...)
			if row > 0 && column > 0 {
				m.target.face(last[column-1], line[column-1], line[column], last[column])
			}
		}
		last = line
	}
}

// bank is the four sides of a tile between two heights.
func bank(m *model, p paint, bottom, top float64) {
	ring := func(c color, y float64) []int {
		return m.ring(m.target, tile.level(y), func(vec) color { return c }, 1)
	}
	m.target.join(ring(p.foot, bottom), ring(p.top, top))
}

func grassFloor(m *model) {
	m.skin(earth, tile.inset(0.015).level(0), tile.inset(0.015).level(0.42))
	bank(m, grass.times(0.85), 0.4, floorHeight)
	sheet(m, grass, floorHeight)
	m.around(4, func(int) {
		at := m.cuts(-1, 1, 4)
		for i := range len(at) - 1 {
			tongue := []vec{{at[i], 0.4, 1}, {(at[i] + at[i+1]) / 2, 0.29 + m.spread(0.05), 1}, {at[i+1], 0.4, 1}}
			m.target.face(m.ring(m.target, tongue, func(vec) color { return grass.foot.Mul(0.85) }, 1)...)
		}
	})
	m.around(3, func(i int) {
		foot := vec{0.42 + m.spread(0.2), floorHeight, 0.4 + m.spread(0.2)}
		for range 3 {
			m.blade(paint{grass.foot.Mul(0.85), leaf.top}, foot.Add(vec{m.spread(0.08), 0, m.spread(0.08)}), 0.045, 0.17+m.spread(0.05))
		}
		if i == 0 {
			m.bead(linen, foot.Add(vec{-0.25, 0, 0.1}), 0.045)
		}
	})
}

func waterFloor(m *model) {
	const level = 0.22
	bank(m, water, 0, level)
	sheet(m, paint{water.at(0.6), water.top}, level)
	m.around(2, func(i int) {
		m.at(vec{0.45 + m.spread(0.2), level + veilLift, 0.4 + m.spread(0.3)}, vec{}, func() {
			ripple := outline{{-0.3, 0}, {0, -0.03}, {0.3, 0}, {0, 0.03}}
			m.target.face(m.ring(m.target, ripple.level(0), func(vec) color { return foam.at(0.3 * float64(i)) }, 1)...)
		})
	})
}

// stairs climb 1 m toward -Z.
func stairs(m *model) {
	for step := range 5 {
		y, z := 0.2*float64(step), 0.8-0.4*float64(step)
		at := m.cuts(-0.75, 0.75, 2+step%2)
		for i := range len(at) - 1 {
			m.block(m.weathered(trim, stone).times(0.93), vec{(at[i] + at[i+1]) / 2, y, z}, vec{at[i+1] - at[i], 0.2, 0.4})
		}
		if step > 0 {
			m.box(mortar, vec{0, 0, z - 0.02}, vec{1.6, y + 0.05, 0.36})
		}
		for _, x := range []float64{-0.875, 0.875} {
			m.block(m.weathered(greyStone, stone), vec{x, 0, z}, vec{0.25, y + 0.36, 0.4})
		}
	}
	m.occlude()
	m.shadow(tile, 0.3)
}

// bridge spans one tile along Z, and rests on the floors at both ends.
func bridge(m *model) {
	rise := func(along float64) float64 { return 0.3 * (1 - along*along/1.96) }
	m.at(vec{}, vec{0, 90, 0}, func() {
		for i := range 9 {
			from, to := 0.31*float64(i)-1.39, 0.31*float64(i)-1.1
			m.beam(m.vary(wood), geom.Vec2{from, rise(from) + 0.04}, geom.Vec2{to, rise(to) + 0.04}, 0.08, -0.78+m.spread(0.03), 0.78)
		}
		posts := []float64{-1.25, -0.42, 0.42, 1.25}
		for _, z := range []float64{-0.82, 0.82} {
			for i, x := range posts {
				m.block(darkWood, vec{x, rise(x) - 0.06, z}, vec{0.15, 0.88, 0.15})
				if i > 0 {
					from, to := geom.Vec2{posts[i-1], rise(posts[i-1])}, geom.Vec2{x, rise(x)}
					m.beam(darkWood, from, to, 0.12, z-0.06, z+0.06)
					m.beam(wood, from.Add(geom.Vec2{0, 0.65}), to.Add(geom.Vec2{0, 0.65}), 0.09, z-0.045, z+0.045)
				}
			}
		}
	})
	m.occlude()
}
