// Package thumbnail paints small pictures of assets, and keeps them. It paints
// on the CPU and in the background, so no frame waits for one, and it touches no GPU.
package thumbnail

import (
	"image"
	"image/color"

	"golang.org/x/image/draw"

	"plinth/engine/asset"
	"plinth/engine/job"
)

// Size is the pixels to a side.
const Size = 128

var background = color.NRGBA{0x3a, 0x3f, 0x4b, 255}

// Of paints a loaded asset. It returns nil for a kind that has no picture.
func Of(value any) *image.NRGBA {
	switch value := value.(type) {
	case *asset.Model:
		submeshes, _ := value.Submeshes("") // every model has a whole
		return OfSubmeshes(submeshes)
	case *asset.Texture:
		return ofImage(value)
	case *asset.Sound:
		return ofSound(value)
	}
	return nil
}

func blank(side int) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	draw.Draw(picture, picture.Rect, image.NewUniform(background), image.Point{}, draw.Src)
	return picture
}

// ofImage keeps the image's shape, over a checker that shows its alpha.
func ofImage(t *asset.Texture) *image.NRGBA {
	pixels := preview(t)
	picture, from := blank(Size), pixels.Rect
	longest := max(from.Dx(), from.Dy())
	size := image.Pt(max(from.Dx()*Size/longest, 1), max(from.Dy()*Size/longest, 1))
	to := image.Rectangle{Max: size}.Add(image.Pt(Size, Size).Sub(size).Div(2))
	for y := to.Min.Y; y < to.Max.Y; y++ {
		for x := to.Min.X; x < to.Max.X; x++ {
			grey := uint8(0x50 + 0x20*((x/16+y/16)%2))
			picture.SetNRGBA(x, y, color.NRGBA{grey, grey, grey, 255})
		}
	}
	var scaler draw.Scaler = draw.BiLinear
	if longest <= Size {
		scaler = draw.NearestNeighbor
	}
	scaler.Scale(picture, to, pixels, from, draw.Over, nil)
	return picture
}

func preview(t *asset.Texture) *image.NRGBA {
	pixels, _ := t.Image.Preview(true, job.Cache{}) // what cannot be decoded is a checker
	return &pixels.NRGBA
}
