package tilemap

import (
	"errors"
	"fmt"
	"math"

	"plinth/editor/command"
	"plinth/engine/plugins/tilemap"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// selection is some cells of one Tilemap. It is replaced, and never changed.
type selection struct {
	of    scene.ID
	cells map[tilemap.Cell]bool
}

var errNoTiles = errors.New("no tiles are selected; drag over some in the brush's Select mode, or use `selecttiles`")

func selectWhere(e *scene.Entity, wanted func(tilemap.Cell, tilemap.Tile) bool) selection {
	s := selection{e.ID, map[tilemap.Cell]bool{}}
	for c, t := range scene.Get[tilemap.Tilemap](e).Tiles.Painted() {
		if wanted(c, t) {
			s.cells[c] = true
		}
	}
	return s
}

func selectBox(e *scene.Entity, p, q tilemap.Cell) selection {
	low, high := corners(p, q)
	return selectWhere(e, func(c tilemap.Cell, _ tilemap.Tile) bool {
		return c.X >= low.X && c.X <= high.X && c.Y >= low.Y && c.Y <= high.Y
	})
}

// selectLike takes all that have the tile or the terrain of a cell, however they are flipped.
func selectLike(e *scene.Entity, at tilemap.Cell) selection {
	like, _ := scene.Get[tilemap.Tilemap](e).Tiles.At(at) // what is damaged counts as empty
	return selectWhere(e, func(_ tilemap.Cell, t tilemap.Tile) bool { return t.Plain() == like.Plain() })
}

// in returns its Tilemap's entity, which must be the active one, or else the Root.
func (s selection) in(d *edit.Document) scene.Slot {
	if slot := d.Selection().Active; len(s.cells) > 0 && d.Scene.At(slot) != nil && d.Scene.At(slot).ID == s.of && d.Scene.At(slot).Component(tilemap.Type) != nil {
		return slot
	}
	return scene.Root
}

// lift returns its tiles, and the cell of their top left.
func (s selection) lift(tiles tilemap.Strips) (stamp, tilemap.Cell, error) {
	low, high := tilemap.Cell{X: math.MaxInt, Y: math.MaxInt}, tilemap.Cell{X: math.MinInt, Y: math.MinInt}
	for c := range s.cells {
		low, high = tilemap.Cell{X: min(low.X, c.X), Y: min(low.Y, c.Y)}, tilemap.Cell{X: max(high.X, c.X), Y: max(high.Y, c.Y)}
	}
	columns, rows := high.X-low.X+1, high.Y-low.Y+1
	if len(s.cells) == 0 {
		return stamp{}, low, errNoTiles
	} else if columns*rows > maxStamp {
		return stamp{}, low, fmt.Errorf("the selected tiles lie over %d by %d cells, which is more than the %d that can be lifted at once", columns, rows, maxStamp)
	}
	lifted := stamp{columns, make([]tilemap.Tile, columns*rows)}
	for c := range s.cells {
		lifted.tiles[(high.Y-c.Y)*columns+c.X-low.X], _ = tiles.At(c) // as above
	}
	return lifted, tilemap.Cell{X: low.X, Y: high.Y}, nil
}

// replaced empties its cells, and puts a stamp down with its top left at a cell. It returns the cells of that.
func (s selection) replaced(t *tilemap.Tilemap, with stamp, at tilemap.Cell) (tilemap.Strips, selection, error) {
	canvas, next := t.Canvas(), selection{s.of, map[tilemap.Cell]bool{}}
	for c := range s.cells {
		if err := canvas.Set(c, tilemap.Tile{}); err != nil {
			return t.Tiles, s, err
		}
	}
	for i, tile := range with.tiles {
		if c := at.Add(tilemap.Cell{X: i % with.columns, Y: -i / with.columns}); !tile.Empty() {
			next.cells[c] = true
			if err := canvas.Set(c, tile); err != nil {
				return t.Tiles, s, err
			}
		}
	}
	tiles, err := canvas.Tiles()
	return tiles, next, err
}

func tilesSelected(s *command.Session) error {
	if optionsOf(s).selection.in(s.Document()) == scene.Root {
		return errNoTiles
	}
	return nil
}

// rearrange puts what change makes of the selected tiles in their place.
func rearrange(c *command.Call, label string, change func(stamp, tilemap.Cell) (stamp, tilemap.Cell)) error {
	o := optionsOf(c.Session)
	return putTiles(c, label, o.selection.in(c.Doc), func(t *tilemap.Tilemap) (tilemap.Strips, selection, error) {
		lifted, at, err := o.selection.lift(t.Tiles)
		if err != nil {
			return t.Tiles, o.selection, err
		}
		lifted, at = change(lifted, at)
		return o.selection.replaced(t, lifted, at)
	})
}

// putTiles selects the cells that an edit returns, once that has succeeded.
func putTiles(c *command.Call, label string, slot scene.Slot, next func(*tilemap.Tilemap) (tilemap.Strips, selection, error)) error {
	var selected selection
	err := c.Doc.Do(retile(label, []scene.Slot{slot}, func(t *tilemap.Tilemap) (tiles tilemap.Strips, err error) {
		tiles, selected, err = next(t)
		return tiles, err
	}))
	if err == nil {
		optionsOf(c.Session).selection = selected
	}
	return err
}

func init() {
	command.Register(command.Command{
		Name: "selecttiles", Usage: "[X Y] [X2 Y2] [--like]", Needs: command.NeedsSelection, Run: selectTiles,
		Help: "Selects the active Tilemap's tiles in a cell or a rectangle, or with --like all that are like that cell's, and prints how many. With no cell it selects none.",
	})
	command.Register(command.Command{
		Name: "pastetiles", Usage: "X Y", Needs: command.NeedsSelection, Run: pasteTiles,
		Help: "Puts the copied tiles into the active Tilemap, with their top left in that cell, and selects them.",
	})
	for _, each := range []command.Command{
		{Name: "copytiles", Help: "Copies the selected tiles. The brush's tile `copied` then stands for them.", Run: copyTiles},
		{Name: "deletetiles", Help: "Empties the selected cells.", Run: deleteTiles},
		{Name: "movetiles", Usage: "DX DY", Help: "Moves the selected tiles by so many cells.", Run: moveTiles},
		{Name: "fliptiles", Usage: "x|y", Help: "Mirrors the selected tiles left to right, or top to bottom.", Run: flipTiles},
		{Name: "turntiles", Usage: "[QUARTERS]", Help: "Turns the selected tiles clockwise, keeping their top left.", Run: turnTiles},
	} {
		each.Needs, each.Ready = command.NeedsSelection, tilesSelected
		command.Register(each)
	}
}

func selectTiles(c *command.Call) error {
	e, o := c.Doc.Scene.At(c.Doc.Selection().Active), optionsOf(c.Session)
	if _, err := tilemapOf(e); err != nil || len(c.Args) == 0 {
		o.selection = selection{}
		return err
	}
	cells, err := cellArgs(c, 0)
	if err != nil {
		return err
	} else if c.Flag("--like") {
		o.selection = selectLike(e, cells[0])
	} else {
		o.selection = selectBox(e, cells[0], cells[len(cells)-1])
	}
	return c.Print(fmt.Sprint(len(o.selection.cells)))
}

func copyTiles(c *command.Call) error {
	o := optionsOf(c.Session)
	lifted, _, err := o.selection.lift(scene.Get[tilemap.Tilemap](c.Doc.Scene.At(o.selection.in(c.Doc))).Tiles)
	if err == nil {
		o.clipboard = &lifted
	}
	return err
}

func pasteTiles(c *command.Call) error {
	cells, err := cellArgs(c, 0)
	o, slot := optionsOf(c.Session), c.Doc.Selection().Active
	if err != nil {
		return err
	} else if o.clipboard == nil {
		return errors.New("no tiles have been copied")
	}
	return putTiles(c, "Paste tiles", slot, func(t *tilemap.Tilemap) (tilemap.Strips, selection, error) {
		return selection{of: c.Doc.Scene.At(slot).ID}.replaced(t, *o.clipboard, cells[0])
	})
}

func deleteTiles(c *command.Call) error {
	s := optionsOf(c.Session).selection
	return putTiles(c, "Erase tiles", s.in(c.Doc), func(t *tilemap.Tilemap) (tilemap.Strips, selection, error) {
		return s.replaced(t, stamp{}, tilemap.Cell{})
	})
}

func moveTiles(c *command.Call) error {
	by, err := cellArgs(c, 0)
	if err != nil {
		return err
	}
	return rearrange(c, "Move tiles", func(s stamp, at tilemap.Cell) (stamp, tilemap.Cell) { return s, at.Add(by[0]) })
}

func flipTiles(c *command.Call) error {
	axis, err := c.Choice(0, "x", "y")
	if err != nil {
		return err
	}
	return rearrange(c, "Flip tiles", func(s stamp, at tilemap.Cell) (stamp, tilemap.Cell) { return s.flipped(axis == 0, axis == 1), at })
}

func turnTiles(c *command.Call) (err error) {
	quarters := []float64{1}
	if len(c.Args) > 0 {
		quarters, err = c.Numbers(0, 1)
	}
	if err != nil {
		return err
	} else if quarters[0] != math.Trunc(quarters[0]) {
		return errors.New("tiles turn only by whole quarters")
	}
	return rearrange(c, "Turn tiles", func(s stamp, at tilemap.Cell) (stamp, tilemap.Cell) {
		for range wrap(int(quarters[0]), 4) {
			s = s.turned()
		}
		return s, at
	})
}
