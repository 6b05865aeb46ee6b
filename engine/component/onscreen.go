package component

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Anchor is a point of the screen, and the same point of what is put there.
type Anchor string

// Place runs from 0 0 at the bottom left to 1 1 at the top right.
func (a Anchor) Place() geom.Vec2 {
	along := func(low, high string) float64 {
		if strings.Contains(string(a), low) {
			return 0
		} else if strings.Contains(string(a), high) {
			return 1
		}
		return 0.5
	}
	return geom.Vec2{along("left", "right"), along("bottom", "top")}
}

// Image is a picture on the screen.
type Image struct {
	Image  asset.ID   `asset:"image" help:"Without one, a plain rectangle."`
	Color  geom.Color `help:"Multiplies the image."`
	Size   geom.Vec2  `range:"0,100000" step:"0.5" help:"Its width and height. The screen is 720 high."`
	Filter string     `choices:"sharp,smooth" help:"Sharp shows the image's pixels as squares."`
	Anchor Anchor     `choices:"top-left,top,top-right,left,center,right,bottom-left,bottom,bottom-right" help:"The point of the screen that the entity's position counts from."`
}

// ImageType is the schema of [Image].
var ImageType = schema.Register(Image{Color: geom.RGB(0xffffff), Size: geom.Vec2{100, 100}, Filter: "sharp", Anchor: "center"},
	schema.Info{Help: "A picture that is anchored to the screen.", Icon: "image", Kind: true, Group: "On screen"})

// Text is words on the screen.
type Text struct {
	Text   string     `help:"What it says. {NAME} shows a variable."`
	Size   float64    `range:"1,1000" step:"0.1" help:"Of the letters. The screen is 720 high."`
	Color  geom.Color `help:"Of the letters."`
	Shadow geom.Color `help:"Of a shadow just below them, which lets them be read over anything."`
	Width  float64    `range:"0,100000" step:"1" help:"Lines are broken to fit this. With 0 they are not."`
	Align  string     `choices:"left,center,right" help:"Where shorter lines stand."`
	Anchor Anchor     `choices:"top-left,top,top-right,left,center,right,bottom-left,bottom,bottom-right" help:"The point of the screen that the entity's position counts from."`
}

// TextType is the schema of [Text].
var TextType = schema.Register(Text{Text: "Text", Size: 28, Color: geom.RGB(0xffffff), Shadow: geom.Color{0, 0, 0, 0xc0}, Align: "left", Anchor: "center"},
	schema.Info{Help: "Words that are anchored to the screen.", Icon: "text", Kind: true, Group: "On screen"})

// MaxLetters is the most characters of a Text that show.
const MaxLetters = 4000

// Check makes it [Checked].
func (t *Text) Check(scene.Context) error {
	if n := utf8.RuneCountInString(t.Text); n > MaxLetters {
		return fmt.Errorf("it has %d characters, and only the first %d show", n, MaxLetters)
	}
	return nil
}

// IsOnScreen reports whether an entity's Transform is a place on the screen, and none in the level.
func IsOnScreen(e *scene.Entity) bool {
	return e.Component(TextType) != nil || e.Component(ImageType) != nil
}
