package command

import (
	"image"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

// Paletted is a tool that has a panel beside the viewport while it is in hand.
type Paletted interface {
	// Palette is called for each frame.
	Palette(*Session) Palette
}

// Palette is an image to pick from, between rows of controls. Like every panel it only runs command lines.
type Palette struct {
	Title        string
	Above, Below []PaletteRow
	Texture      *asset.Texture  // or nil
	Detail       image.Rectangle // unless it is empty, these pixels also show enlarged
	Marks        []Mark
	// Pick returns the line to run for a stroke on the image, or "". It is called for each frame of that.
	Pick func(Stroke) string
}

// PaletteRow is a text, a field or buttons on one line. With neither a field nor buttons, the text is a paragraph.
type PaletteRow struct {
	Text    string
	Color   geom.Color // of a swatch before the text, unless it is zero
	Line    string     // that a click on the text runs; with a Field, that what is typed is added to
	On      bool
	Field   bool
	Value   string
	Hint    string
	Buttons []Button // those with only an icon stand at the right end
}

// Mark is drawn on the image, and is in its pixels. Two points are a rectangle that is filled, and more a closed outline.
type Mark struct {
	Points []geom.Vec2
	Color  geom.Color
}

// Frame returns the outline of a rectangle.
func Frame(low, high geom.Vec2, color geom.Color) Mark {
	return Mark{[]geom.Vec2{low, {high[0], low[1]}, high, {low[0], high[1]}}, color}
}

// Stroke is a drag of the left button, in the image's pixels.
type Stroke struct {
	From, To     geom.Vec2
	Ended, Shift bool
	InDetail     bool
}
