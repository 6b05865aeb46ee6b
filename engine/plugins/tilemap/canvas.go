package tilemap

import (
	"errors"
	"fmt"
	"iter"
)

const (
	maxAtOnce = 1 << 20 // cells in a rectangle or a fill
	maxStrips = 1 << 17 // in one Tilemap
)

// Canvas is the tiles of a Tilemap while they are being painted. After an error it holds a part of what was asked for.
type Canvas struct {
	tiles   Strips
	strips  map[Cell]*strip // those that have been read
	changed map[Cell]bool   // since tiles was made
}

// Canvas begins with the tiles as they are. It never changes t.
func (t *Tilemap) Canvas() *Canvas {
	return &Canvas{tiles: t.Tiles, strips: map[Cell]*strip{}, changed: map[Cell]bool{}}
}

func (v *Canvas) cell(c Cell) (*Tile, error) {
	first, i := c.inStrip()
	if s := v.strips[first]; s != nil {
		return &s[i], nil
	}
	stored, err := v.tiles.stripAt(first)
	s := new(*stored)
	if err == nil {
		v.strips[first] = s
	}
	return &s[i], err
}

// At is empty for a cell whose strip is damaged.
func (v *Canvas) At(c Cell) Tile {
	t, _ := v.cell(c)
	return *t
}

// Set puts a tile into a cell. It refuses one whose strip is damaged.
func (v *Canvas) Set(c Cell, t Tile) error {
	if err := c.Check(); err != nil {
		return err
	}
	now, err := v.cell(c)
	if err == nil && *now != t {
		first, _ := c.inStrip()
		*now, v.changed[first] = t, true
	}
	return err
}

// Rectangle sets the cells between two corners, and those too, to what paint gives.
func (v *Canvas) Rectangle(a, b Cell, paint func(Cell) Tile) error {
	if err := a.Check(); err != nil {
		return err
	} else if err := b.Check(); err != nil {
		return err
	}
	low, high := Cell{min(a.X, b.X), min(a.Y, b.Y)}, Cell{max(a.X, b.X), max(a.Y, b.Y)}
	if width, height := high.X-low.X+1, high.Y-low.Y+1; width > maxAtOnce/height {
		return fmt.Errorf("%d by %d cells are more than the %d that can be set at once", width, height, maxAtOnce)
	}
	for y := low.Y; y <= high.Y; y++ {
		for x := low.X; x <= high.X; x++ {
			if err := v.Set(Cell{x, y}, paint(Cell{x, y})); err != nil {
				return err
			}
		}
	}
	return nil
}

var errOpen = errors.New("that space is open, so a fill would never end; close it in with tiles, or paint a rectangle")

// Fill sets a cell to what paint gives, and likewise all with the same tile that it reaches through their sides.
func (v *Canvas) Fill(from Cell, paint func(Cell) Tile) error {
	if err := from.Check(); err != nil {
		return err
	}
	start, err := v.cell(from)
	if err != nil {
		return err
	}
	like, seen, count := *start, cellSet{}, 0
	low, high := v.bounds()
	seen.add(from)
	for stack := []Cell{from}; len(stack) > 0; count++ {
		c := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if c.X < low.X || c.Y < low.Y || c.X > high.X || c.Y > high.Y || c.Check() != nil {
			return errOpen
		} else if count == maxAtOnce {
			return fmt.Errorf("that area has more than the %d cells that can be set at once", maxAtOnce)
		}
		for _, step := range directions {
			if next := (Cell{c.X + step.X, c.Y + step.Y}); !seen.has(next) {
				if t, err := v.cell(next); err != nil {
					return err
				} else if *t == like {
					seen.add(next)
					stack = append(stack, next)
				}
			}
		}
	}
	for c := range seen.all() {
		if err := v.Set(c, paint(c)); err != nil {
			return err
		}
	}
	return nil
}

// bounds returns the corners of a rectangle that holds every tile.
func (v *Canvas) bounds() (low, high Cell) {
	low, high = Cell{Reach, Reach}, Cell{-Reach, -Reach}
	join := func(first Cell) {
		low, high = Cell{min(low.X, first.X), min(low.Y, first.Y)}, Cell{max(high.X, first.X+stripLength-1), max(high.Y, first.Y)}
	}
	for e := range v.tiles.entries() {
		join(e.first)
	}
	for first := range v.changed {
		join(first)
	}
	return low, high
}

// Tiles returns what [Tilemap.Tiles] should be now. Painting may go on afterwards, and does not change that.
func (v *Canvas) Tiles() (Strips, error) {
	if len(v.changed) == 0 {
		return v.tiles, nil
	}
	changes := make(map[Cell]*entry, len(v.changed))
	for first := range v.changed {
		changes[first] = nil
		if cells := v.strips[first]; *cells != emptyStrip {
			changes[first] = &entry{first: first, text: cells.String(), cells: *cells}
		}
	}
	tiles := v.tiles.changed(changes, v.tiles.data().strays)
	if tiles.Len() > max(maxStrips, v.tiles.Len()) {
		return Strips{}, fmt.Errorf("a Tilemap holds at most %d strips of %d cells; go on in another", maxStrips, stripLength)
	}
	v.tiles = tiles
	clear(v.changed)
	return tiles, nil
}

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

// all goes in any order.
func (s cellSet) all() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for first, bits := range s {
			for i := range stripLength {
				if bits>>i&1 != 0 && !yield(first.Add(Cell{X: i})) {
					return
				}
			}
		}
	}
}
