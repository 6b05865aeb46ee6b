package tilemap

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// rank is a terrain's place in a Tileset, from 1 for the lowest.
type rank uint8

const (
	nothing rank = 0
	plain   rank = math.MaxUint8 // a cell that is painted, and of no terrain
)

// around are the steps to a cell's neighbours and itself, in rows from the top left.
var around = [9]Cell{{-1, 1}, {0, 1}, {1, 1}, {-1, 0}, {0, 0}, {1, 0}, {-1, -1}, {0, -1}, {1, -1}}

// Joins is the terrains of a tile's three by three parts, in that order. No terrain is "".
type Joins [9]string

// ParseJoins reads [TileInfo.Joins].
func ParseJoins(text string) (j Joins) {
	copy(j[:], strings.Fields(text))
	for i := range j {
		j[i] = strings.TrimPrefix(j[i], ".")
	}
	return j
}

func (j Joins) String() string {
	if j == (Joins{}) {
		return ""
	}
	for i := range j {
		j[i] = cmp.Or(j[i], ".")
	}
	return strings.Join(j[:], " ")
}

// rules is a Tileset made ready for use. It never changes.
type rules struct {
	of         *Tileset
	ranks      map[string]rank
	tiles      map[picture]*known
	candidates [][]*known // by rank
	patterns   []pattern
	err        error // the first thing that is wrong with it

	animated, described bool // some tile has frames; properties
}

type known struct {
	TileInfo
	picture picture
	joins   [9]rank
	frames  []picture
}

var noRules rules

// rules may be called on nil.
func (s *Tileset) rules() *rules {
	if s == nil {
		return &noRules
	}
	r := s.compiled.Load()
	if r == nil || r.of != s { // a copy has its original's
		r = compile(s)
		s.compiled.Store(r)
	}
	return r
}

func (r *rules) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

// TerrainNames lists them from the lowest.
func (s *Tileset) TerrainNames() []string {
	return slices.SortedFunc(maps.Keys(s.Terrains), func(a, b string) int {
		return cmp.Or(s.Terrains[a].Order-s.Terrains[b].Order, strings.Compare(a, b))
	})
}

func compile(s *Tileset) *rules {
	r := &rules{of: s, ranks: map[string]rank{}, tiles: map[picture]*known{}, candidates: make([][]*known, plain)}
	for i, name := range s.TerrainNames() {
		if err := CheckTerrainName(name); err != nil {
			r.fail("%w", err)
		} else if i+1 >= int(plain) {
			r.fail("it has more than %d terrains", plain-1)
		} else {
			r.ranks[name] = rank(i + 1)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Tiles)) {
		r.addTile(name, s.Tiles[name])
	}
	for _, name := range slices.Sorted(maps.Keys(s.Patterns)) {
		p, err := r.compilePattern(name, s.Patterns[name])
		if err != nil {
			r.fail("the pattern %q: %w", name, err)
			continue
		}
		r.patterns = append(r.patterns, p)
	}
	return r
}

func (r *rules) addTile(name string, info TileInfo) {
	t, err := ParseTile(name)
	if err != nil || t.Column == 0 {
		r.fail("%.20q is not a tile, such as C2", name)
		return
	}
	k := &known{TileInfo: info, picture: t.Plain().picture()}
	for i, terrain := range ParseJoins(info.Joins) {
		own := r.ranks[terrain]
		if own != nothing && !slices.Contains(k.joins[:], own) && info.Chance > 0 {
			r.candidates[own] = append(r.candidates[own], k)
		}
		k.joins[i] = own
	}
	for _, f := range info.Frames {
		frame, err := ParseTile(f.Tile)
		if err != nil || frame.Column == 0 {
			r.fail("%s has the frame %.20q, which is not a tile", name, f.Tile)
			frame = t
		}
		k.frames = append(k.frames, frame.picture())
	}
	r.tiles[k.picture], r.animated, r.described = k, r.animated || k.frames != nil, r.described || len(info.Properties) > 0
}

// rankOf counts a tile that is painted by hand as the terrain of its middle.
func (r *rules) rankOf(t Tile) rank {
	switch {
	case t.Empty():
		return nothing
	case t.Terrain != "":
		return cmp.Or(r.ranks[t.Terrain], plain)
	}
	if k := r.tiles[t.Plain().picture()]; k != nil {
		return cmp.Or(k.joins[4], plain)
	}
	return plain
}

// fitting returns the tiles that best join a cell to its neighbours. Each side and corner wants the lowest terrain that touches it.
func (r *rules) fitting(cells [9]rank) (best []*known) {
	own := cells[4]
	if own == plain {
		return nil
	}
	for i, other := range cells {
		cells[i] = min(other, own)
		if other == plain {
			cells[i] = nothing
		}
	}
	for _, corner := range [4][3]int{{0, 1, 3}, {2, 1, 5}, {6, 7, 3}, {8, 7, 5}} {
		cells[corner[0]] = min(cells[corner[0]], cells[corner[1]], cells[corner[2]])
	}
	least := math.MaxInt
	for _, k := range r.candidates[own] {
		switch cost := misfit(&k.joins, &cells); {
		case cost < least:
			best, least = append(best[:0], k), cost
		case cost == least:
			best = append(best, k)
		}
	}
	return best
}

// misfit minds sides more than corners. Where there is no tile that leads over to another terrain, it prefers no edge to a gap.
func misfit(has, wants *[9]rank) (cost int) {
	for i, weight := range [9]int{1, 9, 1, 9, 0, 9, 1, 9, 1} {
		switch {
		case has[i] == wants[i]:
		case has[i] == wants[4] && wants[i] != nothing:
			cost += weight
		case has[i] == wants[4] || has[i] == nothing:
			cost += 2 * weight
		default:
			cost += 3 * weight
		}
	}
	return cost
}

// variant picks among tiles by their chances. It is zero if there are none.
func variant(among []*known, roll float64) picture {
	total := 0.0
	for _, k := range among {
		total += k.Chance
	}
	roll *= total
	for i, k := range among {
		roll -= k.Chance
		if roll < 0 || i == len(among)-1 {
			return k.picture
		}
	}
	return picture{}
}

// dice returns a number from 0 up to 1 that goes by its arguments alone. Stored levels depend on it.
func dice(c Cell, seed uint64) float64 {
	n := uint64(c.X)*0x9e3779b97f4a7c15 + uint64(c.Y)*0xc2b2ae3d27d4eb4f + seed*0x165667b19e3779f9
	n = (n ^ n>>30) * 0xbf58476d1ce4e5b9
	n = (n ^ n>>27) * 0x94d049bb133111eb
	return float64((n^n>>31)>>11) / (1 << 53)
}
