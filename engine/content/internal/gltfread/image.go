package gltfread

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"io/fs"

	"golang.org/x/image/bmp"
	"golang.org/x/image/webp"
)

var imageFormats = []struct {
	name, magic string
	measure     func(io.Reader) (image.Config, error)
	decode      func(io.Reader) (image.Image, error)
}{
	{"PNG", "\x89PNG", png.DecodeConfig, png.Decode},
	{"JPEG", "\xff\xd8", jpeg.DecodeConfig, jpeg.Decode},
	{"BMP", "BM", bmp.DecodeConfig, bmp.Decode},
	{"WebP", "RIFF", webp.DecodeConfig, decodeWebP},
}

// Image reads an image file. Equal files share their pixels. Errors begin with name.
func Image(fsys fs.FS, name string) (*image.NRGBA, error) {
	data, err := readFile(fsys, name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	pixels, err := decodeShared(sha256.Sum256(data), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return pixels, nil
}

func decodeImage(data []byte) (*image.NRGBA, error) {
	for _, format := range imageFormats {
		if !bytes.HasPrefix(data, []byte(format.magic)) {
			continue
		}
		size, err := format.measure(bytes.NewReader(data))
		if err == nil {
			if w, h := size.Width, size.Height; min(w, h) < 1 || max(w, h) > maxImageSide || w*h > maxImagePixels {
				return nil, fmt.Errorf("the image is %d x %d; the limit is 1 to %d a side and %d pixels in all, so resize it",
					w, h, maxImageSide, maxImagePixels)
			}
			var decoded image.Image
			if decoded, err = format.decode(bytes.NewReader(data)); err == nil {
				return straight(decoded), nil
			}
		}
		return nil, fmt.Errorf("the %s cannot be decoded (%w); save the image again as PNG", format.name, err)
	}
	switch {
	case len(data) == 0:
		return nil, errors.New("the file is empty; save the image again")
	case bytes.HasPrefix(data, []byte(lfsSignature)): // packed into a model by an exporter
		return nil, errLFS
	}
	return nil, errors.New("not a PNG, JPEG, BMP or WebP image; save it as one of those")
}

// straight converts without going through premultiplied alpha, which would
// blacken the transparent pixels that filtering blends into a cut-out's edge.
func straight(from image.Image) *image.NRGBA {
	size := from.Bounds()
	switch from := from.(type) {
	case *image.NRGBA:
		return from
	case *image.NRGBA64:
		return paint(size, func(x, y int) color.NRGBA { return narrow(from.NRGBA64At(x, y)) })
	case *image.Paletted:
		var palette [256]color.NRGBA
		for i, c := range from.Palette {
			palette[i] = color.NRGBAModel.Convert(c).(color.NRGBA)
		}
		return paint(size, func(x, y int) color.NRGBA { return palette[from.ColorIndexAt(x, y)] })
	}
	// Whatever else the decoders return is opaque, so the two layouts agree.
	opaque := image.NewRGBA(size)
	draw.Draw(opaque, size, from, size.Min, draw.Src)
	return &image.NRGBA{Pix: opaque.Pix, Stride: opaque.Stride, Rect: size}
}

func narrow(c color.NRGBA64) color.NRGBA {
	return color.NRGBA{R: uint8(c.R >> 8), G: uint8(c.G >> 8), B: uint8(c.B >> 8), A: uint8(c.A >> 8)}
}

func paint(size image.Rectangle, at func(x, y int) color.NRGBA) *image.NRGBA {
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
		return paint(from.Rect, func(x, y int) color.NRGBA { return fromVideo(from.YCbCrAt(x, y), 255) }), err
	case *image.NYCbCrA:
		return paint(from.Rect, func(x, y int) color.NRGBA { return fromVideo(from.YCbCrAt(x, y), from.A[from.AOffset(x, y)]) }), err
	}
	return decoded, err
}

func fromVideo(c color.YCbCr, alpha uint8) color.NRGBA {
	y, cb, cr := 1.1644*(float32(c.Y)-16), float32(c.Cb)-128, float32(c.Cr)-128
	level := func(x float32) uint8 { return uint8(min(max(x+0.5, 0), 255)) }
	return color.NRGBA{R: level(y + 1.596*cr), G: level(y - 0.3918*cb - 0.813*cr), B: level(y + 2.0172*cb), A: alpha}
}
