package cave

import (
	"image"
	"math"
)

func crate() picture {
	p, key := blank(16, 16), digits(wood)
	key['i'], key['I'], key['j'] = iron[1], iron[3], iron[2]
	p.stamp(0, 0, key,
		"################",
		"#jjj44444444jjj#",
		"#jIi33233333jIi#",
		"#jii22222222iii#",
		"#43000000004332#",
		"#43021221243212#",
		"#43021221432132#",
		"#32021214321132#",
		"#43021243211232#",
		"#43021432121222#",
		"#43024321221232#",
		"#43043211221232#",
		"#jjj44444444jjj#",
		"#jIi33333233jIi#",
		"#iii11111111iii#",
		"################")
	return p
}

// torch is 4 frames of 16 by 24.
func torch() picture {
	flames := [][]string{
		{"....0", "...00", "...010", "..0110", "..01210", ".012210", ".0123210", ".0123210", "..12321"},
		{"..1", ".....0", "....00", "...0110", "..01210", "..012210", ".0123210", ".0133210", "..12321"},
		{"", ".....1", "...0", "..010", "..0110.0", ".0122100", ".0123210", ".0123310", "..12321"},
		{"...0", "..00", "..010", ".01110", ".012100", ".0122210", ".0133210", ".0123210", "..12321"},
	}
	sheet, key := blank(64, 24), digits(wood)
	key['i'], key['I'], key['j'] = iron[1], iron[2], iron[0]
	for frame, flame := range flames {
		p := sheet.part(16*frame, 0, 16, 24)
		p.stamp(4, 11, key, "IIIIIii", ".Ijijj", "..iij", "..321", "..321", ".IIiij", ".i321j", ".IIiij", "..321", "..210", "...1")
		p.edge(outline)
		p.stamp(3, 2, digits(fire), flame...)
	}
	return sheet
}

// crystals is 4 frames of 24 by 24: a large and a small cluster in blue, and the same in violet.
func crystals() picture {
	type shard struct{ x, lean, length, width float64 }
	clusters := [][]shard{
		{{8, -0.6, 13, 2.4}, {15, 0.5, 16, 2.6}, {11.5, -0.05, 22, 3.2}, {17, 1, 7, 1.8}, {9, -0.3, 8, 2}},
		{{13.5, 0.55, 10, 2.2}, {11, -0.2, 14, 2.6}, {8.5, -0.9, 7, 1.7}},
	}
	sheet := blank(96, 24)
	for frame := range 4 {
		p, ramp := sheet.part(24*frame, 0, 24, 24), [][]ink{aqua, violet}[frame/2]
		for _, s := range clusters[frame%2] {
			sin, cos := math.Sincos(s.lean)
			for n := range 24 * 24 {
				dx, dy := float64(n%24)+0.5-s.x, 23.5-float64(n/24)
				along, across := dx*sin+dy*cos, dx*cos-dy*sin
				width, shade := min(s.width, (s.length-along)*0.75), 2
				switch {
				case math.Abs(across) > width+0.8 || along < -2 || width < 0:
					continue
				case math.Abs(across) > width:
					shade = 0
				case along > s.length-s.width*1.7 && across < 0.4:
					shade = 4
				case across < -s.width/3 || along > s.length-s.width*1.7:
					shade = 3
				case across > s.width/3 || along < 3:
					shade = 1
				}
				p.dot(n%24, n/24, ramp[shade])
			}
		}
		p.stamp(5, 21, digits(stone), "..554......54", ".5443.554.5443", "4433254432433321")
	}
	return sheet
}

// mushrooms is 4 frames of 16 by 16: red ones, glowing ones, a fern and some pebbles.
func mushrooms() picture {
	sheet := blank(64, 16)
	frame := func(n int) picture { return sheet.part(16*n, 0, 16, 16) }
	key := map[rune]ink{'w': 0xf7e8cf, 'W': 0xc2aa9a, 'r': 0xe0503f, 'R': 0x9c2f40, 'o': 0xf98c5a, 'a': aqua[2], 'A': aqua[1], 'l': aqua[3], 'L': aqua[4]}
	frame(0).stamp(1, 6, key, "...ooor", ".oowwrrrr", ".orwrrrwrR", "orrrrrrrRR", "RRRRRRRRRR", "....WW", "....wW....oor", "....wW...orwrR", "...wwW.....W", "...wwWW....w")
	frame(1).stamp(1, 3, key, "......lLl", ".....lLlaa", ".....llaaa", "....aaaaAAA", ".......W", ".lL....w", "lLaa...w", "aaAA...w...lL", "..W...w...laaA", "..w...w....W", "..w...w....w", "...w..w...w", "...w.wW...w")
	frame(2).stamp(1, 7, digits(moss), "......4", "......3...34", ".43...3..3", "...3..2.32", "...32.2.2..33", "33..2.222.2..4", "..2.1221.21", "...2112112", "....11111")
	frame(3).stamp(1, 11, digits(stone), "...6665", "..655554", ".6555444..665", ".5544433.65443", "44433332.44332")
	for _, n := range []int{0, 1, 3} {
		frame(n).edge(outline)
	}
	return sheet
}

// stalactites is 3 frames of 16 by 32, which hang from the top.
func stalactites() picture {
	type spike struct{ x, width, length float64 }
	sheet := blank(48, 32)
	for frame, spikes := range [][]spike{{{12, 2.6, 11}, {7, 5, 30}}, {{4, 3, 13}, {10.5, 4, 21}}, {{3.5, 2.4, 7}, {12, 2.6, 9}, {7.5, 3, 14}}} {
		p := sheet.part(16*frame, 0, 16, 32)
		for _, s := range spikes {
			for n := range 16 * int(s.length) {
				x, y := n%16, n/16
				width := 0.55 + (s.width-0.55)*math.Pow(1-float64(y/3*3)/s.length, 1.4)
				if across := (float64(x) + 0.5 - s.x) / width; math.Abs(across) <= 1 {
					shade := 5 - int((across+1)*1.4)
					if y%6 == 5 && across > -0.5 || y == 0 {
						shade--
					}
					p.dot(x, y, stone[shade])
				}
			}
		}
		p.edge(outline)
	}
	return sheet
}

// doorway is 40 by 48: a wooden door in an arch of stones.
func doorway() picture {
	p := blank(40, 48)
	// block numbers the stone at a pixel; it is -1 outside the arch, and -2 within.
	block := func(x, y int) int {
		dx, dy := float64(x)-19.5, max(20.5-float64(y), 0)
		switch radius := math.Hypot(dx, dy); {
		case math.Abs(dx) < 3 && y > 0 && y < 11:
			return 4
		case radius > 18.4:
			return -1
		case radius < 12:
			return -2
		case dy > 0:
			return int(math.Atan2(dy, dx) / math.Pi * 9)
		}
		return 10 + (y-21)/7
	}
	for n := range 40 * 48 {
		x, y := n%40, n/40
		switch b := block(x, y); {
		case b == -1:
		case b == -2 && (block(x-1, y) != b || block(x+1, y) != b || block(x, y-2) != b):
			p.dot(x, y, outline)
		case b == -2 && (x%5 == 2 || block(x-2, y-4) != b):
			p.dot(x, y, wood[1-max(0, 1-(x+3)%5)])
		case b == -2:
			p.dot(x, y, wood[2+max(0, 1-(x+2)%5)*chance(2, x, y/4)])
		case block(x+1, y) != b || block(x, y+1) != b:
			p.dot(x, y, stone[2])
		case block(x-1, y) != b || block(x, y-1) != b:
			p.dot(x, y, stone[6])
		default:
			p.dot(x, y, stone[4+min(chance(9, x/2, y), 1)*min(chance(4, b), 1)])
		}
	}
	for _, y := range []int{21, 38} {
		p.stamp(9, y, digits(iron), "1211112111121111211121", "1111111111111111111111", "0000000000000000000000")
	}
	p.stamp(24, 28, digits(fire), "..2", ".2.2", "2...1", ".1.1", "..1")
	p.stamp(18, 3, digits(aqua), ".32", "3421", "3221", ".11")
	for _, at := range []image.Point{{5, 8}, {1, 43}, {31, 44}, {29, 19}} {
		p.stamp(at.X+1, at.Y, digits(moss), "..332", ".32221", "2211.1", "21.1", "1")
	}
	p.edge(outline)
	return p
}

func lanternIcon() picture {
	p, key := blank(16, 16), digits(fire)
	key['i'], key['I'], key['j'] = iron[1], iron[3], iron[2]
	p.stamp(3, 1, key,
		"...jIIj",
		"..j....i",
		"..j....i",
		"...IIji",
		".IIIjjjii",
		"Ijjjjjiiii",
		".j111111i",
		".j122321i",
		".j123321i",
		".j233332i",
		".j233332i",
		".j123321i",
		"IIIjjjjiii",
		".jjiiiiii")
	p.edge(outline)
	return p
}
