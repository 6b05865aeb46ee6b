// Package navigation finds ways over a navigation mesh. Each tile of that is built by go-detour's Recast when it is first
// needed, and follows from the shapes there alone, so a way is the same whenever and wherever it is asked for.
package navigation

import (
	"context"
	"iter"
	"math"
	"sync"

	"plinth/engine/collision"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/internal/cores"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// Size is that of who walks.
type Size struct {
	Radius, Height, Step float64 // metres
	MaxSlope             float64 // degrees
}

// DefaultSize is a new Walker's, and a new Agent's.
var DefaultSize = Size{Radius: 0.3, Height: 1.8, Step: 0.5, MaxSlope: 50}

// Navigator is a component whose entity walks on the mesh.
type Navigator interface{ NavigationSize() Size }

// Pedestrian is a player on foot.
type Pedestrian interface {
	// Gait returns its size, and its walking speed in m/s.
	Gait() (Size, float64)
}

// Walkers lists the entities of a world that are left out of its mesh, with their descendants.
func Walkers(w *world.World) (slots []scene.Slot) {
	for _, t := range append(schema.Implementing[Navigator](), schema.Implementing[component.Character]()...) {
		for _, m := range w.Members(t) {
			slots = append(slots, m.Slot)
		}
	}
	return slots
}

// Key is a tile's place along X and Z.
type Key [2]int32

type cacheKey struct {
	Key
	Size
}

// cache is shared by a world and its forks.
type cache struct {
	collision.TileCache[cacheKey, *tile]
}

func init() { world.Register(func(*world.World) world.Follower { return new(cache) }) }

func (*cache) Reset()                                             {}
func (c *cache) Fork(*world.World) (world.Follower, []scene.Slot) { return c, nil }

// Mesh is where something of one size can walk among some shapes. It never changes, and any goroutine may use it.
type Mesh struct {
	Size
	Shapes *collision.Snapshot

	cache *cache
	tiles sync.Map // of a Key, a func that gives its []polygon
}

// New builds nothing yet.
func New(w *world.World, shapes *collision.Snapshot, size Size) *Mesh {
	c, _ := world.Find[*cache](w) // every world has one
	return &Mesh{Size: size, Shapes: shapes, cache: c}
}

// KeyAt returns the tile that a point lies in.
func (s Size) KeyAt(p geom.Vec3) Key {
	at := func(x float64) int32 { return int32(math.Floor(min(max(x/s.TileSize(), -1e9), 1e9))) }
	return Key{at(p[0]), at(p[2])}
}

// polygon is a convex part of a Mesh.
type polygon struct {
	*outline
	key     Key
	linking sync.Once
	links   []link
}

// link is a stretch of a polygon's edge that leads into another.
type link struct {
	to          *polygon
	edge        int
	left, right geom.Vec3 // for who goes through
}

type placedTile struct {
	*tile
	polygons []polygon
}

func (m *Mesh) tile(key Key) placedTile {
	placed, ok := m.tiles.Load(key)
	if !ok {
		placed, _ = m.tiles.LoadOrStore(key, sync.OnceValue(func() placedTile {
			content := m.Shapes.In(m.column(key))
			t := placedTile{tile: m.cache.Get(cacheKey{key, m.Size}, content, func() *tile { return m.build(key, content.Shapes) })}
			t.polygons = make([]polygon, len(t.outlines))
			for i := range t.polygons {
				t.polygons[i].outline, t.polygons[i].key = &t.outlines[i], key
			}
			return t
		}))
	}
	return placed.(func() placedTile)()
}

// Build builds tiles ahead of their use, until ctx is cancelled.
func (m *Mesh) Build(ctx context.Context, keys []Key) error {
	for i := 0; i < len(keys) && ctx.Err() == nil; i++ {
		m.tile(keys[i])
	}
	return ctx.Err()
}

// Used lists the tiles that have been asked for, in no order.
func (m *Mesh) Used() (keys []Key) {
	for key := range m.tiles.Range {
		keys = append(keys, key.(Key))
	}
	return keys
}

// Outlines visits the corners of a tile's polygons, with whether each edge is a wall. Its error says why a tile has none.
func (m *Mesh) Outlines(key Key, visit func(corners []geom.Vec3, wall func(edge int) bool)) error {
	t := m.tile(key)
	for i := range t.outlines {
		o := &t.outlines[i]
		visit(o.corners, func(edge int) bool { return o.across[edge] == wall })
	}
	return t.err
}

// linksOf may build the tiles beside the polygon's.
func (m *Mesh) linksOf(p *polygon) []link {
	p.linking.Do(func() {
		for edge, across := range p.across {
			from, to := p.edge(edge)
			switch {
			case across >= 0:
				p.links = append(p.links, link{&m.tile(p.key).polygons[across], edge, from, to})
			case across != wall:
				m.linkBeyond(p, edge)
			}
		}
	})
	return p.links
}

// linkBeyond joins an edge on a tile's border to those of the next tile that lie along it, at about its height.
func (m *Mesh) linkBeyond(p *polygon, edge int) {
	side := int(firstSide - p.across[edge])
	way, along := sides[side], 2*(1-side%2)
	from, to := p.edge(edge)
	at := func(from, to geom.Vec3, x float64) geom.Vec3 {
		return from.Add(to.Sub(from).Mul((x - from[along]) / (to[along] - from[along])))
	}
	others := m.tile(Key{p.key[0] + way[0], p.key[1] + way[1]}).polygons
	for i := range others {
		for otherEdge, across := range others[i].across {
			if across != firstSide-int16((side+2)%4) {
				continue
			}
			a, b := others[i].edge(otherEdge)
			low, high := max(min(from[along], to[along]), min(a[along], b[along])), min(max(from[along], to[along]), max(a[along], b[along]))
			if from[along] > to[along] {
				low, high = high, low
			}
			left, right := at(from, to, low), at(from, to, high)
			gap := min(math.Abs(left[1]-at(a, b, low)[1]), math.Abs(right[1]-at(a, b, high)[1]))
			if (high-low)*(to[along]-from[along]) > 1e-6 && gap <= min(m.Step+band, m.Height/2) {
				p.links = append(p.links, link{&others[i], edge, left, right})
			}
		}
	}
}

// BuildAll is Build on all cores.
func (m *Mesh) BuildAll(ctx context.Context, keys []Key, progress func(done, total int)) error {
	const atOnce = 64
	for done := 0; done < len(keys) && ctx.Err() == nil; done += atOnce {
		progress(done, len(keys))
		cores.Share(min(atOnce, len(keys)-done), func(jobs iter.Seq[int]) {
			for i := range jobs {
				m.tile(keys[done+i])
			}
		})
	}
	return ctx.Err()
}
