package mesh

import (
	"slices"

	"plinth/engine/geom"
)

type grid struct {
	columns  int
	vertices []Vertex
}

// Grid adds the quads between rows of vertices, each cut along its shorter diagonal. Seen from the front, a row runs to
// the right as u grows, and the next lies below it. The vertices need their normals, and are kept in order, after
// those of single faces. They are not welded, which makes it many times faster than Quad.
func (b *Builder) Grid(columns int, vertices []Vertex) {
	b.grids = append(b.grids, grid{columns, vertices})
}

func (g grid) addTo(m *Mesh) {
	first, n := len(m.Positions), len(g.vertices)
	m.Positions, m.Normals, m.Tangents = slices.Grow(m.Positions, n), slices.Grow(m.Normals, n), slices.Grow(m.Tangents, n)
	m.UVs[0], m.Indices = slices.Grow(m.UVs[0], n), slices.Grow(m.Indices, 6*n)
	for i, v := range g.vertices {
		column := i % g.columns
		left, right := i-min(column, 1), i+min(g.columns-1-column, 1)
		normal := firstDirection(v.Normal)
		tangent := geom.Narrow(across(normal, g.vertices[right].Position.Sub(g.vertices[left].Position)))
		m.Positions, m.Normals = append(m.Positions, geom.Narrow(v.Position)), append(m.Normals, geom.Narrow(normal))
		m.Tangents = append(m.Tangents, [4]float32{tangent[0], tangent[1], tangent[2], 1})
		m.UVs[0] = append(m.UVs[0], [2]float32{float32(v.UV[0]), float32(v.UV[1])})
		if below := i + g.columns; right > i && below < n {
			p, q, r, s := uint32(first+i), uint32(first+below), uint32(first+below+1), uint32(first+right)
			if g.apart(below, right) < g.apart(i, below+1) {
				p, q, r, s = q, r, s, p
			}
			m.Indices = append(m.Indices, p, q, r, p, r, s)
		}
	}
}

func (g grid) apart(i, j int) float64 {
	return g.vertices[i].Position.Sub(g.vertices[j].Position).LenSqr()
}
