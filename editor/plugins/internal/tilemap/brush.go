package tilemap

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"plinth/engine/plugins/tilemap"
	"plinth/internal/spelling"
)

// maxStamp is the most cells in the rectangle round what is copied or turned.
const maxStamp = 1 << 20

// stamp is a rectangle of tiles, in rows from the top left. The zero stamp erases.
type stamp struct {
	columns int
	tiles   []tilemap.Tile
}

func (s stamp) size() (columns, rows int) {
	return max(s.columns, 1), max(len(s.tiles)/max(s.columns, 1), 1)
}

func (s stamp) flipped(x, y bool) stamp {
	columns, rows := s.size()
	next := stamp{s.columns, make([]tilemap.Tile, len(s.tiles))}
	for i, t := range s.tiles {
		column, row := i%columns, i/columns
		if x {
			column = columns - 1 - column
		}
		if y {
			row = rows - 1 - row
		}
		next.tiles[row*columns+column] = t.Flipped(x, y)
	}
	return next
}

// turned is a quarter clockwise.
func (s stamp) turned() stamp {
	columns, rows := s.size()
	next := stamp{rows, make([]tilemap.Tile, len(s.tiles))}
	for i, t := range s.tiles {
		next.tiles[i%columns*rows+rows-1-i/columns] = t.Turned()
	}
	return next
}

// brush is a stamp that repeats over whatever is painted. Its empty cells leave what is there.
type brush struct {
	stamp
	shuffle bool // each cell takes any tile of it
}

// parseBrush reads a terrain's name, a tile, a block such as A1:C2, or the word for what was copied, which may be nil.
func parseBrush(text string, g tilemap.Grid, clipboard *stamp) (brush, error) {
	if terrain := findTerrain(g.Tileset, text); terrain != "" {
		return brush{stamp: stamp{1, []tilemap.Tile{{Terrain: terrain}}}}, nil
	} else if strings.EqualFold(text, copied) && clipboard == nil {
		return brush{}, errors.New("no tiles have been copied")
	} else if strings.EqualFold(text, copied) {
		return brush{stamp: *clipboard}, nil
	}
	block, err := tilemap.ParseBlock(text)
	switch first := block.First; {
	case first.Terrain != "":
		return brush{}, fmt.Errorf("its tileset has no terrain %s", first.Terrain)
	case err != nil && g.Tileset != nil && len(g.Tileset.Terrains) > 0:
		return brush{}, fmt.Errorf("%w, or a terrain: %s", err, strings.Join(g.Tileset.TerrainNames(), ", "))
	case err != nil || first.Empty():
		return brush{}, err
	case g.Texture != nil && !g.Sheet.Has(block.Last):
		return brush{}, fmt.Errorf("its sheet has %d columns by %d rows, and so no tile %v", g.Sheet.Columns, g.Sheet.Rows, block.Last.Plain())
	}
	columns, _ := block.Size()
	s := stamp{columns, tilemap.Block{First: block.First.Plain(), Last: block.Last.Plain()}.Tiles()}
	if block.First.Transposed {
		s = s.turned().flipped(true, false)
	}
	return brush{stamp: s.flipped(block.First.FlipX, block.First.FlipY)}, nil
}

// findTerrain takes a name in any letter case, with or without its ~. The Tileset may be nil.
func findTerrain(set *tilemap.Tileset, typed string) string {
	if set == nil {
		return ""
	}
	names := set.TerrainNames()
	i := slices.IndexFunc(names, func(name string) bool { return spelling.Same(name, strings.TrimPrefix(typed, "~")) })
	if i < 0 {
		return ""
	}
	return names[i]
}

func (b brush) erases() bool { return len(b.tiles) == 0 }

// label names what it does in the history.
func (b brush) label() string {
	if b.erases() {
		return "Erase tiles"
	}
	return "Paint tiles"
}

// reach returns the bottom right of what one touch covers, given its top left.
func (b brush) reach(c tilemap.Cell) tilemap.Cell {
	if b.shuffle {
		return c
	}
	columns, rows := b.size()
	return tilemap.Cell{X: c.X + columns - 1, Y: c.Y - rows + 1}
}

// at returns its tile for a cell, when it has its top left in the cell anchor.
func (b brush) at(anchor, c tilemap.Cell) tilemap.Tile {
	columns, rows := b.size()
	across, down := c.X-anchor.X, anchor.Y-c.Y
	if b.erases() {
		return tilemap.Tile{}
	} else if b.shuffle {
		n := scramble(c)
		across, down = n%columns, n/columns
	}
	return b.tiles[wrap(down, rows)*columns+wrap(across, columns)]
}

func (b brush) on(canvas *tilemap.Canvas, anchor tilemap.Cell) func(tilemap.Cell) tilemap.Tile {
	return func(c tilemap.Cell) tilemap.Tile {
		if t := b.at(anchor, c); b.erases() || !t.Empty() {
			return t
		}
		return canvas.At(c)
	}
}

func wrap(n, count int) int { return (n%count + count) % count }

// scramble goes by the cell alone, so that a preview is what gets painted, and a script repeats.
func scramble(c tilemap.Cell) int {
	n := uint64(c.X)*0x9e3779b97f4a7c15 + uint64(c.Y)*0xc2b2ae3d27d4eb4f
	n = (n ^ n>>29) * 0xbf58476d1ce4e5b9
	return int(n >> 33)
}

func corners(p, q tilemap.Cell) (low, high tilemap.Cell) {
	return tilemap.Cell{X: min(p.X, q.X), Y: min(p.Y, q.Y)}, tilemap.Cell{X: max(p.X, q.X), Y: max(p.Y, q.Y)}
}

func (b brush) rectangle(canvas *tilemap.Canvas, p, q tilemap.Cell) error {
	low, high := corners(p, q)
	return canvas.Rectangle(p, q, b.on(canvas, tilemap.Cell{X: low.X, Y: high.Y}))
}

// outline paints the cells along the sides of a rectangle.
func (b brush) outline(canvas *tilemap.Canvas, p, q tilemap.Cell) error {
	low, high := corners(p, q)
	paint, topLeft, bottomRight := b.on(canvas, tilemap.Cell{X: low.X, Y: high.Y}), tilemap.Cell{X: low.X, Y: high.Y}, tilemap.Cell{X: high.X, Y: low.Y}
	return errors.Join(canvas.Rectangle(low, topLeft, paint), canvas.Rectangle(topLeft, high, paint), canvas.Rectangle(high, bottomRight, paint), canvas.Rectangle(bottomRight, low, paint))
}

// line touches each cell on the way. A block stays in step with the anchor.
func (b brush) line(canvas *tilemap.Canvas, anchor, from, to tilemap.Cell) error {
	dx, dy, paint := float64(to.X-from.X), float64(to.Y-from.Y), b.on(canvas, anchor)
	steps := max(math.Abs(dx), math.Abs(dy), 1)
	for i := 0.0; i <= steps; i++ {
		c := tilemap.Cell{X: from.X + int(math.Round(dx*i/steps)), Y: from.Y + int(math.Round(dy*i/steps))}
		if err := canvas.Rectangle(c, b.reach(c), paint); err != nil {
			return err
		}
	}
	return nil
}
