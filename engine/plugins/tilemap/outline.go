package tilemap

import (
	"math"
	"math/bits"
	"slices"

	"plinth/engine/geom"
)

// grain is the points along a cell that an outline's corners are rounded to, each a bit of a border.
const grain = 64

// edge is in grains, with the solid on its left.
type edge struct {
	from, to Cell
	oneWay   bool
}

// directions turn to the left. Those are the ways of a cell's bottom, right, top and left borders, which begin at borderStarts.
var directions, borderStarts = [4]Cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}, [4]Cell{{0, 0}, {grain, 0}, {grain, grain}, {0, grain}}

// solid is a tile's outline in its cell.
type solid struct {
	shape   Shape
	borders [4]uint64 // the grains of each that it covers
	inner   []edge
}

func (s Style) solidOf(p picture) *solid {
	shape, polygons := s.ShapeOf(p.tile())
	own, span := &solid{shape: shape}, p.span(s.Span())
	for _, polygon := range polygons {
		var corners []Cell
		for _, point := range placed(polygon, p) {
			corners = append(corners, Cell{int(math.Round(point[0] * span[0] * grain)), int(math.Round((1 - point[1]) * span[1] * grain))})
		}
		area := 0
		for i, a := range corners {
			b := corners[(i+1)%len(corners)]
			area += a.X*b.Y - a.Y*b.X
		}
		if area < 0 {
			slices.Reverse(corners)
		}
		for i := 0; i < len(corners) && area != 0; i++ {
			own.add(corners[i], corners[(i+1)%len(corners)])
		}
	}
	return own
}

func (s *solid) add(from, to Cell) {
	for i, way := range directions {
		along := func(c Cell) (int, bool) {
			x, y := c.X-borderStarts[i].X, c.Y-borderStarts[i].Y
			return x*way.X + y*way.Y, x*way.Y == y*way.X
		}
		first, onBorder := along(from)
		if last, too := along(to); onBorder && too && 0 <= first && first <= last && last <= grain {
			s.borders[i] |= (1<<(last-first) - 1) << first
			return
		}
	}
	if from != to {
		s.inner = append(s.inner, edge{from: from, to: to})
	}
}

// trace returns a block's edges, less the parts of borders that two tiles share.
func (g Grid) trace(b *block) (edges []edge) {
	w, solids := newWindow(g.Style, new(g.neighbours(b))), map[picture]*solid{}
	var cells [windowSide * windowSide]*solid
	for n := range (blockSide + 2) * (blockSide + 2) {
		x, y := n%(blockSide+2)-1, n/(blockSide+2)-1
		cells[windowIndex(x, y)] = &noSolid
		if p := w.shown(x, y); w.ranks[windowIndex(x, y)] != nothing {
			if solids[p] == nil {
				solids[p] = g.solidOf(p)
			}
			cells[windowIndex(x, y)] = solids[p]
		}
	}
	for n := range blockSide * blockSide {
		x, y := n%blockSide, n/blockSide
		own, origin := cells[windowIndex(x, y)], Cell{(b.corner.X + x) * grain, (b.corner.Y + y) * grain}
		for _, e := range own.inner {
			edges = append(edges, edge{from: origin.Add(e.from), to: origin.Add(e.to)})
		}
		if own.shape == OneWay || own.shape == Ladder && cells[windowIndex(x, y+1)].shape != Ladder {
			edges = append(edges, edge{origin.Add(borderStarts[2]), origin.Add(borderStarts[3]), true})
		}
		for i, way := range directions {
			at := func(n int) Cell { return origin.Add(borderStarts[i]).Add(Cell{n * way.X, n * way.Y}) }
			for open := own.borders[i] &^ bits.Reverse64(cells[windowIndex(x+way.Y, y-way.X)].borders[(i+2)%4]); open != 0; {
				first := bits.TrailingZeros64(open)
				last := first + bits.TrailingZeros64(^(open >> first))
				edges, open = append(edges, edge{from: at(first), to: at(last)}), open&^(1<<last-1)
			}
		}
	}
	return straightened(edges)
}

var noSolid solid

// straightened makes one of each run of edges in a line. It keeps their order.
func straightened(edges []edge) (runs []edge) {
	key := func(at Cell, e edge) edge {
		way := Cell{e.to.X - e.from.X, e.to.Y - e.from.Y}
		divisor, rest := max(way.X, -way.X), max(way.Y, -way.Y)
		for rest != 0 {
			divisor, rest = rest, divisor%rest
		}
		return edge{at, Cell{way.X / divisor, way.Y / divisor}, e.oneWay}
	}
	starts, ends := make(map[edge]Cell, len(edges)), make(map[edge]bool, len(edges))
	for _, e := range edges {
		starts[key(e.from, e)], ends[key(e.to, e)] = e.to, true
	}
	for _, e := range edges {
		if ends[key(e.from, e)] {
			continue
		}
		for next, ok := starts[key(e.to, e)]; ok; next, ok = starts[key(e.to, e)] {
			e.to = next
		}
		runs = append(runs, e)
	}
	return runs
}

// Outline makes it [component.Cells]. It traces only the blocks that have changed.
func (g Grid) Outline(visit func(from, to geom.Vec2, oneWay bool)) {
	var edges []edge
	for _, b := range g.Tiles.data().all {
		c := g.chunkOf(b)
		c.outline.Do(func() { c.edges = g.trace(b) })
		edges = append(edges, c.edges...)
	}
	point := func(c Cell) geom.Vec2 {
		return geom.Vec2{float64(c.X) / grain * g.CellSize[0], float64(c.Y) / grain * g.CellSize[1]}
	}
	for _, e := range straightened(edges) {
		visit(point(e.from), point(e.to), e.oneWay)
	}
}
