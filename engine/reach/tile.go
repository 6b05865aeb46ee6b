package reach

import (
	"cmp"
	"math"
	"slices"

	"plinth/engine/geom"
)

// Side is how many columns a tile has along X, and along Z unless it is planar.
const Side = 32

// Key is a tile's place along X and Z.
type Key [2]int32

// Corner returns the X and Z of a tile's first column.
func (k Key) Corner(spacing float64) geom.Vec2 {
	return geom.Vec2{float64(k[0])*Side + offLattice, float64(k[1])*Side + offLattice}.Mul(spacing)
}

// offLattice keeps columns off the round numbers at which walls stand.
const offLattice = 0.37

// Tile is where the player fits, in each of its columns. It never changes.
type Tile struct {
	first []int32 // of each column's spans, and one more
	spans []span
}

// span is a range of heights in which the player's origin can be.
type span struct {
	low, high float32
	footing   footing
}

// footing is what a span has at its bottom.
type footing uint8

const (
	nothing footing = iota
	floor
	softFloor // that may not be there
)

// Builder makes a Tile of what stands in the player's way.
type Builder struct {
	columns [][]Obstacle
	ledges  []ledge
}

// Obstacle is a range of heights at which the player's origin cannot be. It can stand at Floor, no lower than High, unless that is -Inf.
type Obstacle struct{ Low, High, Floor float64 }

type ledge struct {
	column  int
	height  float64
	footing footing
}

// NewBuilder begins a tile of Side columns, or with rows of Side by Side.
func NewBuilder(rows int) *Builder { return &Builder{columns: make([][]Obstacle, Side*rows)} }

// Has reports whether an obstacle would change a column by less than a millimetre.
func (b *Builder) Has(column int, o Obstacle) bool {
	const hair = 1e-3
	for _, own := range b.columns[column] {
		if own.Low <= o.Low+hair && own.High >= o.High-hair && (own.Floor >= o.Floor-hair || own.High > o.Floor) {
			return true
		}
	}
	return false
}

// Block adds one.
func (b *Builder) Block(column int, added Obstacle) {
	list := b.columns[column]
	first := 0
	for first < len(list) && max(list[first].High, list[first].Floor) <= added.Low {
		first++
	}
	end := first
	for ; end < len(list) && list[end].Low < max(added.High, added.Floor); end++ {
		added = Obstacle{min(added.Low, list[end].Low), max(added.High, list[end].High), max(added.Floor, list[end].Floor)}
	}
	if end == first+1 {
		list[first] = added
	} else {
		b.columns[column] = slices.Replace(list, first, end, added)
	}
}

// Ledge adds a floor that blocks nothing: one that is solid only from above, or with soft one that may not be there.
func (b *Builder) Ledge(column int, height float64, soft bool) {
	l := ledge{column, height, floor}
	if soft {
		l.footing = softFloor
	}
	b.ledges = append(b.ledges, l)
}

// Tile ends it.
func (b *Builder) Tile() *Tile {
	const apart = 0.03 // metres between two floors
	slices.SortFunc(b.ledges, func(p, q ledge) int {
		return cmp.Or(cmp.Compare(p.column, q.column), cmp.Compare(p.height, q.height), cmp.Compare(p.footing, q.footing))
	})
	t, ledges := &Tile{first: make([]int32, 1, len(b.columns)+1)}, b.ledges
	for column, list := range b.columns {
		free := span{low: float32(math.Inf(-1))}
		for _, o := range append(list, Obstacle{math.Inf(1), math.Inf(1), math.Inf(-1)}) {
			free.high = float32(o.Low)
			t.spans = append(t.spans, free)
			for ; len(ledges) > 0 && ledges[0].column == column && ledges[0].height <= o.Low; ledges = ledges[1:] {
				if last := t.spans[len(t.spans)-1]; float32(ledges[0].height) > last.low+apart {
					t.spans = append(t.spans, span{float32(ledges[0].height), free.high, ledges[0].footing})
				}
			}
			free = span{low: float32(o.High)}
			if o.Floor >= o.High {
				free = span{low: float32(o.Floor), footing: floor}
			}
		}
		t.first = append(t.first, int32(len(t.spans)))
	}
	t.spans = slices.Clone(t.spans)
	return t
}
