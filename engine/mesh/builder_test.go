package mesh

import (
	"math"
	"math/rand/v2"
	"testing"

	"plinth/engine/geom"
)

func corner(x, y, z, u, v float64) Vertex {
	return Vertex{Position: geom.Vec3{x, y, z}, UV: geom.Vec2{u, v}}
}

func near(a, b geom.Vec3) bool { return a.Sub(b).Len() < 1e-5 }

func tangentAt(m *Mesh, vertex uint32) geom.Vec3 {
	return geom.Wide([3]float32(m.Tangents[vertex][:3]))
}

func wantOrthonormalFrames(t *testing.T, m *Mesh) {
	t.Helper()
	for i := range m.Positions {
		n, tangent := geom.Wide(m.Normals[i]), tangentAt(m, uint32(i))
		if !near(geom.Vec3{n.Len(), tangent.Len(), n.Dot(tangent)}, geom.Vec3{1, 1, 0}) {
			t.Fatalf("vertex %d has normal %v and tangent %v", i, n, tangent)
		}
	}
}

func TestQuadSharesItsDiagonal(t *testing.T) {
	var b Builder
	b.Quad(corner(0, 0, 0, 0, 1), corner(2, 0, 0, 1, 1), corner(2, 3, 0, 1, 0), corner(0, 3, 0, 0, 0))
	m := b.Mesh()
	if len(m.Positions) != 4 || m.TriangleCount() != 2 || m.Bounds.Max != (geom.Vec3{2, 3, 0}) {
		t.Fatalf("got %+v", m)
	}
}

func TestConcaveQuadDoesNotFoldOver(t *testing.T) {
	var b Builder
	b.Quad(corner(0, 0, 0, 0, 0), corner(2, 1, 0, 0, 0), corner(4, 0, 0, 0, 0), corner(2, 3, 0, 0, 0))
	for _, n := range b.Mesh().Normals {
		if n != [3]float32{0, 0, 1} {
			t.Errorf("normal %v", n)
		}
	}
}

func TestSmoothGroupsShareNormalsHoweverFacesAreCut(t *testing.T) {
	for _, c := range []struct {
		front, top, vertices int
		want                 geom.Vec3
	}{
		{1, 1, 6, geom.Vec3{0, math.Sqrt2 / 2, math.Sqrt2 / 2}},
		{1, 2, 8, geom.Vec3{0, 0, 1}},
		{0, 0, 8, geom.Vec3{0, 0, 1}},
	} {
		b := Builder{Smooth: c.front}
		b.Quad(corner(1, 0, 0, 0, 0), corner(0, 0, 0, 0, 0), corner(0, -1, 0, 0, 0), corner(1, -1, 0, 0, 0))
		b.Smooth = c.top
		b.Quad(corner(0, 0, 0, 0, 0), corner(1, 0, 0, 0, 0), corner(1, 0, -9, 0, 0), corner(0, 0, -9, 0, 0))
		if m := b.Mesh(); len(m.Positions) != c.vertices || !near(geom.Wide(m.Normals[0]), c.want) {
			t.Errorf("%+v: %d vertices, normal %v", c, len(m.Positions), m.Normals[0])
		}
	}
}

func TestMirroredUVsSplitTheSeamAndFlipTheTangent(t *testing.T) {
	b := Builder{Smooth: 1}
	b.Quad(corner(-1, 0, 0, 0, 1), corner(0, 0, 0, 1, 1), corner(0, 1, 0, 1, 0), corner(-1, 1, 0, 0, 0))
	b.Quad(corner(0, 0, 0, 1, 1), corner(1, 0, 0, 0, 1), corner(1, 1, 0, 0, 0), corner(0, 1, 0, 1, 0))
	m := b.Mesh()
	for i, vertex := range m.Indices {
		want := [4]float32{1, 0, 0, 1}
		if i >= 6 {
			want = [4]float32{-1, 0, 0, -1}
		}
		if m.Tangents[vertex] != want {
			t.Errorf("corner %d has tangent %v, want %v", i, m.Tangents[vertex], want)
		}
	}
}

func TestDegenerateFacesStillGetFrames(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func() float64 { return float64(random.IntN(3)) }
	vertex := func() Vertex { return corner(pick(), pick(), pick(), pick(), pick()) }
	for range 200 {
		var b Builder
		for range 20 {
			b.Smooth = random.IntN(3)
			b.Triangle(vertex(), vertex(), vertex())
		}
		m := b.Mesh()
		if m.TriangleCount() != 20 {
			t.Fatalf("%d triangles", m.TriangleCount())
		}
		wantOrthonormalFrames(t, m)
	}
}
