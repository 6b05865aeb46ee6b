// Package cave draws the pixel art of the sample's 2D cave, at 16 pixels to a metre.
package cave

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
)

var pictures = map[string]func() picture{
	"tiles": tiles, "crate": crate, "miner": miner, "torch": torch, "crystals": crystals,
	"mushrooms": mushrooms, "stalactites": stalactites, "doorway": doorway, "lantern_icon": lanternIcon,
	"coin": coin, "depths": depths,
}

// Write puts each picture into a folder, as a PNG.
func Write(dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, draw := range pictures {
		var file bytes.Buffer
		if err := png.Encode(&file, draw().NRGBA); err != nil {
			return err
		} else if err := os.WriteFile(filepath.Join(dir, name+".png"), file.Bytes(), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// ink is a colour, 0xRRGGBB. Zero is transparent.
type ink uint32

const outline ink = 0x1a1426

// Each ramp goes from dark to light, and from cool to warm.
var (
	stone  = []ink{0x241d33, 0x30273f, 0x3d324b, 0x56455a, 0x766070, 0x9a8283, 0xc2aa9a}
	slate  = []ink{0x433f56, 0x524e65, 0x5d5a70, 0x69667a, 0x7a7687}
	moss   = []ink{0x1f4544, 0x2f6f4f, 0x52a053, 0x93cf62, 0xd3ec8a}
	wood   = []ink{0x3f2630, 0x6b3e35, 0x96603f, 0xc08a52, 0xe2b877}
	iron   = []ink{0x343750, 0x5d6682, 0x98a4b8, 0xdbe3ea}
	fire   = []ink{0xc8402f, 0xf07f2e, 0xffc447, 0xfff5c0}
	aqua   = []ink{0x1d4a7a, 0x2a86b8, 0x4fd0e6, 0xa8f5f2, 0xf4ffff}
	violet = []ink{0x43287a, 0x7a3fb8, 0xb96be8, 0xeab0fa, 0xfff2ff}
)

// picture is an image, or a part of one, whose top left is 0 0. What is drawn outside it is dropped.
type picture struct{ *image.NRGBA }

func blank(width, height int) picture {
	return picture{image.NewNRGBA(image.Rect(0, 0, width, height))}
}

// part shares its pixels.
func (p picture) part(x, y, width, height int) picture {
	return picture{&image.NRGBA{Pix: p.Pix[p.PixOffset(x, y):], Stride: p.Stride, Rect: image.Rect(0, 0, width, height)}}
}

func (p picture) dot(x, y int, c ink) {
	if c != 0 {
		p.SetNRGBA(x, y, color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255})
	}
}

func (p picture) has(x, y int) bool { return p.NRGBAAt(x, y).A != 0 }

func (p picture) box(x, y, width, height int, c ink) {
	for n := range width * height {
		p.dot(x+n%width, y+n/width, c)
	}
}

// stamp draws rows of letters, each in the ink that key gives it.
func (p picture) stamp(x, y int, key map[rune]ink, rows ...string) {
	for j, row := range rows {
		for i, letter := range row {
			p.dot(x+i, y+j, key[letter])
		}
	}
}

// digits is a key in which 0 is a ramp's darkest.
func digits(ramp []ink) map[rune]ink {
	key := map[rune]ink{'#': outline}
	for i, c := range ramp {
		key['0'+rune(i)] = c
	}
	return key
}

// edge draws a line round all that has been drawn.
func (p picture) edge(c ink) {
	var around []image.Point
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			if !p.has(x, y) && (p.has(x-1, y) || p.has(x+1, y) || p.has(x, y-1) || p.has(x, y+1)) {
				around = append(around, image.Pt(x, y))
			}
		}
	}
	for _, at := range around {
		p.dot(at.X, at.Y, c)
	}
}

// chance returns a number below count that depends only on the others.
func chance(count int, of ...int) int {
	n := uint32(2166136261)
	for _, x := range of {
		n = (n ^ uint32(x)) * 0x9e3779b1
		n ^= n >> 15
	}
	return int(n>>4) % count
}
