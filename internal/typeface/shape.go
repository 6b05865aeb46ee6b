package typeface

import (
	"bytes"
	"os"
	"slices"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
	"golang.org/x/text/unicode/bidi"
)

// Line is shaped text, from left to right. Lengths are parts of the font's size.
type Line struct {
	Text   string // that it shows, in the order in which it is read
	Glyphs []Glyph
	Width  float64
}

// Glyph is one shape of a font, where it stands from the line's left end and above its base line.
type Glyph struct {
	X, Y    float64
	Cluster int // the first of the paragraph's runes that it stands for

	id   font.GID
	face *font.Face
}

// shapedSize is that at which all text is shaped.
const shapedSize = 256

// shaper guards the library's faces too, which keep caches.
var shaper struct {
	sync.Mutex
	shaping.HarfbuzzShaper
	segmenter shaping.Segmenter
	wrapper   shaping.LineWrapper
	faces     fontmap
}

type fontmap map[*Face]*font.Face

// ResolveFace gives Plinth's own font, and its box, for what no other has.
func (m fontmap) ResolveFace(r rune) *font.Face {
	own := For('a')
	chosen := For(r)
	if chosen == nil {
		chosen = own
	}
	if _, tried := m[chosen]; !tried {
		data := goregular.TTF
		if chosen != own {
			data, _ = os.ReadFile(chosen.Path) // without it nothing is parsed
		}
		m[chosen] = nil
		if all, err := font.ParseTTC(bytes.NewReader(data)); err == nil && len(all) > 0 {
			m[chosen] = all[0]
		}
	}
	if m[chosen] == nil {
		return m.ResolveFace('a')
	}
	return m[chosen]
}

// directionOf goes by the first letter that has one.
func directionOf(paragraph []rune) di.Direction {
	for _, r := range paragraph {
		switch properties, _ := bidi.LookupRune(r); properties.Class() {
		case bidi.L:
			return di.DirectionLTR
		case bidi.R, bidi.AL:
			return di.DirectionRTL
		default:
		}
	}
	return di.DirectionLTR
}

// Shape joins, orders and kerns a paragraph, and unless width is 0, breaks it into lines of at most that. There is at least one.
func Shape(text string, width float64) (lines []Line) {
	paragraph := []rune(text)
	if len(paragraph) == 0 {
		return []Line{{}}
	}
	for i, r := range paragraph {
		if unicode.IsControl(r) {
			paragraph[i] = ' '
		}
	}
	shaper.Lock()
	defer shaper.Unlock()
	if shaper.faces == nil {
		shaper.faces = fontmap{}
	}
	whole := shaping.Input{Text: paragraph, RunEnd: len(paragraph), Direction: directionOf(paragraph), Size: fixed.I(shapedSize)}
	var runs []shaping.Output
	for _, run := range shaper.segmenter.Split(whole, shaper.faces) {
		runs = append(runs, shaper.Shape(run))
	}
	limit := 1 << 24
	if width > 0 {
		limit = int(min(width*shapedSize, float64(limit)))
	}
	config := shaping.WrapConfig{Direction: whole.Direction, BreakPolicy: shaping.WhenNecessary, DisableTrailingWhitespaceTrim: width == 0}
	wrapped, _ := shaper.wrapper.WrapParagraph(config, max(limit, 1), paragraph, shaping.NewSliceIterator(runs))
	for _, runs := range wrapped {
		lines = append(lines, lineOf(runs, paragraph))
	}
	return lines
}

func lineOf(runs shaping.Line, paragraph []rune) (line Line) {
	part := func(x fixed.Int26_6) float64 { return float64(x) / 64 / shapedSize }
	for _, run := range runs {
		line.Text += string(paragraph[run.Runes.Offset:][:run.Runes.Count])
	}
	for _, run := range slices.SortedFunc(slices.Values(runs), func(a, b shaping.Output) int { return int(a.VisualIndex - b.VisualIndex) }) {
		for _, g := range run.Glyphs {
			line.Glyphs = append(line.Glyphs, Glyph{line.Width + part(g.XOffset), part(g.YOffset), g.TextIndex(), g.GlyphID, run.Face})
			line.Width += part(g.Advance)
		}
	}
	return line
}

// Trace adds a line's outlines to a path, at a size in pixels, with the left end of its base line at x, y.
func (l *Line) Trace(path *vector.Rasterizer, x, y, size float64) {
	shaper.Lock()
	defer shaper.Unlock()
	for _, g := range l.Glyphs {
		outline, _ := g.face.GlyphData(g.id).(font.GlyphOutline) // a picture has none
		scale := size / float64(g.face.Upem())
		for _, segment := range outline.Segments {
			var p [6]float32
			for i, point := range segment.Args {
				p[2*i], p[2*i+1] = float32(x+g.X*size+float64(point.X)*scale), float32(y-g.Y*size-float64(point.Y)*scale)
			}
			switch segment.Op {
			case ot.SegmentOpMoveTo:
				path.ClosePath()
				path.MoveTo(p[0], p[1])
			case ot.SegmentOpLineTo:
				path.LineTo(p[0], p[1])
			case ot.SegmentOpQuadTo:
				path.QuadTo(p[0], p[1], p[2], p[3])
			case ot.SegmentOpCubeTo:
				path.CubeTo(p[0], p[1], p[2], p[3], p[4], p[5])
			}
		}
	}
	path.ClosePath()
}
