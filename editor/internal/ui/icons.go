package ui

import (
	"image"
	"image/draw"

	"github.com/inkyblackness/imgui-go/v4"

	"plinth/engine/geom"
	"plinth/icons"
)

// iconAtlas lies below the fonts in one texture, so that icons and text share
// draw calls. Its coordinates have v = 2 + y.
type iconAtlas struct {
	image  *image.Alpha
	places map[*image.Alpha]image.Rectangle
	next   image.Point
}

func (a *iconAtlas) place(mask *image.Alpha) image.Rectangle {
	if place, ok := a.places[mask]; ok {
		return place
	}
	if a.image == nil {
		a.image, a.places = image.NewAlpha(image.Rect(0, 0, atlasWidth, 0)), map[*image.Alpha]image.Rectangle{}
	}
	if a.next.X+mask.Rect.Dx() > atlasWidth {
		a.next = image.Pt(0, a.image.Rect.Dy())
	}
	place := mask.Rect.Add(a.next).Add(image.Pt(0, 1))
	if more := place.Max.Y + 1 - a.image.Rect.Dy(); more > 0 {
		a.image.Pix, a.image.Rect.Max.Y = append(a.image.Pix, make([]byte, more*atlasWidth)...), place.Max.Y+1
	}
	draw.Draw(a.image, place, mask, image.Point{}, draw.Src)
	a.places[mask], a.next.X = place, place.Max.X+1
	return place
}

// Icon centres an icon of the usual size in r.
// Icon centres an icon of the usual size in r.
func (c *canvas) Icon(r Rect, name string, color geom.Color) { c.SizedIcon(r, name, IconSize, color) }

// SizedIcon centres an icon of size points in r.
// SizedIcon centres an icon of size points in r.
func (c *canvas) SizedIcon(r Rect, name string, size float64, color geom.Color) {
	if name == "" {
		return
	}
	pixels := c.px(size)
	place := c.icons.place(icons.Mask(name, int(pixels)))
	r = r.Centered(size, size)
	uv := func(p image.Point) imgui.Vec2 { return imgui.Vec2{X: float32(p.X) / atlasWidth, Y: float32(2 + p.Y)} }
	from := c.at(r.X, r.Y)
	imgui.WindowDrawList().AddImageV(0, from, from.Plus(imgui.Vec2{X: pixels, Y: pixels}), uv(place.Min), uv(place.Max), packed(color))
}
