// Package tilemap is the editor's half of the Tilemap: the tool and the commands that paint it, and the check of what they have stored.
package tilemap

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"plinth/editor/command"
	"plinth/engine/plugins/tilemap"
	"plinth/engine/scene"
	"plinth/project/edit"
)

func init() {
	command.Register(command.Command{
		Name: "painttiles", Usage: "TILE X Y [X2 Y2] [--shuffle]", Needs: command.NeedsSelection, Run: paintWith(brush.rectangle),
		Help: "Paints a cell of each selected Tilemap, or the rectangle between two. TILE is a column and row of the sheet, such as C2, " +
			"or a block such as A1:C2, which repeats from the top left, or with --shuffle is drawn from at random. An h or a v after it flips it, and a d transposes it. It may also be a terrain's name.",
	})
	command.Register(command.Command{
		Name: "filltiles", Usage: "TILE X Y [--shuffle]", Needs: command.NeedsSelection, Run: paintWith(fill),
		Help: "Paints a cell of each selected Tilemap, and all like it that it reaches through their sides. The TILE . erases them.",
	})
	command.Register(command.Command{
		Name: "erasetiles", Usage: "X Y [X2 Y2]", Needs: command.NeedsSelection, Help: "Empties a cell of each selected Tilemap, or the rectangle between two.",
		Run: func(c *command.Call) error { return paintSelection(c, ".", 0, brush.rectangle) },
	})
	command.Register(command.Command{
		Name: "linetiles", Usage: "TILE X Y X2 Y2 [--shuffle]", Needs: command.NeedsSelection, Help: "Paints a line of cells in each selected Tilemap.",
		Run: paintWith(func(b brush, canvas *tilemap.Canvas, from, to tilemap.Cell) error {
			return b.line(canvas, from, from, to)
		}),
	})
	command.Register(command.Command{
		Name: "outlinetiles", Usage: "TILE X Y X2 Y2 [--shuffle]", Needs: command.NeedsSelection, Run: paintWith(brush.outline),
		Help: "Paints the cells along the sides of a rectangle in each selected Tilemap.",
	})
	command.Register(command.Command{
		Name: "tile", Usage: "X Y [--painted]", Needs: command.NeedsSelection, Run: printTile,
		Help: "Prints the tile in a cell of each selected Tilemap as JSON, or null. For a terrain that is the tile which joins there, or with --painted the terrain.",
	})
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

// painter paints between two cells.
type painter func(b brush, canvas *tilemap.Canvas, from, to tilemap.Cell) error

func fill(b brush, canvas *tilemap.Canvas, from, _ tilemap.Cell) error {
	return canvas.Fill(from, b.on(canvas, from))
}

func paintWith(paint painter) func(*command.Call) error {
	return func(c *command.Call) error { return paintSelection(c, c.Args[0], 1, paint) }
}

func paintSelection(c *command.Call, tile string, firstArg int, paint painter) error {
	cells, err := cellArgs(c, firstArg)
	if err != nil {
		return err
	}
	label := "Paint tiles"
	if tile == "." {
		label = "Erase tiles"
	}
	return c.Doc.Do(retile(label, c.Doc.Selection().Slots, func(t *tilemap.Tilemap) (tilemap.Strips, error) {
		b, err := parseBrush(tile, t.Grid(c.Doc.World.Assets), optionsOf(c.Session).clipboard)
		if err != nil {
			return t.Tiles, err
		}
		b.shuffle = c.Flag("--shuffle")
		canvas, ends := t.Canvas(), append(slices.Clip(cells), b.reach(cells[0]))
		if err := paint(b, canvas, ends[0], ends[1]); err != nil {
			return t.Tiles, err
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
		tile, err := t.Tiles.At(cells[0])
		if err != nil {
			return err
		} else if !c.Flag("--painted") {
			tile = t.Grid(c.Doc.World.Assets).Shown(cells[0])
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

func tilemapOf(e *scene.Entity) (*tilemap.Tilemap, error) {
	if t := scene.Get[tilemap.Tilemap](e); t != nil {
		return t, nil
	}
	return nil, fmt.Errorf("%s has no Tilemap; make one with `add tilemap`", e.Name)
}

// retile gives Tilemaps what next returns as their Tiles.
func retile(label string, slots []scene.Slot, next func(*tilemap.Tilemap) (tilemap.Strips, error)) edit.Op {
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
