package tilemap

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"plinth/engine/geom"
)

// cellSet has a bit for each cell, by strip.
type cellSet map[Cell]uint16

func (s cellSet) add(c Cell) {
	first, i := c.inStrip()
	s[first] |= 1 << i
}

func (s cellSet) has(c Cell) bool {
	first, i := c.inStrip()
	return s[first]>>i&1 != 0
}

// all goes row by row, from the bottom left.
func (s cellSet) all() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for _, first := range slices.SortedFunc(maps.Keys(s), inRows) {
			for i, bits := 0, s[first]; bits != 0; i, bits = i+1, bits>>1 {
				if bits&1 != 0 && !yield(Cell{first.X + i, first.Y}) {
					return
				}
			}
		}
	}
}

func inRows(a, b Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }

// directions turn to the left. An edge that leaves the point 0 0 in one of them has the matching one of leftCells at its left.
var directions, leftCells = [4]Cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}, [4]Cell{{0, 0}, {-1, 0}, {-1, -1}, {0, -1}}

// Outline visits the boundary between painted and empty cells, in the entity's space, with the painted side on the
// left. Each straight run is one call. It goes once round each loop in turn, always in the same order. Cells that
// share only a corner are not joined. It reads all the tiles, so keep the result.
func (t *Tilemap) Outline(visit func(from, to geom.Vec2)) {
	painted, floors := cellSet{}, cellSet{}
	t.read(func(first Cell, s strip) {
		var bits uint16
		for i, tile := range s {
			if !tile.Empty() {
				bits |= 1 << i
			}
		}
		painted[first] = bits
	})
	for first, bits := range painted {
		floors[first] = bits &^ painted[Cell{first.X, first.Y - 1}]
	}
	point := func(c Cell) geom.Vec2 { return geom.Vec2{float64(c.X) * t.CellSize[0], float64(c.Y) * t.CellSize[1]} }
	leftOf := func(at Cell, way int) bool {
		return painted.has(Cell{at.X + leftCells[way].X, at.Y + leftCells[way].Y})
	}
	done := cellSet{}
	for start := range floors.all() { // every loop runs under some cell, and this meets each such run at its beginning
		for from, at, way := start, start, 0; way != 0 || !done.has(at); {
			if way == 0 {
				done.add(at)
			}
			at = Cell{at.X + directions[way].X, at.Y + directions[way].Y}
			if right := (way + 3) % 4; !leftOf(at, way) {
				way = (way + 1) % 4
			} else if leftOf(at, right) {
				way = right
			} else {
				continue
			}
			visit(point(from), point(at))
			from = at
		}
	}
}
