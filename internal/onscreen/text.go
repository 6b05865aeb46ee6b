package onscreen

import (
	"image"
	"math"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/image/vector"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/internal/typeface"
)

const (
	maxPixels = 2048 // along a side of the painted text
	// Parts of the Size.
	lineHeight, baseLine = 1.3, 0.98
)

// maxLayouts is how many texts are kept shaped.
const maxLayouts = 1024

type layoutKey struct {
	text  string
	width float64 // as a part of the size
}

var layouts struct {
	sync.Mutex
	lines map[layoutKey][]typeface.Line
}

// layOut breaks lines between words, and within a word that is too long.
func layOut(t *component.Text) (lines []typeface.Line, size geom.Vec2) {
	key := layoutKey{t.Text[:min(len(t.Text), utf8.UTFMax*component.MaxLetters)], t.Width / t.Size}
	layouts.Lock()
	defer layouts.Unlock()
	lines = layouts.lines[key]
	if lines == nil {
		letters := []rune(strings.ReplaceAll(key.text, "\r\n", "\n"))
		for paragraph := range strings.SplitSeq(string(letters[:min(len(letters), component.MaxLetters)]), "\n") {
			lines = append(lines, typeface.Shape(paragraph, key.width)...)
		}
		if layouts.lines == nil || len(layouts.lines) == maxLayouts {
			layouts.lines = map[layoutKey][]typeface.Line{}
		}
		layouts.lines[key] = lines
	}
	size = geom.Vec2{max(t.Width, t.Size/4), float64(len(lines)) * lineHeight * t.Size}
	for _, l := range lines {
		size[0] = max(size[0], l.Width*t.Size)
	}
	return lines, size
}

// Paint returns the letters in white, from the top left of their box on, and the pixels to a unit that they have: as many as asked, unless that is too large.
func Paint(t *component.Text, density float64) (*image.NRGBA, float64) {
	lines, size := layOut(t)
	density = min(density, maxPixels/max(size[0], size[1]))
	picture := image.NewNRGBA(image.Rect(0, 0, int(math.Ceil(size[0]*density))+1, int(math.Ceil(size[1]*density))+1))
	cover, path := image.NewAlpha(picture.Rect), vector.NewRasterizer(picture.Rect.Dx(), picture.Rect.Dy())
	for i, l := range lines {
		x := (size[0] - l.Width*t.Size) * map[string]float64{"center": 0.5, "right": 1}[t.Align]
		l.Trace(path, x*density, math.Round((float64(i)*lineHeight+baseLine)*t.Size*density), t.Size*density)
	}
	path.Draw(cover, cover.Rect, image.Opaque, image.Point{})
	for i, alpha := range cover.Pix {
		copy(picture.Pix[4*i:], []byte{255, 255, 255, alpha})
	}
	return picture, density
}
