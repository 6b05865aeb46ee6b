package asset

import (
	"errors"
	"image"
	"image/color"

	"plinth/engine/geom"
)

// ErrLoading comes with the grey texture that stands in for an image on its way.
var ErrLoading = errors.New("the image is still loading")

var (
	greyBox     = newGreyBox()
	greyTexture = chequered(1, color.NRGBA{150, 150, 150, 255})
	checker     = chequered(8, color.NRGBA{255, 0, 255, 255}, color.NRGBA{64, 0, 64, 255})
)

func newGreyBox() *Model {
	box, _ := primitive(Primitive("cube")) // there is one
	box.Shapes[0].Surfaces[0].Material.Color = geom.RGB(0x8c8f96)
	return box
}

func chequered(side int, colors ...color.NRGBA) *Texture {
	pixels := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			pixels.SetNRGBA(x, y, colors[(x+y)%len(colors)])
		}
	}
	return &Texture{Image: NewImage(pixels), Sharp: true}
}
