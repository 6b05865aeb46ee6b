// Package dxt encodes and decodes the S3TC formats DXT1, DXT3 and DXT5, which
// it names by their numbers. Images start at 0, 0 and may be of any size.
package dxt

import (
	"image"
	"math/bits"
	"slices"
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

// LevelSize is the size of a mipmap; level 0 is the image.
func LevelSize(size image.Point, level int) image.Point {
	return image.Pt(max(size.X>>level, 1), max(size.Y>>level, 1))
}

// Split cuts up to most levels from the start of data, as far as they are whole.
func Split(dxt int, size image.Point, data []byte, most int) (levels [][]byte) {
	for level := range min(most, Levels(size)) {
		n := levelBytes(dxt, LevelSize(size, level))
		if n > len(data) {
			break
		}
		levels, data = append(levels, data[:n:n]), data[n:]
	}
	return levels
}

// Complete returns all of an image's levels: those that it has, and the rest encoded.
func Complete(dxt int, pixels *image.NRGBA, have [][]byte) [][]byte {
	levels, count := slices.Clone(have), Levels(pixels.Rect.Size())
	for level := range count {
		if level > 0 {
			pixels = halve(pixels)
		}
		if level >= len(have) {
			levels = append(levels, Encode(dxt, pixels))
		}
	}
	return levels
}

// halve averages the stored values, as OpenGL does for the mipmaps of other textures. An odd row or column joins the last.
func halve(from *image.NRGBA) *image.NRGBA {
	old, size := from.Rect.Size(), LevelSize(from.Rect.Size(), 1)
	to := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			var sum [4]int
			count := 0
			for row := y * old.Y / size.Y; row < (y+1)*old.Y/size.Y; row++ {
				for p := from.Pix[from.PixOffset(x*old.X/size.X, row):from.PixOffset((x+1)*old.X/size.X, row)]; len(p) > 0; p = p[4:] {
					sum, count = [4]int{sum[0] + int(p[0]), sum[1] + int(p[1]), sum[2] + int(p[2]), sum[3] + int(p[3])}, count+1
				}
			}
			for c, total := range sum {
				to.Pix[to.PixOffset(x, y)+c] = uint8((total + count/2) / count)
			}
		}
	}
	return to
}
