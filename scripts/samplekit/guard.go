package main

import "plinth/engine/geom"

var skinTone = blend(0xe0a070, 0xf5c49a)

// limbs are the joints of one side of the guard.
type limbs struct{ arm, forearm, thigh, shin int }

// guard is 1.8 m tall, and has the clips Idle, Walk, Wave and Jump.
func guard(m *model) {
	hips := m.joint("Hips", -1, vec{0, 0.86, 0})
	chest := m.joint("Chest", hips, vec{0, 1.05, 0})
	head := m.joint("Head", chest, vec{0, 1.4, 0})
	m.bending(hips, chest, func() {
		m.lathe(crimson, vec{}, 8, outline{{0.26, 0.68}, {0.21, 0.94}, {0.22, 1.05}, {0.25, 1.16}, {0.25, 1.32}, {0.1, 1.41}})
		m.lathe(darkWood, vec{}, 8, outline{{0.228, 0.9}, {0.228, 0.97}})
		m.box(gold, vec{0, 0.89, 0.22}, vec{0.09, 0.09, 0.03})
	})
	m.bending(head, head, func() {
		m.lathe(skinTone, vec{}, 8, outline{{0.08, 1.38}, {0.15, 1.45}, {0.16, 1.62}})
		m.lathe(iron, vec{}, 8, outline{{0.25, 1.59}, {0.18, 1.63}, {0.16, 1.73}, {0.08, 1.8}, {0, 1.82}})
		m.bead(gold, vec{0, 1.8, 0}, 0.035)
		m.box(skinTone.times(0.92), vec{0, 1.48, 0.16}, vec{0.045, 0.06, 0.05})
		for _, x := range []float64{-0.065, 0.065} {
			m.box(solid(0x2a2030), vec{x, 1.525, 0.14}, vec{0.03, 0.035, 0.025})
		}
	})
	left, right := guardSide(m, "Left", 1, hips, chest), guardSide(m, "Right", -1, hips, chest)
	standing := func(phase float64) map[int]vec {
		sin, cos := geom.SinCos(phase)
		return map[int]vec{
			chest: {1.5 * cos, 4 * sin, 0}, left.arm: {0, 0, 8 + cos}, right.arm: {0, 0, -8 - cos}, left.forearm: {-12, 0, 0}, right.forearm: {-12, 0, 0},
			head: {0, 24 * sin, 0},
		}
	}
	m.clips = []clip{
		{"Idle", 5, func(phase float64) (map[int]vec, float64) { return standing(phase), 0 }},
		{"Walk", 1, func(phase float64) (map[int]vec, float64) {
			sin, cos := geom.SinCos(phase)
			return map[int]vec{
				hips: {0, -5 * sin, 0}, chest: {3, 10 * sin, 0}, head: {0, -5 * sin, 0},
				left.thigh: {-28*sin - 8*max(cos, 0), 0, 0}, left.shin: {5 + 50*max(cos, 0), 0, 0}, left.arm: {24 * sin, 0, 8}, left.forearm: {-25 + 12*sin, 0, 0},
				right.thigh: {28*sin - 8*max(-cos, 0), 0, 0}, right.shin: {5 + 50*max(-cos, 0), 0, 0}, right.arm: {-24 * sin, 0, -8}, right.forearm: {-25 - 12*sin, 0, 0},
			}, -0.06 * sin * sin
		}},
		{"Wave", 1, func(phase float64) (map[int]vec, float64) {
			sin, _ := geom.SinCos(phase)
			pose := standing(0)
			pose[right.arm], pose[right.forearm], pose[head] = vec{0, 0, -115 - 5*sin}, vec{0, 0, -45 - 28*sin}, vec{0, 0, -6}
			return pose, 0
		}},
		{"Jump", 1, func(phase float64) (map[int]vec, float64) {
			sin, _ := geom.SinCos(phase)
			return map[int]vec{
				chest: {8, 0, 0}, left.arm: {-20, 0, 55 + 6*sin}, right.arm: {-20, 0, -55 - 6*sin}, left.forearm: {-40, 0, 0}, right.forearm: {-40, 0, 0},
				left.thigh: {-55, 0, 0}, left.shin: {70, 0, 0}, right.thigh: {10, 0, 0}, right.shin: {45, 0, 0},
			}, 0
		}},
	}
}

func guardSide(m *model, name string, side float64, hips, chest int) (l limbs) {
	m.at(vec{0.3 * side, 0, 0}, vec{}, func() {
		l.arm = m.joint(name+" arm", chest, vec{0, 1.3, 0})
		l.forearm = m.joint(name+" forearm", l.arm, vec{0, 1.04, 0})
		m.joint(name+" hand", l.forearm, vec{0, 0.8, 0})
		m.bending(l.arm, l.forearm, func() {
			m.lathe(linen, vec{}, 6, outline{{0.055, 0.82}, {0.065, 0.96}, {0.066, 1.04}, {0.07, 1.12}, {0.075, 1.3}})
			m.lathe(iron, vec{}, 6, outline{{0.11, 1.22}, {0.1, 1.33}, {0, 1.39}})
			m.bead(skinTone, vec{0, 0.71, 0}, 0.068)
		})
	})
	m.at(vec{0.11 * side, 0, 0}, vec{}, func() {
		l.thigh = m.joint(name+" thigh", hips, vec{0, 0.8, 0})
		l.shin = m.joint(name+" shin", l.thigh, vec{0, 0.44, 0})
		m.joint(name+" foot", l.shin, vec{0, 0.06, 0})
		m.bending(l.thigh, l.shin, func() {
			m.lathe(teal.times(0.7), vec{}, 6, outline{{0.07, 0.2}, {0.078, 0.36}, {0.08, 0.44}, {0.088, 0.52}, {0.1, 0.82}})
			m.lathe(darkWood, vec{}, 6, outline{{0.078, 0.05}, {0.09, 0.27}})
			m.block(darkWood, vec{0, 0, 0.04}, vec{0.15, 0.1, 0.27})
		})
	})
	return l
}
