package reach

import (
	"cmp"
	"math"

	"plinth/engine/geom"
)

// maxColumns is the most that are explored. At a Walker's size they cover 400 by 400 m.
const maxColumns = 4 << 20

// lattice is the tiles that an exploration has come to.
type lattice struct {
	Abilities
	course Course
	within geom.Box
	areas  map[Key]*area
	all    []*area
	ways   [][2]int32 // to a column's neighbours: those along an axis first
	spots  []*spot
	full   bool // maxColumns has been passed
}

// area is a Tile with what is known of it.
type area struct {
	*Tile
	key     Key
	index   int32
	beside  [9]*area // as far as they have been asked for
	spots   []int    // that a player here may touch
	states  []state  // by span
	flights [][2]flight
	recalled
	waiting []node // that have been reached, and not yet gone on from
}

// node is a span of an area.
type node struct {
	area, span int32
	x, z       int8
}

type state struct {
	region int32 // 0 until it is reached
	before node  // that it has been reached from
}

func newLattice(a Abilities, c Course) lattice {
	l := lattice{Abilities: a, course: c, within: c.Bounds(), areas: map[Key]*area{}}
	l.ways = [][2]int32{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}
	if a.Planar {
		l.ways = l.ways[:2]
	}
	return l
}

func (l *lattice) rows() int32 {
	if l.Planar {
		return 1
	}
	return Side
}

func (l *lattice) boundsOf(key Key) geom.Box {
	corner, size := key.Corner(l.Spacing), (Side-1)*l.Spacing
	if l.Planar {
		return geom.Box{Min: geom.Vec3{corner[0], -math.MaxFloat32, l.Start[2]}, Max: geom.Vec3{corner[0] + size, math.MaxFloat32, l.Start[2]}}
	}
	return geom.Box{Min: geom.Vec3{corner[0], -math.MaxFloat32, corner[1]}, Max: geom.Vec3{corner[0] + size, math.MaxFloat32, corner[1] + size}}
}

// Tiles that stand for those that a Course has not: one of open air, and one that is never entered.
var (
	openTile   = NewBuilder(Side).Tile()
	closedTile = &Tile{first: make([]int32, Side*Side+1)}
)

func (l *lattice) areaAt(key Key) *area {
	if a := l.areas[key]; a != nil {
		return a
	}
	a, bounds := &area{Tile: closedTile, key: key, index: int32(len(l.all))}, l.boundsOf(key)
	l.full = l.full || len(l.all)*Side*int(l.rows()) > maxColumns
	if bounds.Touches(&l.within) && !l.full {
		a.Tile = cmp.Or(l.course.Tile(key), openTile)
	}
	a.states = make([]state, len(a.spans))
	for i, s := range l.spots {
		if near := s.bounds.Grown(2 * l.Spacing); near.Touches(&bounds) {
			a.spots = append(a.spots, i)
		}
	}
	l.areas[key], l.all = a, append(l.all, a)
	return a
}

// column is the spans of an area at one place.
type column struct {
	*area
	x, z       int8
	first, end int32
}

func (a *area) column(x, z int32) column {
	i := z*Side + x
	return column{a, int8(x), int8(z), a.first[i], a.first[i+1]}
}

func (c *column) node(span int32) node { return node{c.index, span, c.x, c.z} }

// columnAt returns the one nearest to a point.
func (l *lattice) columnAt(p geom.Vec3) column {
	x, z := int32(math.Round(p[0]/l.Spacing-offLattice)), int32(math.Round(p[2]/l.Spacing-offLattice))
	if l.Planar {
		z = 0
	}
	return l.areaAt(Key{x >> 5, z >> 5}).column(x&(Side-1), z&(Side-1))
}

func (l *lattice) beside(n node, way [2]int32) column {
	a, x, z := l.all[n.area], int32(n.x)+way[0], int32(n.z)+way[1]
	if uint32(x|z) >= Side {
		over := Key{x >> 5, z >> 5}
		known := &a.beside[over[0]+1+3*(over[1]+1)]
		if *known == nil {
			*known = l.areaAt(Key{a.key[0] + over[0], a.key[1] + over[1]})
		}
		a = *known
	}
	return a.column(x&(Side-1), z&(Side-1))
}

func (l *lattice) span(n node) *span   { return &l.all[n.area].spans[n.span] }
func (l *lattice) state(n node) *state { return &l.all[n.area].states[n.span] }

// point is at the bottom of a node's span.
func (l *lattice) point(n node) geom.Vec3 {
	a := l.all[n.area]
	corner := a.key.Corner(l.Spacing)
	p := geom.Vec3{corner[0] + float64(n.x)*l.Spacing, float64(a.spans[n.span].low), corner[1] + float64(n.z)*l.Spacing}
	if l.Planar {
		p[2] = l.Start[2]
	}
	return p
}

// surroundings reports whether something stands right beside a node, so that the player may not quite fit there; and whether its floor ends there.
func (l *lattice) surroundings(n node) (tight, brink bool) {
	own := l.span(n)
	climb := float32(max(l.Step, l.Steepest*l.Spacing))
	for _, way := range l.ways[:min(len(l.ways), 4)] {
		c, open, level := l.beside(n, way), false, false
		for _, s := range c.spans[c.first:c.end] {
			walks := s.footing != nothing && s.low <= own.low+climb && s.low >= own.low-climb
			open, level = open || s.high >= own.low && (s.low <= own.low || walks), level || walks
		}
		tight, brink = tight || !open, brink || open && !level
	}
	return tight, brink
}

func (l *lattice) tight(n node) bool {
	tight, _ := l.surroundings(n)
	return tight
}
