package tilemap

import (
	"iter"
	"math"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/schema"
)

// Grid is a Tilemap with its assets, as they were at one time. It is comparable, and any goroutine may use it.
type Grid struct {
	Style
	Tiles    Strips
	CellSize geom.Vec2
}

// Style is all that decides how painted cells show and collide.
type Style struct {
	Tileset *Tileset       // or nil
	Texture *asset.Texture // or nil, for plain rectangles
	Sheet   Sheet
	Seed    int
}

// Grid leaves out the assets that cannot be read, which are among the problems. No task may call it.
func (t *Tilemap) Grid(assets *asset.Library) Grid {
	g := Grid{Style{Seed: t.Seed}, t.Tiles, t.CellSize}
	from := &Tileset{Image: t.Image, TileSize: t.TileSize, Margin: t.Margin, Gap: t.Gap}
	if t.Tileset != "" {
		g.Tileset, _ = asset.Get[Tileset](assets, t.Tileset, TilesetKind)
		if g.Tileset == nil {
			return g
		}
		from = g.Tileset
	}
	if texture, err := assets.Texture(from.Image); texture != nil && err == nil {
		g.Texture, g.Sheet = texture, from.Sheet(texture)
	}
	return g
}

// Cells makes it [component.Tiled].
func (t *Tilemap) Cells(assets *asset.Library) component.Cells { return t.Grid(assets) }

// Span is how many cells a tile reaches over.
func (s Style) Span() geom.Vec2 {
	if s.Tileset == nil {
		return geom.Vec2{1, 1}
	}
	return s.Tileset.Span
}

// Shown returns the tile that a cell shows: for a terrain, the one that joins, if there is any.
func (g Grid) Shown(c Cell) Tile {
	t, _ := g.Tiles.At(c) // what is damaged counts as empty
	if t.Terrain == "" {
		return t
	}
	r := g.Tileset.rules()
	var cells [9]rank
	for i, step := range around {
		other, _ := g.Tiles.At(c.Add(step))
		cells[i] = r.rankOf(other)
	}
	if p := variant(r.fitting(cells), dice(c, uint64(g.Seed))); p.column != 0 {
		return p.tile()
	}
	return t
}

// Pictures yields the cells that show a tile of the sheet: those that are painted, or with added those that patterns add to.
func (g Grid) Pictures(added bool) iter.Seq2[Cell, Tile] {
	return func(yield func(Cell, Tile) bool) {
		for _, b := range g.Tiles.data().all {
			for _, part := range g.chunkOf(b).parts {
				for _, q := range part.quads {
					if part.added == added && !part.stray && !yield(b.corner.Add(Cell{int(q.x), int(q.y)}), q.tile()) {
						return
					}
				}
			}
		}
	}
}

// CellAt takes a point of the entity's space.
func (g Grid) CellAt(p geom.Vec2) Cell {
	index := func(axis int) int { return int(math.Floor(min(max(p[axis]/g.CellSize[axis], -2*Reach), 2*Reach))) }
	return Cell{index(0), index(1)}
}

// known returns what its Tileset says of the tile in a cell, or nil.
func (g Grid) known(c Cell) *known { return g.Tileset.rules().tiles[g.Shown(c).Plain().picture()] }

// Properties makes it [component.Cells].
func (g Grid) Properties(p geom.Vec2) (properties map[string]schema.Literal, painted bool) {
	if k := g.known(g.CellAt(p)); k != nil {
		return k.Properties, true
	}
	return nil, !g.Shown(g.CellAt(p)).Empty()
}

// OnLadder makes it [component.Cells].
func (g Grid) OnLadder(p geom.Vec2) bool {
	k := g.known(g.CellAt(p))
	return k != nil && k.Shape == Ladder
}

// Ladders makes it [component.Cells].
func (g Grid) Ladders(visit func(low, high geom.Vec2)) {
	r := g.Tileset.rules()
	for c, t := range g.Pictures(false) {
		if k := r.tiles[t.Plain().picture()]; k != nil && k.Shape == Ladder {
			low := geom.Vec2{float64(c.X) * g.CellSize[0], float64(c.Y) * g.CellSize[1]}
			visit(low, low.Add(g.CellSize))
		}
	}
}
