package navigation

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"plinth/engine/collision"
	"plinth/engine/geom"
)

// Around lists the tiles that have any shape, the nearest first, up to 4,096 of them. Whole is false if there are more.
func (m *Mesh) Around(focus geom.Vec3) (keys []Key, whole bool) {
	const furthest, maxTiles = 40, 4096
	whole = true
	middle, found := m.KeyAt(focus), map[Key]bool{}
	reach := new(geom.Box{Min: focus, Max: focus}).Grown(furthest * m.TileSize())
	m.Shapes.Each(collision.Everywhere(), func(s *collision.Shape) {
		reach.Min[1], reach.Max[1] = s.Bounds.Min[1], s.Bounds.Max[1]
		whole = whole && reach.Holds(s.Bounds)
		first, last := m.KeyAt(reach.Nearest(s.Bounds.Min)), m.KeyAt(reach.Nearest(s.Bounds.Max))
		for x := first[0]; x <= last[0] && reach.Touches(&s.Bounds); x++ {
			for z := first[1]; z <= last[1]; z++ {
				found[Key{x, z}] = true
			}
		}
	})
	distance := func(k Key) int32 {
		return (k[0]-middle[0])*(k[0]-middle[0]) + (k[1]-middle[1])*(k[1]-middle[1])
	}
	keys = slices.SortedFunc(maps.Keys(found), func(a, b Key) int {
		return cmp.Or(cmp.Compare(distance(a), distance(b)), slices.Compare(a[:], b[:]))
	})
	return keys[:min(len(keys), maxTiles)], whole && len(keys) <= maxTiles
}

// gridPoint is a corner of Recast's cells, along X and Z.
type gridPoint [2]int

// Welded returns some tiles as one mesh of convex polygons, in which neighbours share whole edges. They run
// clockwise from above, and their corners are at the true height of the floor.
func (m *Mesh) Welded(keys []Key) (vertices []geom.Vec3, polygons [][]int) {
	keys = slices.SortedFunc(slices.Values(keys), func(a, b Key) int { return slices.Compare(a[:], b[:]) })
	w := welder{Mesh: m, at: map[gridPoint][]int{}}
	var outlines []*outline
	for _, key := range keys {
		t := m.tile(key)
		for i := range t.outlines {
			var corners []int
			for _, p := range t.outlines[i].corners {
				corners = append(corners, w.add(p))
			}
			outlines, polygons = append(outlines, &t.outlines[i]), append(polygons, corners)
		}
	}
	for i, corners := range polygons {
		var whole []int
		for edge, corner := range corners {
			whole = append(whole, corner)
			if outlines[i].across[edge] <= firstSide {
				whole = append(whole, w.between(corner, corners[(edge+1)%len(corners)])...)
			}
		}
		polygons[i] = whole
	}
	for i, p := range w.vertices {
		w.vertices[i] = m.Floor(p)
	}
	return w.vertices, w.withoutOverlaps(polygons)
}

// withoutOverlaps leaves out the rare polygon that Recast lays over another, so that no edge has more than two.
func (w *welder) withoutOverlaps(polygons [][]int) (kept [][]int) {
	taken := map[[2]geom.Vec3]bool{}
	for _, corners := range polygons {
		var edges [][2]geom.Vec3
		for i, corner := range corners {
			edges = append(edges, [2]geom.Vec3{w.vertices[corner], w.vertices[corners[(i+1)%len(corners)]]})
		}
		if !slices.ContainsFunc(edges, func(edge [2]geom.Vec3) bool { return taken[edge] || edge[0] == edge[1] }) {
			kept = append(kept, corners)
			for _, edge := range edges {
				taken[edge] = true
			}
		}
	}
	return kept
}

type welder struct {
	*Mesh
	vertices []geom.Vec3
	at       map[gridPoint][]int // one for each floor
}

func (w *welder) gridPoint(p geom.Vec3) gridPoint {
	return gridPoint{int(math.Round(p[0] / w.cell())), int(math.Round(p[2] / w.cell()))}
}

// find returns the vertex of a floor at a point, or -1. Two floors are at least a walker's height apart.
func (w *welder) find(at gridPoint, height float64) int {
	for _, i := range w.at[at] {
		if math.Abs(w.vertices[i][1]-height) < min(band, w.Height/2) {
			return i
		}
	}
	return -1
}

func (w *welder) add(p geom.Vec3) int {
	at := w.gridPoint(p)
	if i := w.find(at, p[1]); i >= 0 {
		return i
	}
	w.at[at], w.vertices = append(w.at[at], len(w.vertices)), append(w.vertices, p)
	return len(w.vertices) - 1
}

// between returns the next tile's corners that lie on an edge along a tile's side.
func (w *welder) between(first, last int) (found []int) {
	from, to := w.vertices[first], w.vertices[last]
	steps := int(math.Round(Level(from, to) / w.cell()))
	for step := 1; step < steps; step++ {
		p := from.Add(to.Sub(from).Mul(float64(step) / float64(steps)))
		if i := w.find(w.gridPoint(p), p[1]); i >= 0 {
			found = append(found, i)
		}
	}
	return found
}
