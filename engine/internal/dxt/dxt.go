// Package dxt encodes and decodes the S3TC formats DXT1, DXT3 and DXT5, which
// it names by their numbers. Images start at 0, 0 and may be of any size.
package dxt

import (
	"image"
	"math/bits"
	"slices"

	"plinth/engine/internal/mipmap"
)

// block is four rows of four RGBA pixels.
type block [16][4]uint8

func blockBytes(dxt int) int {
	if dxt == 1 {
		return 8
	}
	return 16
}

func blocksAcross(pixels int) int { return (pixels + 3) / 4 }

func levelBytes(dxt int, size image.Point) int {
	return blocksAcross(size.X) * blocksAcross(size.Y) * blockBytes(dxt)
}

// Levels counts an image and its mipmaps, down to 1 by 1.
func Levels(size image.Point) int { return bits.Len(uint(max(size.X, size.Y))) }

// Split cuts up to most levels from the start of data, as far as they are whole.
func Split(dxt int, size image.Point, data []byte, most int) (levels [][]byte) {
	for level := range min(most, Levels(size)) {
		n := levelBytes(dxt, mipmap.Size(size, level))
		if n > len(data) {
			break
		}
		levels, data = append(levels, data[:n:n]), data[n:]
	}
	return levels
}

// Complete returns all of an image's levels: those that it has, and the rest encoded. Colors is as for [mipmap.Halve].
func Complete(dxt int, pixels *image.NRGBA, colors bool, have [][]byte) [][]byte {
	levels, count := slices.Clone(have), Levels(pixels.Rect.Size())
	for level := range count {
		if level > 0 {
			pixels = mipmap.Halve(pixels, colors)
		}
		if level >= len(have) {
			levels = append(levels, Encode(dxt, pixels))
		}
	}
	return levels
}
