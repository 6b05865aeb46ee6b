package ui

import (
	"image"
	"strings"
	"unicode"

	"github.com/inkyblackness/imgui-go/v4"

	"plinth/engine/geom"
)

// Fill paints a rectangle.
func (u *UI) Fill(r Rect, color geom.Color) {
	from, to := u.corners(r)
	imgui.WindowDrawList().AddRectFilled(from, to, packed(color))
}

// Plate paints a rectangle with round corners.
func (u *UI) Plate(r Rect, color geom.Color) {
	from, to := u.corners(r)
	imgui.WindowDrawList().AddRectFilledV(from, to, packed(color), u.px(rounding), 0)
}

// Outline draws round the inside of a plate.
func (u *UI) Outline(r Rect, color geom.Color) {
	from, to := u.corners(r)
	imgui.WindowDrawList().AddRectV(from, to, packed(color), u.px(rounding), 0, max(u.px(1), 1))
}

// Line draws a smooth segment.
func (u *UI) Line(from, to geom.Vec2, color geom.Color) {
	imgui.WindowDrawList().AddLineV(u.at(from[0], from[1]), u.at(to[0], to[1]), packed(color), float32(1.5*u.Scale))
}

// Picture shows an OpenGL texture, top row first, pixel for pixel. A frame shows each texture at most once.
func (u *UI) Picture(r Rect, texture uint32) {
	from, to := u.corners(r)
	u.pictures[texture] = image.Rect(int(from.X), int(from.Y), int(to.X), int(to.Y))
	imgui.WindowDrawList().AddImageV(imgui.TextureID(texture), from, to, imgui.Vec2{}, imgui.Vec2{X: 1, Y: 1}, 0xffffffff)
}

// Text is how a label is set. The zero Text is regular, in TextColor, from the left.
type Text struct {
	Color geom.Color
	Font  Font
	Align float64 // 0 is left, 0.5 centred, 1 right
}

// Width returns the points that a line of text takes.
func (u *UI) Width(text string, font Font) float64 {
	_, width := u.fit(text, font, 1e9)
	return width
}

// fit returns how many bytes of text fit into a width, and their own width.
func (u *UI) fit(text string, font Font, width float64) (int, float64) {
	used := 0.0
	for i, r := range text {
		next := used + u.fonts.advance(font, r)/u.Scale
		if next > width+0.01 {
			return i, used
		}
		used = next
	}
	return len(text), used
}

func printable(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}

// Label writes one line, centred from top to bottom. It reports whether the text had to be cut short.
func (u *UI) Label(r Rect, text string, style Text) (cut bool) {
	n, width := u.fit(text, style.Font, r.W)
	if cut = n < len(text); cut {
		dots := u.Width("…", style.Font)
		n, width = u.fit(text, style.Font, r.W-dots)
		text, width = text[:n]+"…", width+dots
	}
	if text == "" || width > r.W+1 {
		return cut
	}
	if u.fonts.need(text); style.Color == (geom.Color{}) {
		style.Color = TextColor
	}
	font := u.fonts.fonts[style.Font]
	if style.Font != Regular {
		imgui.PushFont(font)
		defer imgui.PopFont()
	}
	at := u.at(r.X+(r.W-width)*style.Align, r.Y+(r.H-float64(font.FontSize())/u.Scale)/2)
	imgui.WindowDrawList().AddText(at, packed(style.Color), strings.Map(printable, text))
	return cut
}

// LineHeight is that of wrapped text.
const LineHeight = 19

// Wrap breaks text into lines of a width, at spaces where it can.
func (u *UI) Wrap(text string, width float64) (lines []string) {
	for line := range strings.SplitSeq(text, "\n") {
		for {
			n, _ := u.fit(line, Regular, max(width, 40))
			if n == len(line) {
				break
			}
			if space := strings.LastIndexByte(line[:n+1], ' '); space > n/3 {
				n = space
			}
			lines, line = append(lines, line[:n]), strings.TrimPrefix(line[n:], " ")
		}
		lines = append(lines, line)
	}
	return lines
}

// Paragraph writes wrapped text, and cuts its height off the top of r.
func (u *UI) Paragraph(r *Rect, text string, style Text) {
	for _, line := range u.Wrap(text, r.W) {
		u.Label(r.Top(LineHeight), line, style)
	}
}

// Empty says, in the middle of an empty panel, what to do next.
func (u *UI) Empty(r Rect, text string) {
	r = r.Inset(2*Gap, 0)
	r = r.Centered(r.W, LineHeight*float64(len(u.Wrap(text, r.W))))
	u.Paragraph(&r, text, Text{Color: DimColor, Align: 0.5})
}
