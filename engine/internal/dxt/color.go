package dxt

import (
	"math"
	"sync"
)

// color encodes a block's colours with a palette of four.
func (b *block) color() uint64 {
	first, second := b.ends()
	code, loss := b.fit(first, second, false)
	for tries := 0; tries < 2 && loss > 0; tries++ {
		first, second = b.refine(code)
		better, less := b.fit(first, second, false)
		if less >= loss {
			break
		}
		code, loss = better, less
	}
	return code
}

// ends returns the two pixels that lie furthest apart along the axis on which the colours vary most.
func (b *block) ends() (first, second uint16) {
	var colors [16][3]float32
	var mean, axis [3]float32
	for i, pixel := range b {
		for c := range mean {
			colors[i][c] = float32(pixel[c])
			mean[c] += colors[i][c] / 16
		}
	}
	var spread [3][3]float32
	for _, color := range colors {
		for c := range 3 {
			for d := range 3 {
				spread[c][d] += (color[c] - mean[c]) * (color[d] - mean[d]) / (16 * 255)
			}
		}
	}
	for _, row := range spread {
		if dot(row, row) > dot(axis, axis) {
			axis = row
		}
	}
	for range 3 {
		axis = [3]float32{dot(spread[0], axis), dot(spread[1], axis), dot(spread[2], axis)}
	}
	low, high := colors[0], colors[0]
	for _, color := range colors {
		if along := dot(color, axis); along < dot(low, axis) {
			low = color
		} else if along > dot(high, axis) {
			high = color
		}
	}
	return pack(high), pack(low)
}

func dot(a, b [3]float32) float32 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

func pack(color [3]float32) (packed uint16) {
	for c, bits := range channelBits {
		packed = packed<<bits | uint16(min(max(color[c], 0), 255)*float32(int(1)<<bits-1)/255+0.5)
	}
	return packed
}

// fit gives each pixel the nearest colour between two ends, and returns the block with its squared error.
func (b *block) fit(first, second uint16, cutOut bool) (code uint64, loss int) {
	if first < second != cutOut { // their order tells a decoder the kind of palette
		first, second = second, first
	}
	palette, count := colorPalette(first, second, cutOut), 4
	if first <= second {
		count = 3
	}
	for i, pixel := range b {
		best, least := 0, math.MaxInt
		for index, color := range palette[:count] {
			r, g, b := int(color[0])-int(pixel[0]), int(color[1])-int(pixel[1]), int(color[2])-int(pixel[2])
			if d := r*r + g*g + b*b; d < least {
				best, least = index, d
			}
		}
		if cutOut && dropped(pixel) {
			best = 3
		}
		code, loss = code|uint64(best)<<(32+2*i), loss+least
	}
	return code | uint64(first) | uint64(second)<<16, loss
}

// refine returns the ends that are best, by least squares, for the indices that a block has.
func (b *block) refine(code uint64) (first, second uint16) {
	var aa, ab, bb float32
	var toFirst, toSecond [3]float32
	for i, pixel := range b {
		share := [4]float32{3, 0, 2, 1}[code>>(32+2*i)&3] // thirds of the first end
		aa, ab, bb = aa+share*share, ab+share*(3-share), bb+(3-share)*(3-share)
		for c := range toFirst {
			toFirst[c], toSecond[c] = toFirst[c]+share*float32(pixel[c]), toSecond[c]+(3-share)*float32(pixel[c])
		}
	}
	det := aa*bb - ab*ab
	var one, other [3]float32
	for c, bits := range channelBits {
		if det == 0 { // all have one index, so aim a mixture at their mean
			pair := mixtures()[bits-5][int((toFirst[c]+toSecond[c])/48+0.5)]
			one[c], other[c] = pair[0], pair[1]
		} else {
			one[c], other[c] = 3*(toFirst[c]*bb-toSecond[c]*ab)/det, 3*(toSecond[c]*aa-toFirst[c]*ab)/det
		}
	}
	return pack(one), pack(other)
}

// mixtures has, for channels of 5 and 6 bits and for each level, close ends that give it best at two parts to one.
var mixtures = sync.OnceValue(func() *[2][256][2]float32 {
	table := new([2][256][2]float32)
	for i := range table {
		bits := 5 + i
		for level := range table[i] {
			least := math.MaxInt
			for a := range 1 << bits {
				for b := max(a-2, 0); b <= min(a+2, 1<<bits-1); b++ {
					if d := (2*widen(a, bits)+widen(b, bits))/3 - level; d*d < least {
						least, table[i][level] = d*d, [2]float32{float32(widen(a, bits)), float32(widen(b, bits))}
					}
				}
			}
		}
	}
	return table
})
