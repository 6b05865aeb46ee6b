package mesh

import "plinth/engine/geom"

// Creases returns the lines along which a mesh of triangles is not smooth, or ends.
func (m *Mesh) Creases() *Mesh {
	const smooth = 0.9995 // the cosine between the normals on either side
	lines, open := &Mesh{Mode: Lines, Positions: m.Positions, Bounds: m.Bounds}, map[[2][3]float32]int{}
	next := func(i int) int { return i - i%3 + (i+1)%3 }
	normal := func(i int) geom.Vec3 { return geom.Wide(m.Normals[m.Indices[i]]) }
	hidden := make([]bool, len(m.Indices)) // by the corner that an edge begins at
	for i, from := range m.Indices {
		a, b := m.Positions[from], m.Positions[m.Indices[next(i)]]
		if twin, ok := open[[2][3]float32{b, a}]; ok {
			hidden[i], hidden[twin] = true, normal(i).Dot(normal(next(twin))) > smooth && normal(next(i)).Dot(normal(twin)) > smooth
			delete(open, [2][3]float32{b, a})
		} else {
			open[[2][3]float32{a, b}] = i
		}
	}
	for i, from := range m.Indices {
		if !hidden[i] {
			lines.Indices = append(lines.Indices, from, m.Indices[next(i)])
		}
	}
	return lines
}
