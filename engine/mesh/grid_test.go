package mesh

import (
	"slices"
	"testing"

	"plinth/engine/geom"
)

func TestAGridIsWhatItsQuadsWouldBe(t *testing.T) {
	var vertices []Vertex
	for i := range 6 {
		x, z := float64(i%3), float64(i/3)
		vertices = append(vertices, Vertex{geom.Vec3{x, x, z}, geom.Vec2{x, z}, geom.Vec3{-2, 2, 0}})
	}
	var quads, grid Builder
	for _, b := range []*Builder{&quads, &grid} {
		b.Triangle(corner(0, 9, 0, 0, 0), corner(0, 9, 1, 0, 1), corner(1, 9, 0, 1, 0))
	}
	quads.Quad(vertices[0], vertices[3], vertices[4], vertices[1])
	quads.Quad(vertices[1], vertices[4], vertices[5], vertices[2])
	grid.Grid(3, vertices)
	got, want := grid.Mesh(), quads.Mesh()
	if len(got.Indices) != 15 || len(got.Positions) != 9 || got.Bounds != want.Bounds {
		t.Fatalf("%d indices of %d vertices in %v", len(got.Indices), len(got.Positions), got.Bounds)
	}
	for n, i := range got.Indices {
		j := want.Indices[n]
		if got.Positions[i] != want.Positions[j] || got.UVs[0][i] != want.UVs[0][j] || !near(geom.Wide(got.Normals[i]), geom.Wide(want.Normals[j])) ||
			!near(tangentAt(got, i), tangentAt(want, j)) || got.Tangents[i][3] != want.Tangents[j][3] {
			t.Errorf("corner %d differs", n)
		}
	}
}

func TestAGridCutsEachQuadAlongItsShorterDiagonal(t *testing.T) {
	for peak := range 4 {
		vertices := []Vertex{corner(0, 0, 0, 0, 0), corner(1, 0, 0, 1, 0), corner(0, 0, 1, 0, 1), corner(1, 0, 1, 1, 1)}
		vertices[peak].Position[1] = 5
		var b Builder
		b.Grid(2, vertices)
		if indices := b.Mesh().Indices; slices.Contains(indices[:3], uint32(peak)) == slices.Contains(indices[3:], uint32(peak)) {
			t.Errorf("the peak %d is not in just one of the triangles %v", peak, indices)
		}
	}
}
