package picture

import (
	"image"
	"image/color"
	"image/draw"
	"io"

	"golang.org/x/image/webp"
)

// straight converts without going through premultiplied alpha, which would
// blacken the transparent pixels that filtering blends into a cut-out's edge.
func straight(from image.Image) *image.NRGBA {
	size := from.Bounds()
	switch from := from.(type) {
	case *image.NRGBA:
		return from
	case *image.NRGBA64:
		return Paint(size, func(x, y int) color.NRGBA { return narrow(from.NRGBA64At(x, y)) })
	case *image.Paletted:
		var palette [256]color.NRGBA
		for i, c := range from.Palette {
			palette[i] = color.NRGBAModel.Convert(c).(color.NRGBA)
		}
		return Paint(size, func(x, y int) color.NRGBA { return palette[from.ColorIndexAt(x, y)] })
	}
	// Whatever else the decoders return is opaque, so the two layouts agree.
	opaque := image.NewRGBA(size)
	draw.Draw(opaque, size, from, size.Min, draw.Src)
	return &image.NRGBA{Pix: opaque.Pix, Stride: opaque.Stride, Rect: size}
}

func narrow(c color.NRGBA64) color.NRGBA {
	return color.NRGBA{R: uint8(c.R >> 8), G: uint8(c.G >> 8), B: uint8(c.B >> 8), A: uint8(c.A >> 8)}
}

// Paint makes an image pixel by pixel.
func Paint(size image.Rectangle, at func(x, y int) color.NRGBA) *image.NRGBA {
	out := image.NewNRGBA(size)
	for y := range size.Max.Y {
		for x := range size.Max.X {
			out.SetNRGBA(x, y, at(x, y))
		}
	}
	return out
}

// decodeWebP converts a lossy image itself: it holds BT.601 video levels, which
// package image would read as JPEG's full range and so wash out.
func decodeWebP(r io.Reader) (image.Image, error) {
	decoded, err := webp.Decode(r)
	switch from := decoded.(type) {
	case *image.YCbCr:
		return Paint(from.Rect, func(x, y int) color.NRGBA { return fromVideo(from.YCbCrAt(x, y), 255) }), err
	case *image.NYCbCrA:
		return Paint(from.Rect, func(x, y int) color.NRGBA { return fromVideo(from.YCbCrAt(x, y), from.A[from.AOffset(x, y)]) }), err
	}
	return decoded, err
}

func fromVideo(c color.YCbCr, alpha uint8) color.NRGBA {
	y, cb, cr := 1.1644*(float32(c.Y)-16), float32(c.Cb)-128, float32(c.Cr)-128
	level := func(x float32) uint8 { return uint8(min(max(x+0.5, 0), 255)) }
	return color.NRGBA{R: level(y + 1.596*cr), G: level(y - 0.3918*cb - 0.813*cr), B: level(y + 2.0172*cb), A: alpha}
}
