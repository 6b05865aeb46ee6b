package ui

// #include <stdlib.h>
import "C"

import (
	"os"
	"unicode/utf8"
	"unsafe"

	"github.com/inkyblackness/imgui-go/v4"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"plinth/internal/typeface"
)

// Font is one of the theme's. Only Regular has every script, so it is the one for users' text.
type Font uint8

// The fonts.
const (
	Regular Font = iota
	Bold
	Title
)

const (
	atlasWidth  = 1024
	maxBorrowed = 8192 // characters from one system font
)

// fonts grows ImGui's atlas by the characters that turn up.
type fonts struct {
	fonts    [3]imgui.Font
	size     float32 // of Regular, in pixels
	seen     map[rune]bool
	borrowed map[*typeface.Face]*ranges
	wanted   []rune
	owned    []*ranges
	advances [3]map[rune]float64 // pixels
	stale    bool
	version  int
}

// ranges lies in C's memory, because the atlas keeps the pointer and reads it again at each build.
type ranges struct{ pairs []uint16 }

func (f *fonts) newRanges(capacity int, pairs ...uint16) *ranges {
	memory := (*uint16)(C.calloc(C.size_t(2*capacity+1), 2))
	r := &ranges{append(unsafe.Slice(memory, 2*capacity)[:0], pairs...)}
	f.owned = append(f.owned, r)
	return r
}

func (f *fonts) free() {
	for _, r := range f.owned {
		C.free(unsafe.Pointer(unsafe.SliceData(r.pairs)))
	}
	f.owned = nil
}

func add(data []byte, size float32, r *ranges, merge bool) imgui.Font {
	config := imgui.NewFontConfig()
	defer config.Delete()
	config.SetOversampleH(2)
	config.SetMergeMode(merge)
	glyphs := imgui.GlyphRanges(uintptr(unsafe.Pointer(unsafe.SliceData(r.pairs))))
	return imgui.CurrentIO().Fonts().AddFontFromMemoryTTFV(data, size, config, glyphs)
}

func (f *fonts) load(scale float64) {
	size := func(points float64) float32 { return float32(int(points*scale + 0.5)) }
	*f = fonts{size: size(15), seen: map[rune]bool{}, borrowed: map[*typeface.Face]*ranges{}, stale: true, version: f.version}
	imgui.CurrentIO().Fonts().SetTexDesiredWidth(atlasWidth)
	latin := f.newRanges(2, 0x20, 0xff, 0x2026, 0x2026)
	f.fonts[Title] = add(gobold.TTF, size(34), f.newRanges(1, 0x20, 0x7e), false)
	f.fonts[Bold] = add(gobold.TTF, f.size, latin, false)
	f.fonts[Regular] = add(goregular.TTF, f.size, f.newRanges(2, 0x20, 0x52f, 0x1e00, 0x26ff), false) // last: merges go into the last
}

// need makes sure that the next frame can show text.
func (f *fonts) need(text string) {
	for _, r := range text {
		if r >= utf8.RuneSelf && r < 0xfffd && !f.seen[r] {
			f.seen[r] = true
			if face := typeface.For(r); face != nil && face.Path != "" {
				f.wanted, f.stale = append(f.wanted, r), true
			}
		}
	}
}

func (f *fonts) update() {
	if !f.stale {
		return
	}
	for _, r := range f.wanted {
		f.borrow(r)
	}
	imgui.CurrentIO().Fonts().Build()
	f.wanted, f.stale, f.advances, f.version = nil, false, [3]map[rune]float64{{}, {}, {}}, f.version+1
}

func (f *fonts) borrow(r rune) {
	face := typeface.For(r)
	list := f.borrowed[face]
	if list == nil {
		glyph, _ := face.Font.GlyphIndex(nil, r)
		if _, err := face.Font.LoadGlyph(nil, glyph, 1024, nil); err != nil { // ImGui asserts on a font without outlines
			return
		}
		data, err := os.ReadFile(face.Path)
		if err != nil {
			return
		}
		list = f.newRanges(maxBorrowed)
		f.borrowed[face] = list
		add(data, f.size*lineHeight(face.Font)/lineHeight(typeface.For('a').Font), list, true)
	}
	if len(list.pairs) < cap(list.pairs) {
		list.pairs = append(list.pairs, uint16(r), uint16(r))
	}
}

// lineHeight is in ems. ImGui sizes a font by it, which would shrink those with much space between lines.
func lineHeight(font *sfnt.Font) float32 {
	const em = 1024
	metrics, err := font.Metrics(nil, em, 0)
	if err != nil {
		return 1
	}
	return float32(metrics.Ascent+metrics.Descent) / em
}

func (f *fonts) advance(font Font, r rune) float64 {
	width, ok := f.advances[font][r]
	if !ok {
		shown := r
		if r > 0xffff { // ImGui's characters have 16 bits
			shown = '?'
		}
		width = float64(f.fonts[font].FindGlyph(shown).AdvanceX())
		f.advances[font][r] = width
	}
	return width
}
