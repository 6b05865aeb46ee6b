package tilemap

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// Reach is how far cells go from 0, either way along each axis.
const Reach = 100_000

// stripLength is the cells of one entry of [Tilemap.Tiles]. It is a power of two.
const stripLength = 16

// Cell is a place on the grid.
type Cell struct{ X, Y int }

// Add returns the sum.
func (c Cell) Add(step Cell) Cell { return Cell{c.X + step.X, c.Y + step.Y} }

// Check says whether it lies within [Reach].
func (c Cell) Check() error {
	if max(c.X, c.Y) > Reach || min(c.X, c.Y) < -Reach {
		return fmt.Errorf("cell %d %d is too far out; cells go from %d to %d", c.X, c.Y, -Reach, Reach)
	}
	return nil
}

// inStrip returns the first cell of its strip, and its index there.
func (c Cell) inStrip() (Cell, int) {
	return Cell{c.X &^ (stripLength - 1), c.Y}, c.X & (stripLength - 1)
}

// key is that of the strip which it begins.
func (c Cell) key() string { return strconv.Itoa(c.X) + "," + strconv.Itoa(c.Y) }

// parseKey takes only the spelling that key gives, so that no two entries are one strip.
func parseKey(key string) (Cell, error) {
	xText, yText, _ := strings.Cut(key, ",")
	x, xOK := plainInt(xText)
	y, yOK := plainInt(yText)
	switch {
	case !xOK || !yOK || x%stripLength != 0:
		return Cell{}, errors.New("its name is not X,Y with an X that 16 divides, such as 32,-5")
	default:
		return Cell{x, y}, Cell{x, y}.Check()
	}
}

func plainInt(text string) (int, bool) {
	n, err := strconv.Atoi(text)
	return n, err == nil && (text == "0" || strings.TrimPrefix(text, "-")[0] > '0')
}

// strip is some cells of a row, from the left.
type strip [stripLength]Tile

// String leaves out the empty cells at its end.
func (s *strip) String() string {
	end := len(s)
	for end > 0 && s[end-1].Empty() {
		end--
	}
	text := make([]byte, 0, 4*stripLength)
	for i, t := range s[:end] {
		if i > 0 {
			text = append(text, ' ')
		}
		text = t.appendName(text)
	}
	return string(text)
}

func parseStrip(text string) (s strip, err error) {
	n := 0
	for word := range strings.FieldsSeq(text) {
		if n == len(s) {
			return strip{}, fmt.Errorf("it has more than %d cells", len(s))
		} else if s[n], err = ParseTile(word); err != nil {
			return strip{}, fmt.Errorf("%.20q is not a tile", word)
		}
		n++
	}
	return s, nil
}

// Damage is an entry of [Tilemap.Tiles] that cannot be read. Its cells count as empty, and it stays as it is.
type Damage struct {
	Key   string
	cause error
}

func (d Damage) Error() string {
	return fmt.Sprintf("the strip of tiles %.40q is damaged: %v; it is kept, but does not show", d.Key, d.cause)
}

// Damage lists what is wrong, by key.
func (t *Tilemap) Damage() (damage []Damage) {
	for key := range t.Tiles.data().strays {
		_, err := parseKey(key)
		damage = append(damage, Damage{key, err})
	}
	for _, b := range t.Tiles.data().all {
		for i := 0; b.damaged && i < len(b.entries); i++ {
			if e := b.entries[i]; e.err != nil {
				damage = append(damage, Damage{e.first.key(), e.err})
			}
		}
	}
	slices.SortFunc(damage, func(a, b Damage) int { return strings.Compare(a.Key, b.Key) })
	return damage
}

// At returns what is painted in a cell. The error is a [Damage].
func (s Strips) At(c Cell) (Tile, error) {
	first, i := c.inStrip()
	cells, err := s.stripAt(first)
	return cells[i], err
}

func (s Strips) stripAt(first Cell) (*strip, error) {
	switch e := s.entryAt(first); {
	case e == nil:
		return &emptyStrip, nil
	case e.err != nil:
		return &emptyStrip, Damage{first.key(), e.err}
	default:
		return &e.cells, nil
	}
}

var emptyStrip strip

// Painted yields the cells that are not empty.
func (s Strips) Painted() iter.Seq2[Cell, Tile] {
	return func(yield func(Cell, Tile) bool) {
		for e := range s.entries() {
			for i, t := range e.cells {
				if !t.Empty() && !yield(e.first.Add(Cell{X: i}), t) {
					return
				}
			}
		}
	}
}
