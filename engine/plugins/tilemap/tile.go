package tilemap

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// maxSheet is the most columns, and the most rows, that a sheet has.
const maxSheet = 16384

// Tile is a picture of a sheet, or else a terrain. Columns and rows count from 1 at the top left, and the zero Tile is an empty cell.
type Tile struct {
	Column, Row  uint16
	FlipX, FlipY bool
	Transposed   bool // its rows and columns of pixels are swapped, before it is flipped
	Terrain      string
}

// picture is a Tile that is no terrain, in less room.
type picture struct {
	column, row uint16
	flips       uint8 // 1 for X, 2 for Y, and transposed
}

const transposed = 4

func (t Tile) picture() picture {
	p := picture{column: t.Column, row: t.Row}
	for i, on := range [3]bool{t.FlipX, t.FlipY, t.Transposed} {
		if on {
			p.flips |= 1 << i
		}
	}
	return p
}

func (p picture) tile() Tile {
	return Tile{Column: p.column, Row: p.row, FlipX: p.flips&1 != 0, FlipY: p.flips&2 != 0, Transposed: p.flips&transposed != 0}
}

// Plain is the same without flips.
func (t Tile) Plain() Tile { return Tile{Column: t.Column, Row: t.Row, Terrain: t.Terrain} }

// Flipped mirrors it as it shows.
func (t Tile) Flipped(x, y bool) Tile {
	if t.Column != 0 {
		t.FlipX, t.FlipY = t.FlipX != x, t.FlipY != y
	}
	return t
}

// Turned turns it a quarter clockwise.
func (t Tile) Turned() Tile {
	if t.Column != 0 {
		t.FlipX, t.FlipY, t.Transposed = !t.FlipY, t.FlipX, !t.Transposed
	}
	return t
}

// CheckTerrainName says why a strip could not hold a name.
func CheckTerrainName(name string) error {
	unfit := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) && r != '_' && r != '-' }
	if name == "" || len(name) > 64 || strings.ContainsFunc(name, unfit) {
		return fmt.Errorf("%.40q cannot name a terrain; use up to 64 letters, digits, _ and -", name)
	}
	return nil
}

// Empty reports whether it is no tile.
func (t Tile) Empty() bool { return t.Column == 0 && t.Terrain == "" }

// String names it as a spreadsheet would, so that the name outlasts a sheet that grows: C2 is the
// third tile of the second row. An h follows if it is flipped left to right, a v if top to bottom,
// and a d if it is transposed. A terrain is ~ and its name. No tile is a dot.
func (t Tile) String() string { return string(t.appendName(nil)) }

func (t Tile) appendName(text []byte) []byte {
	if t.Empty() {
		return append(text, '.')
	} else if t.Terrain != "" {
		return append(append(text, '~'), t.Terrain...)
	}
	text = strconv.AppendInt(appendColumn(text, int(t.Column)), int64(t.Row), 10)
	if t.FlipX {
		text = append(text, 'h')
	}
	if t.FlipY {
		text = append(text, 'v')
	}
	if t.Transposed {
		text = append(text, 'd')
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
	} else if terrain, ok := strings.CutPrefix(name, "~"); ok {
		return Tile{Terrain: terrain}, CheckTerrainName(terrain)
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
	t.Transposed = i < len(name) && name[i]|lower == 'd'
	if t.Transposed {
		i++
	}
	if i < len(name) || min(column, row) < 1 || max(column, row) > maxSheet {
		return Tile{}, fmt.Errorf("%.20q is not a tile; name one by its column and row in the sheet, such as C2", name)
	}
	t.Column, t.Row = uint16(column), uint16(row)
	return t, nil
}
