package tilemap

import (
	"unicode"
	"unicode/utf8"

	"plinth/editor/command"
	"plinth/engine/plugins/tilemap"
	"plinth/viewport"
)

const toolName = "tiles"

// The tool's modes.
const (
	paintMode     = "paint"
	rectangleMode = "rectangle"
	fillMode      = "fill"
	eraseMode     = "erase"
	pickMode      = "pick"
	lineMode      = "line"
	outlineMode   = "outline"
	selectMode    = "select"
)

var modes = []string{paintMode, rectangleMode, fillMode, eraseMode, pickMode, lineMode, outlineMode, selectMode}

// copied is the Tile option that stands for the tiles that were last copied or picked up.
const copied = "copied"

type toolOptions struct {
	Mode    string `choices:"paint,line,rectangle,outline,fill,erase,pick,select" help:"With Shift each of the first five erases. With Ctrl any of them picks."`
	Tile    string `help:"A tile such as C2, a block such as A1:C2, or a terrain. The Tiles panel sets it."`
	FlipX   bool   `help:"Mirrors what is painted left to right (H)."`
	FlipY   bool   `help:"Mirrors what is painted top to bottom (V)."`
	Turns   int    `range:"0,3" help:"The quarters by which it is turned clockwise before that (Z)."`
	Shuffle bool   `help:"Gives each cell any tile of the block, in place of the block as a whole."`
	Page    string `choices:"paint,shapes,terrains,details" show:"none" help:"Of the Tiles panel."`
	Terrain string `show:"none" help:"The one that the Tiles panel marks."`

	selection selection
	clipboard *stamp
}

var defaultOptions = toolOptions{Mode: paintMode, Tile: "A1", Page: "paint"}

func optionsOf(s *command.Session) *toolOptions {
	t, _ := command.FindTool(toolName) // it is registered below
	return s.Options(t).(*toolOptions)
}

func (o *toolOptions) brush(g tilemap.Grid) (brush, error) {
	b, err := parseBrush(o.Tile, g, o.clipboard)
	if err != nil {
		return b, err
	}
	for range o.Turns {
		b.stamp = b.turned()
	}
	return brush{b.flipped(o.FlipX, o.FlipY), o.Shuffle}, nil
}

func init() {
	command.RegisterTool(command.Tool{
		Name: toolName, Title: "Tile brush", Icon: "tilemap", Key: "N", Order: 70,
		Help: "Paints, selects and moves the tiles of a Tilemap, and edits its tileset.",
	}, defaultOptions, func(c *command.Call, options *toolOptions) (viewport.Tool, error) {
		if len(c.Args) > 1 {
			i, err := c.Choice(1, modes...)
			if err != nil {
				return nil, err
			}
			options.Mode = modes[i]
		}
		return &tileTool{options: options, session: c.Session}, nil
	})
	command.RegisterButtons(tilemap.Type, buttons)
}

func buttons(s *command.Session) (all []command.Button) {
	held := ""
	if s.Window != nil {
		v, _ := s.Window.Viewport()
		if _, name := v.Tool(); name == toolName {
			held = optionsOf(s).Mode
		}
	}
	for _, mode := range modes[:4] {
		all = append(all, command.Button{
			Line: "tool " + toolName + " " + mode, Label: sentence(mode), Tip: "Pick up the tile brush", On: mode == held,
		})
	}
	return all
}

// sentence gives a text a capital.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
