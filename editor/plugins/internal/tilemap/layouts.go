package tilemap

import (
	"fmt"
	"strings"

	"plinth/engine/plugins/tilemap"
)

// layouts draw the usual sheets: three letters across and down for each tile, and a # where it has the terrain.
var layouts = map[string]string{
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

// layOut marks the tiles of a layout, whose top left is at a tile.
func layOut(set *tilemap.Tileset, g tilemap.Grid, terrain, layout, at string) error {
	if layouts[layout] == "" {
		return fmt.Errorf("there is no layout %q; expected 16, 47 or corners", layout)
	}
	tiles, err := sheetTiles(at, g)
	if err != nil {
		return err
	}
	for row, text := range strings.Split(layouts[layout], "\n\n") {
		thirds := strings.Fields(text)
		for column, columns := 0, len(thirds)/3; column < columns; column++ {
			t, parts := tilemap.Tile{Column: tiles[0].Column + uint16(column), Row: tiles[0].Row + uint16(row)}, thirds[column]+thirds[columns+column]+thirds[2*columns+column]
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
