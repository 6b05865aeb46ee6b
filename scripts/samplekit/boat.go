package main

import "plinth/engine/geom"

// boat is a rowing boat with its bow toward +X. Its origin goes on the water.
func boat(m *model) {
	deck := outline{{-1, -0.3}, {-0.4, -0.46}, {0.3, -0.44}, {0.8, -0.26}, {1.15, 0}, {0.8, 0.26}, {0.3, 0.44}, {-0.4, 0.46}, {-1, 0.3}}
	strake := func(p paint, fromInset, from, toInset, to float64) {
		lower := m.ring(m.target, deck.inset(fromInset).level(from), func(vec) color { return p.foot }, 1)
		m.target.join(lower, m.ring(m.target, deck.inset(toInset).level(to), func(vec) color { return p.top }, 1))
	}
	strake(crimson, 0.14, 0, 0.02, 0.24)
	strake(linen, 0.02, 0.24, 0, 0.34)
	strake(wood.times(1.1), 0, 0.34, 0.07, 0.34)
	strake(paint{wood.foot, darkWood.foot}, 0.07, 0.34, 0.18, 0.05)
	m.shell(darkWood, deck.inset(0.18).level(0.05))
	for _, x := range []float64{-0.55, 0.25} {
		m.box(wood, vec{x, 0.23, 0}, vec{0.24, 0.05, 0.74})
	}
	m.lying(0.28, func() {
		m.beam(trim, geom.Vec2{-0.7, -0.1}, geom.Vec2{0.4, 0.06}, 0.05, 0, 0.04)
		m.beam(trim, geom.Vec2{0.4, 0.06}, geom.Vec2{0.75, 0.11}, 0.14, 0, 0.04)
	})
	m.shadow(deck.inset(0.1), 0.3)
}
