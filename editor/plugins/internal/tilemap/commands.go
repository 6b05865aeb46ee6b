// Package tilemap is the editor's half of the Tilemap: the tool and the commands that paint it, and the check of what they have stored.
package tilemap

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"plinth/editor/command"
	"plinth/engine/plugins/tilemap"
	"plinth/engine/scene"
	"plinth/project/edit"
)

func init() {
	command.Register(command.Command{
		Name: "painttiles", Usage: "TILE X Y [X2 Y2] [--shuffle]", Needs: command.NeedsSelection, Run: paintTiles,
		Help: "Paints a cell of each selected Tilemap, or the rectangle between two. TILE is a column and row of the sheet, such as C2, " +
			"or a block such as A1:C2, which repeats from the top left, or with --shuffle is drawn from at random. An h or a v after it flips it.",
	})
	command.Register(command.Command{
		Name: "filltiles", Usage: "TILE X Y [--shuffle]", Needs: command.NeedsSelection, Run: fillTiles,
		Help: "Paints a cell of each selected Tilemap, and all like it that it reaches through their sides. The TILE . erases them.",
	})
	command.Register(command.Command{
		Name: "erasetiles", Usage: "X Y [X2 Y2]", Needs: command.NeedsSelection, Help: "Empties a cell of each selected Tilemap, or the rectangle between two.",
		Run: func(c *command.Call) error { return paintRectangle(c, brush{}, 0) },
	})
	command.Register(command.Command{
		Name: "tile", Usage: "X Y", Needs: command.NeedsSelection, Run: printTile,
		Help: "Prints the tile in a cell of each selected Tilemap as JSON, or null.",
	})
}

func brushArg(c *command.Call) (brush, error) {
	b, err := parseBrush(c.Args[0])
	b.shuffle = c.Flag("--shuffle")
	return b, err
}

// cellArgs reads the arguments from the i-th on as one cell or two.
func cellArgs(c *command.Call, i int) (cells []tilemap.Cell, err error) {
	numbers, err := c.Numbers(i, max(len(c.Args)-i+1, 2)/2*2)
	if err != nil {
		return nil, err
	}
	for _, x := range numbers {
		if x != math.Floor(x) || math.Abs(x) > tilemap.Reach {
			return nil, fmt.Errorf("%v is no cell; cells are whole numbers from %d to %d", x, -tilemap.Reach, tilemap.Reach)
		}
	}
	for ; len(numbers) > 0; numbers = numbers[2:] {
		cells = append(cells, tilemap.Cell{X: int(numbers[0]), Y: int(numbers[1])})
	}
	return cells, nil
}

func paintTiles(c *command.Call) error {
	b, err := brushArg(c)
	if err != nil {
		return err
	}
	return paintRectangle(c, b, 1)
}

func paintRectangle(c *command.Call, b brush, firstArg int) error {
	cells, err := cellArgs(c, firstArg)
	if err != nil {
		return err
	}
	cells = append(cells, b.reach(cells[0]))
	return paintSelection(c, b, func(canvas *tilemap.Canvas) error { return rectangle(canvas, b, cells[0], cells[1]) })
}

func rectangle(canvas *tilemap.Canvas, b brush, p, q tilemap.Cell) error {
	return canvas.Rectangle(p, q, b.from(tilemap.Cell{X: min(p.X, q.X), Y: max(p.Y, q.Y)}))
}

func fillTiles(c *command.Call) error {
	b, err := brushArg(c)
	if err != nil {
		return err
	}
	cells, err := cellArgs(c, 1)
	if err != nil {
		return err
	}
	return paintSelection(c, b, func(canvas *tilemap.Canvas) error { return canvas.Fill(cells[0], b.from(cells[0])) })
}

func paintSelection(c *command.Call, b brush, paint func(*tilemap.Canvas) error) error {
	return c.Doc.Do(retile(b.label(), c.Doc.Selection().Slots, func(t *tilemap.Tilemap) (map[string]string, error) {
		canvas := t.Canvas()
		if err := b.fits(t, c.Doc.World.Assets); err != nil {
			return nil, err
		} else if err := paint(canvas); err != nil {
			return nil, err
		}
		return canvas.Tiles()
	}))
}

func printTile(c *command.Call) error {
	cells, err := cellArgs(c, 0)
	if err != nil {
		return err
	}
	for _, slot := range c.Doc.Selection().Slots {
		t, err := tilemapOf(c.Doc.Scene.At(slot))
		if err != nil {
			return err
		}
		tile, err := t.At(cells[0])
		if err != nil {
			return err
		}
		line := "null"
		if !tile.Empty() {
			line = strconv.Quote(tile.String())
		}
		if err := c.Print(line); err != nil {
			return err
		}
	}
	return nil
}

// label names what it does in the history.
func (b brush) label() string {
	if b.erases() {
		return "Erase tiles"
	}
	return "Paint tiles"
}

func tilemapOf(e *scene.Entity) (*tilemap.Tilemap, error) {
	if t := scene.Get[tilemap.Tilemap](e); t != nil {
		return t, nil
	}
	return nil, fmt.Errorf("%s has no Tilemap; make one with `add tilemap`", e.Name)
}

// retile gives Tilemaps what next returns as their Tiles.
func retile(label string, slots []scene.Slot, next func(*tilemap.Tilemap) (map[string]string, error)) edit.Op {
	return edit.Op{Label: label, Run: func(e *edit.Edit) error {
		for _, slot := range slots {
			if e.Scene.At(slot) == nil { // another fix has taken it
				continue
			}
			entity := e.Scene.At(slot).Copy()
			old, err := tilemapOf(entity)
			if err != nil {
				return err
			}
			t := *old
			if t.Tiles, err = next(old); err != nil {
				return cannotPaint(entity, err)
			}
			entity.Set(tilemap.Type, &t)
			if err := e.Put(slot, entity); err != nil {
				return err
			}
		}
		return nil
	}}
}

func cannotPaint(e *scene.Entity, why error) error {
	return fmt.Errorf("%s cannot be painted: %w", cmp.Or(e.Name, "the Tilemap"), why)
}
