package arrange

import (
	"math"
	"math/rand/v2"
	"sort"

	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// maxTabled is the most triangles whose areas a ground keeps at once.
const maxTabled = 1 << 23

// ground is some faces of some entities, from which points are picked evenly by their area in the world.
type ground struct {
	takes   func(normal geom.Vec3) bool
	patches []patch
	ends    []float64                  // the area up to the end of each patch
	tables  map[orientedMesh][]float64 // likewise of each triangle; the tiles of a floor share one
	tabled  int
}

type patch struct {
	orientedMesh
	origin geom.Vec3
}

// orientedMesh is a mesh as it is turned and scaled in the world.
type orientedMesh struct {
	mesh *mesh.Mesh
	axes [3]geom.Vec3
}

func newGround(w *world.World, tops []scene.Slot, takes func(geom.Vec3) bool) *ground {
	g, area := &ground{takes: takes, tables: map[orientedMesh][]float64{}}, 0.0
	var family []scene.Slot
	for _, top := range tops {
		family = w.Scene.Subtree(family[:0], top)
		for _, slot := range family {
			for piece := range renderable.Of(w).Submeshes(slot) {
				m := w.Matrix(slot).Mul(&piece.Matrix)
				p := patch{orientedMesh{piece.Mesh, m.Axes}, m.Origin}
				if table := g.table(p.orientedMesh); len(table) > 0 && table[len(table)-1] > 0 && m.Within(1e30) {
					area += table[len(table)-1]
					g.patches, g.ends = append(g.patches, p), append(g.ends, area)
				}
			}
		}
	}
	return g
}

// face returns a corner of a triangle, its two edges from there, and a normal of its front as long as twice its area.
func (s *orientedMesh) face(i int) (corner, u, v, normal geom.Vec3) {
	m := geom.Affine{Axes: s.axes}
	corner = m.Vector(s.mesh.Corner(3 * i))
	u, v = m.Vector(s.mesh.Corner(3*i+1)).Sub(corner), m.Vector(s.mesh.Corner(3*i+2)).Sub(corner)
	if m.Det() < 0 {
		u, v = v, u
	}
	return corner, u, v, u.Cross(v)
}

func (g *ground) table(s orientedMesh) []float64 {
	table, known := g.tables[s]
	if known {
		return table
	}
	table = make([]float64, s.mesh.TriangleCount())
	area := 0.0
	for i := range table {
		if _, _, _, normal := s.face(i); g.takes(geom.Unit(normal)) {
			area += normal.Len() / 2
		}
		table[i] = area
	}
	if g.tabled < maxTabled {
		g.tables[s], g.tabled = table, g.tabled+len(table)
	}
	return table
}

// pick returns a point, and the unit normal there.
func (g *ground) pick(r *rand.Rand) (point, normal geom.Vec3) {
	weighted := func(ends []float64) int {
		return sort.SearchFloat64s(ends, (1-r.Float64())*ends[len(ends)-1])
	}
	p := &g.patches[weighted(g.ends)]
	corner, u, v, normal := p.face(weighted(g.table(p.orientedMesh)))
	out, across := math.Sqrt(r.Float64()), r.Float64()
	return p.origin.Add(corner).Add(u.Mul(out * (1 - across))).Add(v.Mul(out * across)), geom.Unit(normal)
}
