package brep

import (
	"slices"

	"plinth/engine/geom"
	"plinth/engine/mesh"
)

// Section returns where a plane cuts a mesh: triangles that fill each part of it that is closed, and the lines round all parts.
func Section(m *mesh.Mesh, plane geom.Plane) (fill, outline *mesh.Mesh) {
	var b Builder
	sum := chain{}
	for first := 0; first < 3*m.TriangleCount(); first += 3 {
		var ends [2]geom.Vec3
		crossings := 0
		for i := range 3 {
			from, to, end := m.Corner(first+i), m.Corner(first+(i+1)%3), 1
			if plane.Side(from) > 0 { // both faces of an edge must come to the same point
				from, to, end = to, from, 0
			}
			if low, high := plane.Side(from), plane.Side(to); low <= 0 && high > 0 {
				ends[end] = geom.RoundVec(from.Add(to.Sub(from).Mul(low / (low - high))))
				crossings++
			}
		}
		if crossings == 2 {
			sum.add(b.vertex(ends[0]), b.vertex(ends[1]))
		}
	}
	p, edges := b.Polyhedron(), sum.edges()
	p.Faces = trace(p.Vertices, edges, geom.Unit(plane.Normal), 0)
	p.straighten()
	fill, outline = new(mesh.Mesh), &mesh.Mesh{Mode: mesh.Lines}
	for _, at := range p.Vertices {
		fill.Positions = append(fill.Positions, geom.Narrow(at))
	}
	for _, f := range p.Faces {
		if slices.ContainsFunc(f.Loops, func(loop []int) bool { return len(loop) < 3 }) || p.Area(&f).Dot(plane.Normal) <= 0 { // such as a room whose walls face only inward
			continue
		}
		for _, t := range p.Triangles(&f) {
			fill.Indices = append(fill.Indices, uint32(t[0]), uint32(t[1]), uint32(t[2]))
		}
	}
	for _, e := range edges {
		outline.Indices = append(outline.Indices, uint32(e[0]), uint32(e[1]))
	}
	outline.Positions = fill.Positions
	return fill, outline
}
