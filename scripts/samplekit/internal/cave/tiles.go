package cave

import (
	"image"
	"math"
)

// The sides of a rock tile that face the air, and the corners at which only the air across from it does.
const (
	left = 1 << iota
	right
	top
	bottom
	topLeft
	topRight
	bottomLeft
	bottomRight
)

// tiles is a sheet of 8 by 10:
//
//	A1:D4  rock with each set of edges    E1:H1 tops, E2:H2 fill, E3:H3 ceilings, E4:H4 inner corners
//	A5:F8  the back wall, which repeats   G5:H8 platforms, and a mine's timbers
//	A9:H9  slopes, spikes, a ladder, grass and a vine   A10:F10 water, and another vine
func tiles() picture {
	p := blank(128, 160)
	tile := func(column, row int) picture { return p.part(16*column, 16*row, 16, 16) }
	for i := range 4 {
		for j, level := range []int{top, 0, bottom, top | bottom} {
			rock(tile(i, j), []int{left, 0, right, left | right}[i]|level, 0)
			rock(tile(4+i, j), []int{top, 0, bottom, topLeft << i}[j], 1+i)
		}
	}
	tile(6, 1).stamp(5, 5, map[rune]ink{'a': wood[2], 'b': fire[2], 'c': stone[0]}, "ba", "aac..b", ".c...ac", "", "..ba", "..cc")
	tile(7, 1).stamp(5, 5, digits(stone), ".4443", "43003 ", "40430.", "403.03", ".4333", "..000")
	backWall(p.part(0, 64, 96, 64))
	platform(tile(6, 4), false)
	platform(tile(7, 4), true)
	timbers(tile(6, 5), tile(7, 5), tile(6, 6), tile(6, 7))
	for y := 0; y < 32; y += 4 {
		p.part(112, 96, 16, 32).stamp(6, y, digits(iron), ".1", "201", "1.0", ".0")
	}
	p.part(112, 112, 16, 16).stamp(4, 11, digits(iron), "...21", "....1", "2...1", "1..10", ".110")
	p.part(112, 96, 16, 32).edge(outline)
	furnish(tile)
	return p
}

// paving is stones that repeat, each the pixels nearest to one seed.
type paving struct {
	size  image.Point
	seeds []image.Point
}

// at returns the seed of a pixel's stone. Stones are wider than they are high.
func (v paving) at(x, y int) (seed image.Point) {
	least := math.MaxInt
	for n := range 9 {
		for _, s := range v.seeds {
			s = s.Add(image.Pt((n%3-1)*v.size.X, (n/3-1)*v.size.Y))
			if d := 2*(s.X-x)*(s.X-x) + 3*(s.Y-y)*(s.Y-y); d < least {
				seed, least = s, d
			}
		}
	}
	return seed
}

// relief is 0 in a crack, 1 on a stone's shaded rim, 2 on its face and 3 on its lit rim.
func (v paving) relief(x, y int) int {
	other := func(dx, dy int) bool { return v.at(x+dx, y+dy) != v.at(x, y) }
	switch {
	case other(1, 0) || other(0, 1):
		return 0
	case other(0, -1):
		return 3
	case other(0, 2) || other(1, 1) || other(2, 0):
		return 1
	}
	return 2
}

// rock is light stones along its open sides, and darker ones within. Variants differ only in the middle, so that all tiles join.
func rock(p picture, open, variant int) {
	v := paving{image.Pt(16, 16), []image.Point{{2, 2}, {10, 3}, {15, 8}, {3, 13}, {11, 13}, {6 + variant%3, 7 + variant%2}}}
	depth := func(x, y int) int {
		least := 99
		for i, d := range []int{x, 15 - x, y - 3, 15 - y, max(x, y-3), max(15-x, y-3), max(x, 15-y), max(15-x, 15-y)} {
			if open&(1<<i) != 0 {
				least = min(least, d)
			}
		}
		return least
	}
	cut := func(x, y int) bool {
		across, down := min(x, 15-x), min(y, 15-y)
		sideOpen := x < 8 && open&left != 0 || x >= 8 && open&right != 0
		endOpen := y < 8 && open&top != 0 || y >= 8 && open&bottom != 0
		return sideOpen && (across < 0 || across == 0 && v.relief(x, y) == 0) || endOpen && (down < 0 || y == 15 && v.relief(x, y) == 0) ||
			sideOpen && endOpen && across+down < 1+2*(y/8)
	}
	for n := range 256 {
		x, y := n%16, n/16
		seed, relief := v.at(x, y), v.relief(x, y)
		switch d := depth(seed.X, seed.Y); {
		case cut(x, y):
		case cut(x-1, y) || cut(x+1, y) || cut(x, y+1):
			p.dot(x, y, outline)
		case d < 6:
			p.dot(x, y, stone[[]int{2, 4, 5, 6}[relief]])
		case d < 11:
			p.dot(x, y, stone[[]int{1, 3, 4, 4}[relief]])
		default:
			p.dot(x, y, stone[[]int{1, 2, 2, 2 + chance(2, seed.X&15, seed.Y&15)}[relief]])
		}
	}
	for x := 0; x < 16 && open&top != 0; x++ {
		hang := 3 + chance(3, (x+1)/2%8, variant*min(x, 15-x, 1))
		for y := 0; y <= hang; y++ {
			if shade := []int{3, 2, 2, 1, 1, 1}[y]; y == hang {
				p.dot(x, y, moss[0])
			} else if !cut(x, y) {
				p.dot(x, y, moss[shade+chance(4, x, y, variant)/3])
			}
		}
	}
}

func backWall(p picture) {
	v := paving{size: p.Rect.Size()}
	for n := range 6 * 6 {
		v.seeds = append(v.seeds, image.Pt(n%6*16+n/6%2*8+chance(11, n, 1)-5, n/6*64/6+chance(8, n, 2)))
	}
	for n := range v.size.X * v.size.Y {
		x, y := n%v.size.X, n/v.size.X
		seed, shade := v.at(x, y).Mod(p.Rect), v.relief(x, y)
		if shade == 2 && chance(26, x/2, y) == 0 {
			shade = 1
		}
		if shade > 0 {
			shade += chance(3, seed.X, seed.Y) / 2
		}
		p.dot(x, y, slate[shade])
	}
}

// platform fills its cell's height with a truss, since the whole cell is solid. An end is the right one.
func platform(p picture, end bool) {
	p.stamp(0, 0, digits(wood),
		"4444444344444443",
		"3333332133333321",
		"3223332133322321",
		"2222222122222221",
		"0000000000000000",
		"210..........021",
		"0210........0210",
		".0210......0210.",
		"..0210....0210..",
		"...0210..0210...",
		"....02100210....",
		".....021210.....",
		"0000000000000000",
		"2222322222222232",
		"1111111111111111",
		"0000000000000000")
	if end {
		for y := range 16 {
			p.stamp(12, y, digits(wood), []string{"0320", "4440"}[max(1-y, 0)])
		}
		p.dot(13, 2, iron[3])
		p.dot(13, 13, iron[3])
	}
}

// timbers draws the left corner of a frame, its beam, its post and the post's foot.
func timbers(corner, beam, post, foot picture) {
	for n := range 16 {
		for _, p := range []picture{corner, post, foot} {
			p.stamp(5, n, digits(wood), []string{"021110", "022110", "021210"}[chance(3, n/3)])
		}
	}
	for n := range 6 {
		corner.stamp(10+n, 9-n, digits(wood), "0", "2", "1", "0")
	}
	for n := range 16 {
		grain := []string{"1", "2"}[chance(4, n/3, 7)/3]
		for _, p := range []picture{corner, beam} {
			p.stamp(n, 0, digits(wood), "0", "2", grain, "1", "1", "0")
		}
	}
	corner.stamp(6, 1, digits(iron), "1111", "1210", "1110", "0000")
	foot.stamp(4, 11, digits(iron), ".111110", ".121210", ".000000")
}
