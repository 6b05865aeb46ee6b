package onscreen

import (
	"image"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/internal/typeface"
)

const (
	maxPixels = 2048 // along a side of the painted text
	// Parts of the Size.
	lineHeight, baseLine = 1.3, 0.98
)

type line struct {
	letters []letter
	width   float64
}

type letter struct {
	rune
	face    *typeface.Face
	advance float64
}

func letterOf(t *component.Text, r rune) letter {
	if unicode.IsControl(r) {
		r = ' '
	}
	l := letter{rune: r, face: typeface.For(r)}
	if l.face == nil {
		return letterOf(t, '?')
	}
	l.advance = l.face.Advance(r) * t.Size
	return l
}

// layOut breaks lines at spaces, and within a word that is too long.
func layOut(t *component.Text) (lines []line, size geom.Vec2) {
	var open []letter
	end := func(at, skip int) {
		l := line{letters: open[:at]}
		for _, each := range l.letters {
			l.width += each.advance
		}
		lines, size[0], open = append(lines, l), max(size[0], l.width), open[at+skip:]
	}
	width, count := 0.0, 0
	for _, r := range strings.ReplaceAll(t.Text[:min(len(t.Text), utf8.UTFMax*component.MaxLetters)], "\r\n", "\n") {
		count++
		if count > component.MaxLetters {
			break
		} else if r == '\n' {
			end(len(open), 0)
			width = 0
			continue
		}
		open = append(open, letterOf(t, r))
		width += open[len(open)-1].advance
		if t.Width == 0 || width <= t.Width || len(open) == 1 {
			continue
		}
		at, skip := len(open)-1, 0
		for i, each := range open {
			if each.rune == ' ' && i > 0 {
				at, skip = i, 1
			}
		}
		end(at, skip)
		width = 0
		for _, each := range open {
			width += each.advance
		}
	}
	end(len(open), 0)
	return lines, geom.Vec2{max(size[0], t.Width, t.Size/4), float64(len(lines)) * lineHeight * t.Size}
}

// Paint returns the letters in white, from the top left of their box on, and the pixels to a unit that they have: as many as asked, unless that is too large.
func Paint(t *component.Text, density float64) (*image.NRGBA, float64) {
	lines, size := layOut(t)
	density = min(density, maxPixels/max(size[0], size[1]))
	picture := image.NewNRGBA(image.Rect(0, 0, int(math.Ceil(size[0]*density))+1, int(math.Ceil(size[1]*density))+1))
	cover, faces := image.NewAlpha(picture.Rect), map[*typeface.Face]font.Face{}
	pen := font.Drawer{Dst: cover, Src: image.Opaque}
	for i, l := range lines {
		x := (size[0] - l.width) * map[string]float64{"center": 0.5, "right": 1}[t.Align]
		for _, each := range l.letters {
			if faces[each.face] == nil {
				faces[each.face], _ = opentype.NewFace(each.face.Font, &opentype.FaceOptions{Size: t.Size * density, DPI: 72}) // it never fails
			}
			pen.Face, pen.Dot = faces[each.face], fixed.Point26_6{X: fixed.Int26_6(64 * x * density), Y: fixed.I(int(math.Round((float64(i)*lineHeight + baseLine) * t.Size * density)))}
			pen.DrawString(string(each.rune))
			x += each.advance
		}
	}
	for i, alpha := range cover.Pix {
		copy(picture.Pix[4*i:], []byte{255, 255, 255, alpha})
	}
	return picture, density
}
