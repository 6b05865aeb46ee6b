package tilemap

import (
	"fmt"
	"strings"

	"plinth/engine/plugins/tilemap"
)

// layouts draw the usual sheets: three letters across and down for each tile, and a # where it has the terrain.
var layouts = map[string]string{
	// Four corners, four sides and a middle.
	"box": `
		... ... ...
		.## ### ##.
		.## ### ##.

		.## ### ##.
		.## ### ##.
		.## ### ##.

		.## ### ##.
		.## ### ##.
		... ... ...`,
	// A box of three by three, a pillar at its right, and a beam and a single block below.
	"16": `
		... ... ... ...
		.## ### ##. .#.
		.## ### ##. .#.

		.## ### ##. .#.
		.## ### ##. .#.
		.## ### ##. .#.

		.## ### ##. .#.
		.## ### ##. .#.
		... ... ... ...

		... ... ... ...
		.## ### ##. .#.
		... ... ... ...`,
	// Twelve by four, with one blank.
	"47": `
		... ... ... ... ##. ... ... .## ... .#. ... ...
		.#. .## ### ##. ### ### ### ### .## ### ### ##.
		.#. .#. .#. .#. .#. .## ##. .#. .## ### ### ##.

		.#. .#. .#. .#. .#. .## ##. .#. .## .## ... ##.
		.#. .## ### ##. .## ### ### ##. .## ### ... ###
		.#. .#. .#. .#. .## ### ### ##. .## ##. ... ##.

		.#. .#. .#. .#. .## ### ### ##. .## ### ##. ##.
		.#. .## ### ##. .## ### ### ##. ### ### ### ##.
		... ... ... ... .#. .## ##. .#. .## ### .## ##.

		... ... ... ... .#. .## ##. .#. .## ### ### ##.
		.#. .## ### ##. ### ### ### ### .## ### ### ##.
		... ... ... ... ##. ... ... .## ... ... .#. ...`,
	// The four inner corners, in a row: each lacks one of them.
	"corners": `
		.## ##. ### ###
		### ### ### ###
		### ### .## ##.`,
}

// layOut marks the tiles of a layout, whose top left is at a tile. Over a block that is larger than the layout, it is spread evenly.
func layOut(set *tilemap.Tileset, g tilemap.Grid, terrain, layout, at string) error {
	if layouts[layout] == "" {
		return fmt.Errorf("there is no layout %q; expected box, 16, 47 or corners", layout)
	}
	tiles, err := sheetTiles(at, g)
	if err != nil {
		return err
	}
	rows, first, last := strings.Split(layouts[layout], "\n\n"), tiles[0], tiles[len(tiles)-1]
	spread := func(from, to uint16, i, count int) uint16 {
		return from + uint16(i*max(int(to-from), count-1)/max(count-1, 1))
	}
	for row, text := range rows {
		thirds := strings.Fields(text)
		for column, columns := 0, len(thirds)/3; column < columns; column++ {
			t, parts := tilemap.Tile{Column: spread(first.Column, last.Column, column, columns), Row: spread(first.Row, last.Row, row, len(rows))}, thirds[column]+thirds[columns+column]+thirds[2*columns+column]
			if g.Texture != nil && !g.Sheet.Has(t) {
				return fmt.Errorf("that layout reaches to %v, and the sheet has %d columns by %d rows", t, g.Sheet.Columns, g.Sheet.Rows)
			}
			var joins tilemap.Joins
			for i := range joins {
				if parts[i] == '#' {
					joins[i] = terrain
				}
			}
			info := set.Info(t)
			info.Joins = joins.String()
			set.SetInfo(t, info)
		}
	}
	return nil
}
