package tilemap

import (
	"fmt"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/plugins/tilemap"
)

// brush is a block of the sheet's tiles, which repeats over whatever is painted. The zero brush erases.
type brush struct {
	first, last  tilemap.Tile // the top left and the bottom right, not flipped
	flipX, flipY bool
	shuffle      bool // each cell takes any tile of the block
}

// parseBrush reads a tile, or two corners such as A1:C2. A flip of either corner flips the whole block.
func parseBrush(text string) (b brush, err error) {
	from, to, isBlock := strings.Cut(text, ":")
	if !isBlock {
		to = from
	}
	var corners [2]tilemap.Tile
	for i, name := range [2]string{from, to} {
		if corners[i], err = tilemap.ParseTile(strings.TrimSpace(name)); err != nil {
			return b, err
		} else if isBlock && corners[i].Empty() {
			return b, fmt.Errorf("%.20q is not a block of tiles, such as A1:C2", text)
		}
	}
	p, q := corners[0], corners[1]
	b.first = tilemap.Tile{Column: min(p.Column, q.Column), Row: min(p.Row, q.Row)}
	b.last = tilemap.Tile{Column: max(p.Column, q.Column), Row: max(p.Row, q.Row)}
	b.flipX, b.flipY = p.FlipX || q.FlipX, p.FlipY || q.FlipY
	return b, nil
}

func (b brush) erases() bool { return b.first.Empty() }

func (b brush) block() (columns, rows int) {
	return int(b.last.Column-b.first.Column) + 1, int(b.last.Row-b.first.Row) + 1
}

// reach returns the bottom right of what one touch covers, given its top left.
func (b brush) reach(c tilemap.Cell) tilemap.Cell {
	if b.shuffle {
		return c
	}
	columns, rows := b.block()
	return tilemap.Cell{X: c.X + columns - 1, Y: c.Y - rows + 1}
}

// from returns the tile for each cell, when the block has its top left in the cell anchor.
func (b brush) from(anchor tilemap.Cell) func(tilemap.Cell) tilemap.Tile {
	columns, rows := b.block()
	return func(c tilemap.Cell) tilemap.Tile {
		if b.erases() {
			return tilemap.Tile{}
		}
		across, down := c.X-anchor.X, anchor.Y-c.Y
		if b.shuffle {
			n := scramble(c)
			across, down = n%columns, n/columns
		}
		if b.flipX {
			across = -1 - across
		}
		if b.flipY {
			down = -1 - down
		}
		return tilemap.Tile{Column: b.first.Column + wrap(across, columns), Row: b.first.Row + wrap(down, rows), FlipX: b.flipX, FlipY: b.flipY}
	}
}

func wrap(n, count int) uint16 { return uint16((n%count + count) % count) }

// scramble goes by the cell alone, so that a preview is what gets painted, and a script repeats.
func scramble(c tilemap.Cell) int {
	n := uint64(c.X)*0x9e3779b97f4a7c15 + uint64(c.Y)*0xc2b2ae3d27d4eb4f
	n = (n ^ n>>29) * 0xbf58476d1ce4e5b9
	return int(n >> 33)
}

// fits says whether the sheet has all its tiles. Without an image any one tile will do.
func (b brush) fits(t *tilemap.Tilemap, assets *asset.Library) error {
	texture, err := assets.Texture(t.Image)
	if texture == nil || err != nil || b.erases() {
		return nil
	}
	if sheet := t.Sheet(texture); !sheet.Has(b.last) {
		return fmt.Errorf("its sheet has %d columns by %d rows, and so no tile %v", sheet.Columns, sheet.Rows, b.last)
	}
	return nil
}
