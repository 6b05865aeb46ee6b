package terrain

import (
	"bytes"
	"image"
	"image/color"
	"image/png"

	"plinth/engine/asset"
)

// heightMap is an image's brightness, row by row.
type heightMap struct {
	width, depth int
	levels       []float32 // white is 0xffff, and a float image may go beyond
}

// maxLevel is the most times white that a float image counts as.
const maxLevel = 10_000

var heightMaps derived[*heightMap]

func heightMapOf(t *asset.Texture) *heightMap {
	return heightMaps.of(t.Image, func() *heightMap {
		pixels, err := t.Image.Load()
		if err != nil { // it is among the problems
			return &heightMap{1, 1, []float32{0}}
		}
		picture := finest(t.Image, pixels)
		m := &heightMap{width: picture.Bounds().Dx(), depth: picture.Bounds().Dy()}
		m.levels = make([]float32, m.width*m.depth)
		for i := range m.levels {
			if pixels.Floats != nil {
				c := pixels.Floats[4*i:]
				m.levels[i] = min(max(c[0]/3+c[1]/3+c[2]/3, -maxLevel), maxLevel) * 0xffff
			} else {
				c := pixel(picture, i%m.width, i/m.width)
				m.levels[i] = float32((int(c.R) + int(c.G) + int(c.B)) / 3)
			}
		}
		return m
	})
}

// finest decodes a PNG again if that has more bits than the texture.
func finest(of *asset.Image, pixels *asset.Pixels) image.Image {
	const bitDepth = 24 // its place in the file
	if of.File != nil {
		if file, _ := of.File(); len(file) > bitDepth && file[bitDepth] == 16 { // it has just been read
			if picture, err := png.Decode(bytes.NewReader(file)); err == nil { // or else it is a JPEG
				return picture
			}
		}
	}
	return &pixels.NRGBA
}

// pixel is not multiplied by its alpha.
func pixel(picture image.Image, x, y int) color.NRGBA64 {
	switch picture := picture.(type) {
	case *image.NRGBA:
		c := picture.NRGBAAt(x, y)
		return color.NRGBA64{R: 257 * uint16(c.R), G: 257 * uint16(c.G), B: 257 * uint16(c.B)}
	case *image.Gray16:
		level := picture.Gray16At(x, y).Y
		return color.NRGBA64{R: level, G: level, B: level}
	}
	return color.NRGBA64Model.Convert(picture.At(x, y)).(color.NRGBA64)
}

// at is 0 for black and 1 for white. U and v are from 0 to 1, between the middles of the outermost pixels.
func (m *heightMap) at(u, v float64) float64 {
	u, v = u*float64(m.width-1), v*float64(m.depth-1)
	x, y := int(u), int(v)
	along := func(y int) float64 {
		row := m.levels[y*m.width:]
		return mix(float64(row[x]), float64(row[min(x+1, m.width-1)]), u-float64(x))
	}
	return mix(along(y), along(min(y+1, m.depth-1)), v-float64(y)) / 0xffff
}
