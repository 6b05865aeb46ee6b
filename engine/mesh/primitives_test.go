package mesh

import (
	"math"
	"slices"
	"testing"

	"plinth/engine/geom"
)

func TestPrimitivesAreListedAndShared(t *testing.T) {
	if got := Primitives(); !slices.Equal(got, []string{"cube", "sphere", "cylinder", "cone", "wedge", "plane"}) {
		t.Errorf("names are %v", got)
	}
	other := make(chan *Mesh)
	go func() { other <- Primitive("cone") }()
	if Primitive("cone") != <-other || Primitive("teapot") != nil {
		t.Error("want one cone and no teapot")
	}
}

func TestSolidsAreClosedAndFillTheUnitCube(t *testing.T) {
	base := 24 * 0.25 * math.Sin(math.Pi/12) / 2 // a regular 24-gon of radius 0.5
	ball := 0.0
	for i := 0.0; i < 12; i++ { // a stack of frustums
		s1, c1 := math.Sincos(i * math.Pi / 12)
		s2, c2 := math.Sincos((i + 1) * math.Pi / 12)
		ball += base * (c1 - c2) / 2 * (s1*s1 + s1*s2 + s2*s2) / 3
	}
	for name, want := range map[string]struct {
		triangles int
		volume    float64
	}{"cube": {12, 1}, "wedge": {8, 0.5}, "cylinder": {96, base}, "cone": {48, base / 3}, "sphere": {528, ball}} {
		t.Run(name, func(t *testing.T) {
			m := Primitive(name)
			if m.Bounds != (geom.Box{Min: geom.Vec3{-0.5, -0.5, -0.5}, Max: geom.Vec3{0.5, 0.5, 0.5}}) {
				t.Errorf("bounds are %v", m.Bounds)
			}
			volume, edges := 0.0, map[[2]geom.Vec3]int{}
			for i := range m.Indices {
				first := i - i%3
				a, b, c := m.Corner(i), m.Corner(first+(i+1)%3), m.Corner(first+(i+2)%3)
				volume += a.Dot(b.Cross(c)) / 18
				edges[[2]geom.Vec3{a, b}]++
				if v := m.Indices[i]; geom.Wide(m.Normals[v]).Dot(FaceNormal(a, b, c)) < 0.95 || m.Tangents[v][3] != 1 {
					t.Fatalf("corner %d has normal %v and tangent %v", i, m.Normals[v], m.Tangents[v])
				}
			}
			for edge, count := range edges {
				if count != 1 || edges[[2]geom.Vec3{edge[1], edge[0]}] != 1 {
					t.Fatalf("edge %v does not join two faces", edge)
				}
			}
			if m.TriangleCount() != want.triangles || math.Abs(volume-want.volume) > 1e-6 {
				t.Errorf("%d triangles and volume %v, want %+v", m.TriangleCount(), volume, want)
			}
			wantOrthonormalFrames(t, m)
		})
	}
}

func TestSphereIsSmooth(t *testing.T) {
	m := Primitive("sphere")
	for i, p := range m.Positions {
		if !near(geom.Wide(m.Normals[i]), geom.Wide(p).Mul(2)) {
			t.Fatalf("normal %v at %v", m.Normals[i], p)
		}
	}
}

func TestWedgeIsHighAtTheBack(t *testing.T) {
	for _, p := range Primitive("wedge").Positions {
		if p[1] > 0 && p[2] > 0 {
			t.Errorf("vertex %v", p)
		}
	}
}

func TestPlaneFacesUp(t *testing.T) {
	m := Primitive("plane")
	if m.TriangleCount() != 2 || m.Bounds != (geom.Box{Min: geom.Vec3{-0.5, 0, -0.5}, Max: geom.Vec3{0.5, 0, 0.5}}) {
		t.Fatalf("got %+v", m)
	}
	for i := 0; i < 6; i += 3 {
		if n := FaceNormal(m.Corner(i), m.Corner(i+1), m.Corner(i+2)); n != geom.Axis(1) {
			t.Errorf("faces %v", n)
		}
	}
}
