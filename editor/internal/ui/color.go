package ui

import (
	"math"

	"github.com/inkyblackness/imgui-go/v4"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/schema"
)

// Swatch shows a colour, and opens a picker when it is clicked. It returns the picker's
// colour, which counts while something in it is being dragged, and once when a channel is typed.
func (u *UI) Swatch(name string, r Rect, c geom.Color, mixed bool) (picked geom.Color, dragging, typed bool) {
	t, p := u.Touch(name, r), &u.popup
	u.Plate(r, FieldColor)
	if mixed {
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
	u.Popup(name, r, 250, 200+RowHeight+Gap, func(box Rect) {
		row := box.Bottom(RowHeight)
		box.Bottom(Gap)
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
		for i, channel := range [...]string{"R", "G", "B", "A"} {
			left := float64(len(c) - i)
			field := row.Left((row.W - 3*(left-1)) / left)
			row.Left(3)
			e := u.Number(channel, field, Number{Value: float64(c[i]), Mixed: mixed, Unit: channel})
			if e.Dragging {
				picked, dragging = c, true
				picked[i] = toByte(float64(p.grabbed[i]) + e.Points)
			} else if x, err := schema.ParseNumber(e.Text); e.Typed && err == nil {
				picked, typed = c, true
				picked[i] = toByte(x)
			}
		}
		if !dragging {
			p.grabbed = c
		}
	})
	return picked, dragging, typed
}

func toByte(x float64) uint8 { return uint8(math.Round(min(max(x, 0), 255))) }

func fromFloats(channels [4]float32) (c geom.Color) {
	for i, x := range channels {
		c[i] = toByte(float64(x) * 255)
	}
	return c
}
