// Package mipmap halves images, which start at 0, 0 and may be of any size.
package mipmap

import (
	"image"
	"sync"

	"plinth/engine/geom"
)

// Size is the size of a mipmap; level 0 is the image.
func Size(size image.Point, level int) image.Point {
	return image.Pt(max(size.X>>level, 1), max(size.Y>>level, 1))
}

// transfer maps stored levels to 16 bits in which they are averaged, and back.
type transfer struct {
	widen  [256]uint16
	narrow [1 << 16]uint8
}

var (
	srgb = sync.OnceValue(func() *transfer {
		return newTransfer(func(level uint8) float64 { return geom.Color{level}.Light()[0] })
	})
	plain = sync.OnceValue(func() *transfer { return newTransfer(func(level uint8) float64 { return float64(level) / 255 }) })
)

func newTransfer(value func(level uint8) float64) *transfer {
	t := new(transfer)
	for level := range t.widen {
		t.widen[level] = uint16(value(uint8(level))*0xffff + 0.5)
	}
	level := 0
	for wide := range t.narrow {
		if level < 255 && 2*wide >= int(t.widen[level])+int(t.widen[level+1]) {
			level++
		}
		t.narrow[wide] = uint8(level)
	}
	return t
}

// Halve returns the next level. Colours are averaged in linear light, and weighed by their alpha;
// anything else, such as normals, as it is stored. An odd row or column joins the last.
func Halve(from *image.NRGBA, colors bool) *image.NRGBA {
	t := plain()
	if colors {
		t = srgb()
	}
	old, size := from.Rect.Size(), Size(from.Rect.Size(), 1)
	to := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			if old == size.Mul(2) && t.halveEven(to.Pix[y*to.Stride+4*x:], from.Pix[2*y*from.Stride+8*x:], from.Pix[(2*y+1)*from.Stride+8*x:]) {
				continue
			}
			var sum [3]int
			alpha, weights, count := 0, 0, 0
			for row := y * old.Y / size.Y; row < (y+1)*old.Y/size.Y; row++ {
				for p := from.Pix[from.PixOffset(x*old.X/size.X, row):from.PixOffset((x+1)*old.X/size.X, row)]; len(p) > 0; p = p[4:] {
					weight := 1 // which keeps the colour of what is wholly clear
					if colors {
						weight += 16 * int(p[3])
					}
					for c := range sum {
						sum[c] += weight * int(t.widen[p[c]])
					}
					alpha, weights, count = alpha+int(p[3]), weights+weight, count+1
				}
			}
			out := to.Pix[to.PixOffset(x, y):]
			for c, total := range sum {
				out[c] = t.narrow[(total+weights/2)/weights]
			}
			out[3] = uint8((alpha + count/2) / count)
		}
	}
	return to
}

// halveEven is the usual case, of four pixels that have one alpha. It reports false for any other.
func (t *transfer) halveEven(out, upper, lower []byte) bool {
	o, a, b := (*[4]byte)(out), (*[8]byte)(upper), (*[8]byte)(lower)
	if a[3] != a[7] || a[3] != b[3] || a[3] != b[7] {
		return false
	}
	for c := range 3 {
		o[c] = t.narrow[uint16((uint32(t.widen[a[c]])+uint32(t.widen[a[4+c]])+uint32(t.widen[b[c]])+uint32(t.widen[b[4+c]])+2)/4)]
	}
	o[3] = a[3]
	return true
}
