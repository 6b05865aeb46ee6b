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
)

var modes = []string{paintMode, rectangleMode, fillMode, eraseMode, pickMode}

type toolOptions struct {
	Mode    string `choices:"paint,rectangle,fill,erase,pick" help:"With Shift each of the first three erases. With Ctrl any of them picks."`
	Tile    string `help:"Its column and row in the sheet, such as C2, or a block such as A1:C2. The palette sets it."`
	FlipX   bool   `help:"Mirrors what is painted left to right."`
	FlipY   bool   `help:"Mirrors what is painted top to bottom."`
	Shuffle bool   `help:"Gives each cell any tile of the block, in place of the block as a whole."`
}

var defaultOptions = toolOptions{Mode: paintMode, Tile: "A1"}

func (o *toolOptions) brush() (brush, error) {
	b, err := parseBrush(o.Tile)
	b.flipX, b.flipY, b.shuffle = b.flipX != o.FlipX, b.flipY != o.FlipY, o.Shuffle
	return b, err
}

func init() {
	command.RegisterTool(command.Tool{
		Name: toolName, Title: "Tile brush", Icon: "tilemap", Key: "N", Order: 70,
		Help: "Paints, fills and erases the tiles of a Tilemap.",
	}, defaultOptions, func(c *command.Call, options *toolOptions) (viewport.Tool, error) {
		if len(c.Args) > 1 {
			i, err := c.Choice(1, modes...)
			if err != nil {
				return nil, err
			}
			options.Mode = modes[i]
		}
		return &tileTool{options: options}, nil
	})
	command.RegisterButtons(tilemap.Type, buttons)
}

func buttons(s *command.Session) (all []command.Button) {
	held := ""
	if s.Window != nil {
		v, _ := s.Window.Viewport()
		inHand, _ := v.Tool()
		if tool, ok := inHand.(*tileTool); ok {
			held = tool.options.Mode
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
