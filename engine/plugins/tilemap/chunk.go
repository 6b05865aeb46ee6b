package tilemap

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"plinth/engine/mesh"
)

// margin is how far the cells outside a block bear on it: its outline meets tiles that join to those beyond.
const margin = 2

// chunk is what a block comes to.
type chunk struct {
	style Style
	rim   uint64 // the hash of the cells round it
	parts []*part
	err   error

	outline sync.Once
	edges   []edge
}

// part is the tiles of a chunk that are drawn together.
type part struct {
	partKey
	quads []quad // in rows from the top, so that a tall tile covers those behind it
	mesh  *mesh.Mesh
}

type partKey struct {
	animation    *known // or nil
	stray, added bool   // they have no picture; a pattern has added them
}

// quad is a tile at a place in its block.
type quad struct {
	picture
	x, y int8
}

// neighbours are in the order of [around], and may be nil.
func (g Grid) neighbours(b *block) (all [9]*block) {
	for row := range 3 {
		left := b.corner.Add(Cell{-blockSide, (1 - row) * blockSide})
		first, _ := g.Tiles.find(left)
		for _, other := range g.Tiles.all[first:] {
			column := (other.corner.X - left.X) / blockSide
			if other.corner.Y != left.Y || column > 2 {
				break
			}
			all[3*row+column] = other
		}
	}
	return all
}

// chunkOf makes one only if the block, its style or the cells round it have changed.
func (g Grid) chunkOf(b *block) *chunk {
	near, rim := g.neighbours(b), uint64(0)
	for i, other := range near {
		if other != nil && other != b {
			rim += other.rims()[8-i] * uint64(2*i+1)
		}
	}
	c := b.chunk.Load()
	if c == nil || c.style != g.Style || c.rim != rim {
		c = &chunk{style: g.Style, rim: rim}
		c.build(b, newWindow(g.Style, &near))
		b.chunk.Store(c)
	}
	return c
}

const windowSide = blockSide + 2*margin

// window is the cells of a block and its margin, counted from the block's corner.
type window struct {
	*rules
	seed     uint64
	corner   Cell
	ranks    [windowSide * windowSide]rank
	pictures [windowSide * windowSide]picture // of those that are painted by hand
	fits     map[[9]rank][]*known
	last     [9]rank // and what fits that
	lastFits []*known
}

func windowIndex(x, y int) int { return (y+margin)*windowSide + x + margin }

func newWindow(s Style, near *[9]*block) *window {
	w := &window{rules: s.Tileset.rules(), seed: uint64(s.Seed), corner: near[4].corner, fits: map[[9]rank][]*known{}}
	var last Tile
	var lastRank rank
	for _, b := range near {
		for i := 0; b != nil && i < len(b.entries); i++ {
			e := b.entries[i]
			left, y := e.first.X-w.corner.X, e.first.Y-w.corner.Y
			for x := max(left, -margin); x < min(left+stripLength, blockSide+margin) && y >= -margin && y < blockSide+margin; x++ {
				if t := &e.cells[x-left]; *t != last {
					last, lastRank = *t, w.rankOf(*t)
				}
				w.ranks[windowIndex(x, y)], w.pictures[windowIndex(x, y)] = lastRank, last.picture()
			}
		}
	}
	return w
}

func (w *window) around(x, y int) (cells [9]rank) {
	for row := range 3 {
		*(*[3]rank)(cells[3*row:]) = [3]rank(w.ranks[windowIndex(x-1, y+1-row):])
	}
	return cells
}

// shown is [Grid.Shown]. It is zero for an empty cell, and for a terrain that has no tiles.
func (w *window) shown(x, y int) picture {
	if i := windowIndex(x, y); w.pictures[i].column != 0 || w.ranks[i] == nothing {
		return w.pictures[i]
	}
	if cells := w.around(x, y); cells != w.last {
		fits, ok := w.fits[cells]
		if !ok {
			fits = w.fitting(cells)
			w.fits[cells] = fits
		}
		w.last, w.lastFits = cells, fits
	}
	return variant(w.lastFits, dice(w.corner.Add(Cell{x, y}), w.seed))
}

func (c *chunk) build(b *block, w *window) {
	for y := blockSide - 1; y >= 0; y-- {
		for x := range blockSide {
			if w.ranks[windowIndex(x, y)] == nothing {
				continue
			}
			c.add(b, w, quad{w.shown(x, y), int8(x), int8(y)}, false)
			for i := range w.patterns {
				p := &w.patterns[i]
				if added := p.adds(new(w.around(x, y)), b.corner.Add(Cell{x, y}), w.seed); added.column != 0 {
					c.add(b, w, quad{added, int8(x + p.step.X), int8(y + p.step.Y)}, true)
				}
			}
		}
	}
	for _, p := range c.parts {
		p.mesh = p.cover(b.corner, c.style)
	}
}

func (c *chunk) add(b *block, w *window, q quad, added bool) {
	key := partKey{added: added, stray: c.style.Texture != nil && (q.column == 0 || !c.style.Sheet.Has(q.tile()))}
	if w.animated && !key.stray && c.style.Texture != nil {
		if k := w.tiles[picture{column: q.column, row: q.row}]; k != nil && k.frames != nil {
			key.animation = k
		}
	}
	i := slices.IndexFunc(c.parts, func(p *part) bool { return p.partKey == key })
	if i < 0 {
		i, c.parts = len(c.parts), append(c.parts, &part{partKey: key})
		if key == (partKey{}) {
			c.parts[i].quads = make([]quad, 0, len(b.entries)*stripLength)
		} else if key.stray {
			c.err = cmp.Or(c.err, c.whyStray(b, q))
		}
	}
	c.parts[i].quads = append(c.parts[i].quads, q)
}

func (c *chunk) whyStray(b *block, q quad) error {
	const kept = "such tiles are kept, and show in magenta"
	at := b.corner.Add(Cell{int(q.x), int(q.y)})
	if q.column != 0 {
		return fmt.Errorf("the tile %v in cell %d %d lies beyond the sheet of %d columns by %d rows; %s", q.tile(), at.X, at.Y, c.style.Sheet.Columns, c.style.Sheet.Rows, kept)
	}
	first, i := at.inStrip()
	n, _ := b.find(first) // it is painted
	return fmt.Errorf("cell %d %d is of the terrain %s, for which its tileset has no tiles; %s", at.X, at.Y, b.entries[n].cells[i].Terrain, kept)
}
