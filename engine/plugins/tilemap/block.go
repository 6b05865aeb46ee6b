package tilemap

import (
	"fmt"
	"strings"
)

// Block is a rectangle of a sheet, from its top left tile to its bottom right. Both have the flips of the whole.
type Block struct{ First, Last Tile }

// ParseBlock reads a tile, or two corners such as A1:C2. A flip of either corner flips the whole block.
func ParseBlock(text string) (Block, error) {
	from, to, isBlock := strings.Cut(text, ":")
	p, err := ParseTile(strings.TrimSpace(from))
	if err != nil || !isBlock {
		return Block{p, p}, err
	}
	q, err := ParseTile(strings.TrimSpace(to))
	if err != nil {
		return Block{}, err
	} else if p.Column == 0 || q.Column == 0 {
		return Block{}, fmt.Errorf("%.20q is not a block of tiles, such as A1:C2", text)
	}
	b := Block{Tile{FlipX: p.FlipX || q.FlipX, FlipY: p.FlipY || q.FlipY, Transposed: p.Transposed || q.Transposed}, Tile{}}
	b.Last = b.First
	b.First.Column, b.First.Row, b.Last.Column, b.Last.Row = min(p.Column, q.Column), min(p.Row, q.Row), max(p.Column, q.Column), max(p.Row, q.Row)
	if columns, rows := b.Size(); columns*rows > maxAtOnce {
		return Block{}, fmt.Errorf("the block %s has more than %d tiles", b, maxAtOnce)
	}
	return b, nil
}

func (b Block) String() string {
	if b.First == b.Last {
		return b.First.String()
	}
	return b.First.Plain().String() + ":" + b.Last.String()
}

// Size counts its tiles across and down.
func (b Block) Size() (columns, rows int) {
	return int(b.Last.Column-b.First.Column) + 1, int(b.Last.Row-b.First.Row) + 1
}

// Tiles lists them in rows from the top left.
func (b Block) Tiles() (all []Tile) {
	t := b.First
	for t.Row = b.First.Row; t.Row <= b.Last.Row; t.Row++ {
		for t.Column = b.First.Column; t.Column <= b.Last.Column; t.Column++ {
			all = append(all, t)
		}
	}
	return all
}
