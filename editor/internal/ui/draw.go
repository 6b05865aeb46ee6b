package ui

import (
	"image"
	"strings"
	"unicode"

	"github.com/inkyblackness/imgui-go/v4"

	"plinth/engine/geom"
)

// Fill paints a rectangle.
// Fill paints a rectangle.
func (c *canvas) Fill(r Rect, color geom.Color) {
	from, to := c.corners(r)
	imgui.WindowDrawList().AddRectFilled(from, to, packed(color))
}

// Plate paints a rectangle with round corners.
// Plate paints a rectangle with round corners.
func (c *canvas) Plate(r Rect, color geom.Color) {
	from, to := c.corners(r)
	imgui.WindowDrawList().AddRectFilledV(from, to, packed(color), c.px(rounding), 0)
}

// Outline draws round the inside of a plate.
// Outline draws round the inside of a plate.
func (c *canvas) Outline(r Rect, color geom.Color) {
	from, to := c.corners(r)
	imgui.WindowDrawList().AddRectV(from, to, packed(color), c.px(rounding), 0, max(c.px(1), 1))
}

// Line draws a smooth segment.
// Line draws a smooth segment.
func (c *canvas) Line(from, to geom.Vec2, color geom.Color) {
	imgui.WindowDrawList().AddLineV(c.at(from[0], from[1]), c.at(to[0], to[1]), packed(color), float32(1.5*c.Scale))
}

// Picture shows an OpenGL texture, top row first, pixel for pixel. A frame shows each texture at most once.
// Picture shows an OpenGL texture, top row first, pixel for pixel. A frame shows each texture at most once.
func (c *canvas) Picture(r Rect, texture uint32) {
	from, to := c.corners(r)
	c.pictures[texture] = image.Rect(int(from.X), int(from.Y), int(to.X), int(to.Y))
	imgui.WindowDrawList().AddImageV(imgui.TextureID(texture), from, to, imgui.Vec2{}, imgui.Vec2{X: 1, Y: 1}, 0xffffffff)
}

// Text is how a label is set. The zero Text is regular, in TextColor, from the left.
type Text struct {
	Color geom.Color
	Font  Font
	Align float64 // 0 is left, 0.5 centred, 1 right
}

// Width returns the points that a line of text takes.
// Width returns the points that a line of text takes.
func (c *canvas) Width(text string, font Font) float64 {
	_, width := c.fit(text, font, 1e9)
	return width
}

// fit returns how many bytes of text fit into a width, and their own width.
// fit returns how many bytes of text fit into a width, and their own width.
func (c *canvas) fit(text string, font Font, width float64) (int, float64) {
	used := 0.0
	for i, r := range text {
		next := used + c.fonts.advance(font, r)/c.Scale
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
// Label writes one line, centred from top to bottom. It reports whether the text had to be cut short.
func (c *canvas) Label(r Rect, text string, style Text) (cut bool) {
	n, width := c.fit(text, style.Font, r.W)
	cut = n < len(text)
	if cut {
		dots := c.Width("…", style.Font)
		n, width = c.fit(text, style.Font, r.W-dots)
		text, width = text[:n]+"…", width+dots
	}
	if text == "" || width > r.W+1 {
		return cut
	}
	c.fonts.need(text)
	if style.Color == (geom.Color{}) {
		style.Color = TextColor
	}
	font := c.fonts.fonts[style.Font]
	if style.Font != Regular {
		imgui.PushFont(font)
		defer imgui.PopFont()
	}
	at := c.at(r.X+(r.W-width)*style.Align, r.Y+(r.H-float64(font.FontSize())/c.Scale)/2)
	imgui.WindowDrawList().AddText(at, packed(style.Color), strings.Map(printable, text))
	return cut
}

// LineHeight is that of wrapped text.
const LineHeight = 19

// Wrap breaks text into lines of a width, at spaces where it can.
// Wrap breaks text into lines of a width, at spaces where it can.
func (c *canvas) Wrap(text string, width float64) (lines []string) {
	for line := range strings.SplitSeq(text, "\n") {
		for {
			n, _ := c.fit(line, Regular, max(width, 40))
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
// Paragraph writes wrapped text, and cuts its height off the top of r.
func (c *canvas) Paragraph(r *Rect, text string, style Text) {
	for _, line := range c.Wrap(text, r.W) {
		c.Label(r.Top(LineHeight), line, style)
	}
}

// Empty says, in the middle of an empty panel, what to do next.
// Empty says, in the middle of an empty panel, what to do next.
func (c *canvas) Empty(r Rect, text string) {
	r = r.Inset(2*Gap, 0)
	r = r.Centered(r.W, LineHeight*float64(len(c.Wrap(text, r.W))))
	c.Paragraph(&r, text, Text{Color: DimColor, Align: 0.5})
}
