package tilemap

import (
	"fmt"
	"strconv"
)

// maxSheet is the most columns, and the most rows, that a sheet has.
const maxSheet = 16384

// Tile is a picture of a sheet. Columns and rows count from 1 at the top left, and the zero Tile is an empty cell.
type Tile struct {
	Column, Row  uint16
	FlipX, FlipY bool
}

// Empty reports whether it is no tile.
func (t Tile) Empty() bool { return t.Column == 0 }

// String names it as a spreadsheet would, so that the name outlasts a sheet that grows: C2 is the
// third tile of the second row. An h follows if it is flipped left to right, and a v if top to bottom. No tile is a dot.
func (t Tile) String() string { return string(t.appendName(nil)) }

func (t Tile) appendName(text []byte) []byte {
	if t.Empty() {
		return append(text, '.')
	}
	text = strconv.AppendInt(appendColumn(text, int(t.Column)), int64(t.Row), 10)
	if t.FlipX {
		text = append(text, 'h')
	}
	if t.FlipY {
		text = append(text, 'v')
	}
	return text
}

func appendColumn(text []byte, column int) []byte {
	if column > 26 {
		text = appendColumn(text, (column-1)/26)
	}
	return append(text, byte('A'+(column-1)%26))
}

// ParseTile reads what [Tile.String] writes, in any letter case.
func ParseTile(name string) (t Tile, err error) {
	if name == "." {
		return t, nil
	}
	const lower = 'a' - 'A'
	var i, column, row int
	for ; i < len(name) && name[i]|lower >= 'a' && name[i]|lower <= 'z' && column <= maxSheet; i++ {
		column = 26*column + int(name[i]|lower-'a') + 1
	}
	for ; i < len(name) && name[i] >= '0' && name[i] <= '9' && row <= maxSheet; i++ {
		row = 10*row + int(name[i]-'0')
	}
	t.FlipX = i < len(name) && name[i]|lower == 'h'
	if t.FlipX {
		i++
	}
	t.FlipY = i < len(name) && name[i]|lower == 'v'
	if t.FlipY {
		i++
	}
	if i < len(name) || min(column, row) < 1 || max(column, row) > maxSheet {
		return Tile{}, fmt.Errorf("%.20q is not a tile; name one by its column and row in the sheet, such as C2", name)
	}
	t.Column, t.Row = uint16(column), uint16(row)
	return t, nil
}
