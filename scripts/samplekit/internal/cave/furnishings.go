package cave

import (
	"image"
	"image/color"
	"math"
)

// furnish draws the sheet's last two rows.
func furnish(tile func(column, row int) picture) {
	slope(tile(0, 8), func(x int) int { return 15 - x })
	slope(tile(1, 8), func(x int) int { return x })
	for x := 0; x < 15; x += 5 {
		tile(2, 8).stamp(x+1, 8, digits(iron), "..3", "..3", ".32", ".321", ".321", "3221", "32211", "11100")
	}
	for y := range 16 {
		tile(3, 8).stamp(2, y, digits(wood), []string{"031......031", "033444444331", "021111111121", "031......031"}[y%4])
	}
	for n := range 3 {
		for blade := range 5 {
			x, tall := 1+3*blade+chance(2, n, blade), 2+chance(4, blade, n, 5)
			for y := range tall {
				tile(4+n, 8).dot(x+y/3*(blade%2*2-1), 15-y, moss[min(2+y/2, 4)])
			}
		}
	}
	vine(tile(7, 8), 15)
	vine(tile(5, 9), 9)
	for frame := range 4 {
		water(tile(frame, 9), func(x int) int { return 4 + int(math.Round(1.2*math.Sin(float64(x+4*frame)*math.Pi/8))) })
	}
	water(tile(4, 9), func(int) int { return -2 })
}

// slope is rock under moss, whose top at each X is given.
func slope(p picture, surface func(x int) int) {
	lit := paving{p.Rect.Size(), []image.Point{{2, 2}, {10, 3}, {15, 8}, {3, 13}, {11, 13}, {7, 8}}}
	for n := range 256 {
		switch x, y := n%16, n/16; {
		case y < surface(x):
		case y-surface(x) < 5:
			p.dot(x, y, moss[[]int{3, 3, 2, 1, 0}[y-surface(x)]])
		default:
			p.dot(x, y, stone[[]int{2, 4, 5, 6}[lit.relief(x, y)]])
		}
	}
}

func vine(p picture, length int) {
	for y := range length {
		x := 7 + y/3%2
		p.dot(x, y, moss[1])
		if y%3 == 1 {
			p.box(x+y%2*3-2, y, 2, 2, moss[2])
		}
	}
}

// water can be seen through.
func water(p picture, surface func(x int) int) {
	for n := range 256 {
		x, y := n%16, n/16
		if depth := y - surface(x); depth >= 0 {
			c := aqua[max(3-depth, 1)]
			p.SetNRGBA(x, y, color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), uint8(max(240-50*depth, 140))})
		}
	}
}

// coin is 4 frames of 12 by 12.
func coin() picture {
	sheet := blank(48, 12)
	for frame, half := range []float64{4.6, 3.2, 1.2, 3.2} {
		p := sheet.part(12*frame, 0, 12, 12)
		for n := range 144 {
			x, y := float64(n%12)-5.5, float64(n/12)-5.5
			if far := math.Hypot(x/half, y/4.6); far < 0.5 {
				p.dot(n%12, n/12, fire[3])
			} else if far < 1 {
				p.dot(n%12, n/12, fire[2-min(int(max(x+y, 0)/3), 1)])
			}
		}
		p.edge(outline)
	}
	return sheet
}

// depths is the far part of the cave, which repeats from side to side.
func depths() picture {
	const width, height = 256, 224
	p := blank(width, height)
	p.box(0, 0, width, height, 0x232652)
	for layer, shade := range []ink{0x1d2046, 0x171938} {
		for x := range width {
			wave := func(turns, phase int) float64 {
				return math.Abs(math.Sin((float64(x*turns)/width + float64(phase)/7) * math.Pi))
			}
			hang, rise := 104-22*layer-int(26*wave(5+2*layer, layer)+10*wave(13, 2+layer)), 96-20*layer-int(30*wave(4+3*layer, 3)+9*wave(11, layer))
			p.box(x, 0, 1, hang, shade)
			p.box(x, height-rise, 1, rise, shade)
		}
	}
	for n := range 14 {
		p.dot(chance(width, n, 1), 70+chance(90, n, 2), aqua[1+chance(2, n)])
	}
	return p
}
