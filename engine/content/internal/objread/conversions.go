package objread

import (
	"image"
	"image/color"

	"plinth/engine/asset"
	"plinth/engine/content/internal/picture"
	"plinth/engine/geom"
)

// textureConversion makes one of a material's textures out of an MTL's, where the two keep a thing in different ways.
type textureConversion struct {
	kind     conversionKind
	from     [2]*asset.Texture // nil is white
	channels [2]string
}

type conversionKind uint8

const (
	withOpacity   conversionKind = iota // the colours of one, with the other as alpha
	fromHeights                         // a normal map
	roughAndMetal                       // one as green, and the other as blue
)

// heightTexels is how much higher white is than black in a bump map, in widths of a pixel.
const heightTexels = 4

// make returns nil, after a warning, if there is no room.
func (r *reader) make(how textureConversion) *asset.Texture {
	if r.made[how] == nil {
		var size image.Point
		for _, t := range how.from {
			if t != nil && t.Image.Size.X*t.Image.Size.Y > size.X*size.Y {
				size = t.Image.Size
			}
		}
		if err := r.pixels.Spend(size); err != nil {
			r.Warn("%v", err)
			return nil
		}
		r.made[how] = picture.Derive(size, func(from []*image.NRGBA) *image.NRGBA { return how.paint(size, from) }, how.from[:]...)
	}
	return &asset.Texture{Image: r.made[how]}
}

func (how textureConversion) paint(size image.Point, images []*image.NRGBA) *image.NRGBA {
	pixel := func(i, x, y int) color.NRGBA {
		if how.from[i] == nil {
			return color.NRGBA{R: 255, G: 255, B: 255, A: 255}
		}
		from := images[i]
		return from.NRGBAAt((x+size.X)%size.X*from.Rect.Dx()/size.X, (y+size.Y)%size.Y*from.Rect.Dy()/size.Y)
	}
	if how.kind == withOpacity && how.channels[1] == "" && !images[1].Opaque() {
		how.channels[1] = "m"
	}
	level := func(i, x, y int) uint8 { return channel(pixel(i, x, y), how.channels[i]) }
	return picture.Paint(image.Rectangle{Max: size}, func(x, y int) color.NRGBA {
		switch how.kind {
		case withOpacity:
			c := pixel(0, x, y)
			c.A = level(1, x, y)
			return c
		case roughAndMetal:
			return color.NRGBA{R: 255, G: level(0, x, y), B: level(1, x, y), A: 255}
		}
		height := func(x, y int) float64 { return float64(level(0, x, y)) / 255 * heightTexels }
		n := geom.Unit(geom.Vec3{height(x-1, y) - height(x+1, y), height(x, y+1) - height(x, y-1), 2})
		return color.NRGBA{R: uint8(128 + 127.5*n[0]), G: uint8(128 + 127.5*n[1]), B: uint8(128 + 127.5*n[2]), A: 255}
	})
}

// channel takes a letter of -imfchan, and by default the luminance.
func channel(c color.NRGBA, name string) uint8 {
	switch name {
	case "r":
		return c.R
	case "g":
		return c.G
	case "b":
		return c.B
	case "m":
		return c.A
	}
	return uint8((54*int(c.R) + 183*int(c.G) + 19*int(c.B)) >> 8)
}

// isNormalMap goes by the blue that normals have on the whole, and heights have not.
func isNormalMap(i *asset.Image) bool {
	pixels, err := i.Load()
	if err != nil { // it shows as a checker either way
		return true
	}
	var excess int64
	for p := pixels.Pix; len(p) > 0; p = p[4:] {
		excess += 2*int64(p[2]) - int64(p[0]) - int64(p[1])
	}
	return excess > 64*int64(len(pixels.Pix)/4)
}
