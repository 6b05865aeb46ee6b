package render

import (
	"image"
	imagedraw "image/draw"

	"github.com/go-gl/gl/v3.3-core/gl"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"plinth/internal/typeface"
)

const (
	atlasSize = 1024
	textSize  = 13 // points
)

// atlas keeps letters and icons in one texture, in rows. When it is full it starts over with the next frame.
type atlas struct {
	texture uint32
	scale   float64
	glyphs  map[rune]glyph
	icons   map[*image.Alpha]image.Rectangle
	next    image.Point
	rowEnd  int
	full    bool
}

type glyph struct {
	rect    image.Rectangle
	offset  image.Point // of its top left, from the pen
	advance float64
}

// begin binds the texture, which must stay bound until the frame's quads are drawn.
func (a *atlas) begin(scale float64) {
	if a.texture == 0 {
		a.texture = newTexture(gl.NEAREST, gl.NEAREST)
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.R8, atlasSize, atlasSize, 0, gl.RED, gl.UNSIGNED_BYTE, nil)
	}
	gl.BindTexture(gl.TEXTURE_2D, a.texture)
	if a.full || scale != a.scale {
		*a = atlas{texture: a.texture, scale: scale, glyphs: map[rune]glyph{}, icons: map[*image.Alpha]image.Rectangle{}}
	}
}

func (a *atlas) free() {
	texture := a.texture
	gl.DeleteTextures(1, &texture)
}

func (a *atlas) add(source image.Image, from image.Point, size image.Point) image.Rectangle {
	if a.next.X+size.X > atlasSize {
		a.next = image.Pt(0, a.rowEnd)
	}
	place := image.Rectangle{a.next, a.next.Add(size)}
	a.full = a.full || place.Max.X > atlasSize || place.Max.Y > atlasSize
	if a.full || place.Empty() {
		return image.Rectangle{}
	}
	a.next.X, a.rowEnd = place.Max.X+1, max(a.rowEnd, place.Max.Y+1)
	mask := image.NewAlpha(image.Rectangle{Max: size})
	imagedraw.Draw(mask, mask.Rect, source, from, imagedraw.Src)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, int32(place.Min.X), int32(place.Min.Y), int32(size.X), int32(size.Y), gl.RED, gl.UNSIGNED_BYTE, gl.Ptr(mask.Pix))
	return place
}

func (a *atlas) icon(mask *image.Alpha) image.Rectangle {
	place, ok := a.icons[mask]
	if !ok {
		place = a.add(mask, mask.Rect.Min, mask.Rect.Size())
		a.icons[mask] = place
	}
	return place
}

func (a *atlas) glyph(r rune) glyph {
	g, ok := a.glyphs[r]
	if ok {
		return g
	}
	source := typeface.For(r)
	if source == nil {
		return a.glyph('?')
	}
	if face, err := opentype.NewFace(source.Font, &opentype.FaceOptions{Size: textSize * a.scale, DPI: 72, Hinting: font.HintingFull}); err == nil {
		if bounds, mask, from, advance, ok := face.Glyph(fixed.Point26_6{}, r); ok {
			g = glyph{a.add(mask, from, bounds.Size()), bounds.Min, float64(advance.Round())}
		}
	}
	a.glyphs[r] = g
	return g
}
