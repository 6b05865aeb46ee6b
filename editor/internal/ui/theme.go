package ui

import (
	"github.com/inkyblackness/imgui-go/v4"

	"plinth/engine/geom"
)

// The theme's colours.
var (
	PanelColor    = geom.RGB(0x22252c)
	ChromeColor   = geom.RGB(0x181a1f) // bars, tab strips and the gaps between panels
	ViewColor     = geom.RGB(0x353a45)
	FieldColor    = geom.RGB(0x15171b)
	RaisedColor   = geom.RGB(0x2d313a) // headers and dialogs
	HoverColor    = geom.RGB(0x3a404c)
	LineColor     = geom.RGB(0x3d434f)
	SelectedColor = geom.RGB(0x2e4b7c)
	AccentColor   = geom.RGB(0x5b9bff)
	TextColor     = geom.RGB(0xe2e5eb)
	DimColor      = geom.RGB(0x9aa2b1)
	FaintColor    = geom.RGB(0x666e7d)
	WarningColor  = geom.RGB(0xf2bd4e)
	ErrorColor    = geom.RGB(0xff7373)
)

// The theme's sizes, in points.
const (
	RowHeight = 24
	Gap       = 8
	IconSize  = 16
	rounding  = 4
)

func packed(c geom.Color) imgui.PackedColor {
	return imgui.PackedColor(uint32(c[0]) | uint32(c[1])<<8 | uint32(c[2])<<16 | uint32(c[3])<<24)
}

func vec4(c geom.Color) imgui.Vec4 {
	return imgui.Vec4{X: float32(c[0]) / 255, Y: float32(c[1]) / 255, Z: float32(c[2]) / 255, W: float32(c[3]) / 255}
}

func (u *UI) applyTheme() {
	s := imgui.CurrentStyle()
	s.ScaleAllSizes(float32(u.Scale))
	s.SetWindowPadding(u.at(5, 5))
	s.SetFramePadding(u.at(6, 4))
	s.SetItemSpacing(imgui.Vec2{})
	s.SetWindowMinSize(imgui.Vec2{X: 1, Y: 1})
	s.SetWindowRounding(0)
	s.SetWindowBorderSize(0)
	s.SetChildBorderSize(1) // of submenus; panes ask for none
	s.SetPopupRounding(u.px(6))
	s.SetPopupBorderSize(1)
	s.SetFrameRounding(u.px(rounding))
	for id, color := range map[imgui.StyleColorID]geom.Color{
		imgui.StyleColorText: TextColor, imgui.StyleColorTextDisabled: FaintColor, imgui.StyleColorTextSelectedBg: AccentColor.Fade(0.4),
		imgui.StyleColorWindowBg: {}, imgui.StyleColorPopupBg: geom.RGB(0x262a32), imgui.StyleColorMenuBarBg: ChromeColor,
		imgui.StyleColorBorder: geom.RGB(0x4d5566), imgui.StyleColorFrameBg: {}, imgui.StyleColorModalWindowDarkening: {},
		imgui.StyleColorHeader: HoverColor, imgui.StyleColorHeaderHovered: HoverColor, imgui.StyleColorHeaderActive: HoverColor,
		imgui.StyleColorScrollbarBg: {}, imgui.StyleColorScrollbarGrab: LineColor, imgui.StyleColorNavHighlight: {},
	} {
		s.SetColor(id, vec4(color))
	}
}
