package component

import (
	"plinth/engine/geom"
	"plinth/engine/schema"
)

// Note is a remark for those who work on a level.
type Note struct {
	Text  string     `help:"What it says."`
	Color geom.Color `help:"Of the text."`
}

// NoteType is the schema of [Note].
var NoteType = schema.Register(Note{Color: geom.RGB(0xffe08a)}, schema.Info{
	Help: "A remark pinned in the level. It shows in the viewport, and never in the game's picture.",
	Icon: "note", Kind: true,
})
