package ui

import (
	"math"

	"github.com/inkyblackness/imgui-go/v4"

	"plinth/engine/geom"
	"plinth/engine/input"
)

// Swatch shows a colour, and opens a picker when it is clicked. While the
// picker is being dragged, it returns the colour there and true.
func (u *UI) Swatch(name string, r Rect, c geom.Color, mixed bool) (picked geom.Color, dragging bool) {
	t, p := u.Touch(name, r), &u.popup
	if u.Plate(r, FieldColor); mixed {
		u.Label(r, "—", Text{Color: DimColor, Align: 0.5})
	} else {
		inner := r.Inset(2, 2)
		u.Plate(inner, geom.Color{c[0], c[1], c[2], 255})
		if bar := inner.Bottom(3); c[3] < 255 {
			u.Fill(bar, geom.RGB(0))
			u.Fill(bar.Left(bar.W*float64(c[3])/255), geom.RGB(0xffffff))
		}
	}
	if t.Hovered {
		u.Outline(r, FaintColor)
	}
	if t.Clicked {
		u.Open(name)
	}
	u.Popup(name, r, 250, 200, func(box Rect) {
		if !u.Down[input.Left] && fromFloats(p.color) != c {
			v := vec4(c)
			p.color = [4]float32{v.X, v.Y, v.Z, v.W}
		}
		u.record("picker", box)
		imgui.SetCursorScreenPos(u.at(box.X, box.Y))
		imgui.SetNextItemWidth(u.px(box.W))
		imgui.ColorPicker4V("##picker", &p.color, imgui.ColorPickerFlagsAlphaBar|imgui.ColorPickerFlagsNoInputs|
			imgui.ColorPickerFlagsNoSidePreview|imgui.ColorPickerFlagsNoSmallPreview|imgui.ColorPickerFlagsNoLabel)
		picked, dragging = fromFloats(p.color), imgui.IsItemActive()
	})
	return picked, dragging
}

func fromFloats(channels [4]float32) (c geom.Color) {
	for i, x := range channels {
		c[i] = uint8(math.Round(float64(min(max(x, 0), 1)) * 255))
	}
	return c
}
