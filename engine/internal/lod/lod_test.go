package lod

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"plinth/engine/geom"
	"plinth/engine/internal/testcache"
	"plinth/engine/job"
	"plinth/engine/mesh"
)

// sheet is a square from 0 to 1 in X and Z, which faces up.
func sheet(quads int, height func(x, z float64) float64) *mesh.Mesh {
	m := new(mesh.Mesh)
	for i := range (quads + 1) * (quads + 1) {
		x, z := float64(i%(quads+1))/float64(quads), float64(i/(quads+1))/float64(quads)
		m.Positions, m.Normals = append(m.Positions, geom.Narrow(geom.Vec3{x, height(x, z), z})), append(m.Normals, [3]float32{0, 1, 0})
		m.UVs[0] = append(m.UVs[0], [2]float32{float32(x), float32(z)})
		if at, row := uint32(i), uint32(quads+1); x < 1 && z < 1 {
			m.Indices = append(m.Indices, at, at+row, at+1, at+1, at+row, at+row+1)
		}
	}
	m.Measure()
	return m
}

func hills(x, z float64) float64 { return 0.1 * math.Sin(7*x) * math.Cos(5*z) }
func flat(_, _ float64) float64  { return 0 }

// under returns where a ray from above meets a mesh, and the weights of that triangle's vertices.
func under(m *mesh.Mesh, x, z float64) (height float64, weights map[uint32]float64) {
	for i := 0; i < len(m.Indices); i += 3 {
		if c, hit := (geom.Ray{Origin: geom.Vec3{x, 9, z}, Dir: geom.Vec3{0, -1, 0}}).Triangle(m.Corner(i), m.Corner(i+1), m.Corner(i+2)); hit && c.Front {
			return 9 - c.T, map[uint32]float64{m.Indices[i]: 1 - c.U - c.V, m.Indices[i+1]: c.U, m.Indices[i+2]: c.V}
		}
	}
	return math.NaN(), nil
}

// collapsed leaves out the proxy.
func collapsed(t *testing.T, m *mesh.Mesh) []Level {
	return slices.DeleteFunc(Make(t.Context(), m, job.Cache{}), func(l Level) bool { return l.Octants != nil })
}

func TestEachLevelIsCoarserAndWithinItsError(t *testing.T) {
	full, random := sheet(40, hills), rand.New(rand.NewPCG(1, 2))
	levels, before := collapsed(t, full), Level{Mesh: full}
	for _, l := range levels {
		if l.Mesh.TriangleCount() >= before.Mesh.TriangleCount() || l.Error <= before.Error {
			t.Errorf("%d triangles within %g follow %d within %g", l.Mesh.TriangleCount(), l.Error, before.Mesh.TriangleCount(), before.Error)
		}
		for range 200 {
			x, z := random.Float64(), random.Float64()
			want, _ := under(full, x, z)
			if got, _ := under(l.Mesh, x, z); l.Error < 0.05 && !(math.Abs(got-want) <= 2*l.Error) {
				t.Fatalf("the level within %g is at %g, and the mesh at %g", l.Error, got, want)
			}
		}
		before = l
	}
	if n := levels[Pick(levels, 0.02)-1].Mesh.TriangleCount(); n > full.TriangleCount()/6 {
		t.Errorf("within a fiftieth it still has %d triangles", n)
	}
}

func TestTilesOfGroundStillMeet(t *testing.T) {
	for _, l := range collapsed(t, sheet(40, hills)) {
		edges := map[[2]geom.Vec3]bool{}
		for i := range l.Mesh.Indices {
			edges[[2]geom.Vec3{l.Mesh.Corner(i), l.Mesh.Corner(i - i%3 + (i+1)%3)}] = true
		}
		for i := 0; i <= 40 && l.Error < 0.05; i++ {
			z, gap := float64(i)/40, math.Inf(1)
			neighbour := geom.Vec3{1, hills(1, z), z}
			for e := range edges {
				if along := e[1].Sub(e[0]); !edges[[2]geom.Vec3{e[1], e[0]}] {
					nearest := e[0].Add(along.Mul(min(max(neighbour.Sub(e[0]).Dot(along)/along.Dot(along), 0), 1)))
					gap = min(gap, nearest.Sub(neighbour).Len())
				}
			}
			if gap > 1e-4 {
				t.Fatalf("the rim of the level within %g is %g from its neighbour's at %v", l.Error, gap, neighbour)
			}
		}
	}
}

func TestAFlatSheetBecomesTwoTrianglesUnlessSomethingIsOnIt(t *testing.T) {
	levels := collapsed(t, sheet(16, flat))
	if n := levels[Pick(levels, 0.002)-1].Mesh.TriangleCount(); n != 2 {
		t.Errorf("it has %d triangles", n)
	}
	const middle = 8*17 + 8
	for what, c := range map[string]struct {
		mark func(*mesh.Mesh)
		read func(*mesh.Mesh, uint32) float32
	}{
		"a painted spot": {func(m *mesh.Mesh) {
			m.Colors = make([][4]float32, len(m.Positions))
			m.Colors[middle][0] = 1
		}, func(m *mesh.Mesh, v uint32) float32 { return m.Colors[v][0] }},
		"a mirrored texture": {func(m *mesh.Mesh) {
			for i, uv := range m.UVs[0] {
				m.UVs[0][i][0] = 1 - 2*abs(uv[0]-0.5)
			}
		}, func(m *mesh.Mesh, v uint32) float32 { return m.UVs[0][v][0] }},
		"a morph target": {func(m *mesh.Mesh) {
			m.Morphs = []mesh.Morph{{Positions: make([][3]float32, len(m.Positions))}}
			m.Morphs[0].Positions[middle][1] = 1
		}, func(m *mesh.Mesh, v uint32) float32 { return m.Morphs[0].Positions[v][1] }},
		"a joint": {func(m *mesh.Mesh) {
			m.Joints, m.Weights = make([][4]float32, len(m.Positions)), slices.Repeat([][4]float32{{1}}, len(m.Positions))
			m.Joints[middle][0] = 1
		}, func(m *mesh.Mesh, v uint32) float32 { return m.Joints[v][0] }},
	} {
		m := sheet(16, flat)
		c.mark(m)
		levels := collapsed(t, m)
		simple, got := levels[Pick(levels, 0.01)-1].Mesh, 0.0
		_, weights := under(simple, 0.5, 0.5)
		for v, weight := range weights {
			got += weight * float64(c.read(simple, v))
		}
		if got < 0.95 || simple.TriangleCount() > 200 {
			t.Errorf("%s: %g of it is left in %d triangles", what, got, simple.TriangleCount())
		}
	}
}

func TestATreeKeepsItsLeaves(t *testing.T) {
	random, m := rand.New(rand.NewPCG(3, 4)), new(mesh.Mesh)
	for i := range uint32(3 * 4000) {
		if i%3 == 0 {
			m.Positions = append(m.Positions, geom.Narrow(geom.Vec3{random.Float64(), random.Float64(), random.Float64()}))
		} else {
			m.Positions = append(m.Positions, geom.Narrow(geom.Wide(m.Positions[i-i%3]).Add(geom.Vec3{random.Float64(), random.Float64(), random.Float64()}.Mul(0.05))))
		}
		m.Indices = append(m.Indices, i)
	}
	m.Measure()
	covered := func(m *mesh.Mesh) (hits float64) {
		for i := range 900 {
			if _, weights := under(m, float64(i%30)/29, float64(i/30)/29); weights != nil {
				hits++
			}
		}
		return hits
	}
	levels, full := Make(t.Context(), m, job.Cache{}), covered(m)
	for _, l := range levels {
		if got := covered(l.Mesh); got < 0.4*full || l.Error < 0.03 && got < 0.85*full {
			t.Errorf("the level within %g covers %g, and the tree %g", l.Error, got, full)
		}
	}
	if last := levels[len(levels)-1]; last.Mesh.TriangleCount() > 12 {
		t.Errorf("the last has %d triangles", last.Mesh.TriangleCount())
	}
}

func TestAProxyShowsEachOctantTheFacesThatAreTurnedToIt(t *testing.T) {
	m := mesh.Primitive("sphere")
	s := newSimplifier(m)
	proxy := s.proxy(new(s.faces()), new(s.coverage()))
	for octant := range 8 {
		half, area := proxy.seenFrom(octant).level(m).Mesh, geom.Vec3{}
		for i := 0; i < len(half.Indices); i += 3 {
			area = area.Add(half.Corner(i + 1).Sub(half.Corner(i)).Cross(half.Corner(i + 2).Sub(half.Corner(i))).Mul(0.5))
		}
		for axis, got := range area {
			if want := math.Pi / 4 * float64(1-2*(octant>>axis&1)); math.Abs(got-want) > 0.03 {
				t.Errorf("from octant %d it covers %v", octant, area)
			}
		}
	}
}

func TestALargeMeshIsSimplifiedOnce(t *testing.T) {
	cache, files := testcache.New()
	m := sheet(101, hills)
	if first, second := Make(t.Context(), m, cache), Make(t.Context(), m, cache); files.Writes != 1 || len(first) < 4 || !reflect.DeepEqual(first, second) {
		t.Errorf("%d writes for %d and %d levels", files.Writes, len(first), len(second))
	}
}

func TestAStoreHasTheLevelsOnceNothingIsPending(t *testing.T) {
	var s Store
	m := sheet(16, hills)
	if s.Levels(m, job.Cache{}) != nil || s.Levels(mesh.Primitive("cube"), job.Cache{}) != nil || s.Pending() != 1 {
		t.Fatalf("%d are pending", s.Pending())
	}
	if !s.Await(time.Minute) || s.Pending() != 0 || s.Version() != 1 {
		t.Fatal("it has not been collected")
	}
	levels, freed := s.Levels(m, job.Cache{}), map[*mesh.Mesh]bool{}
	s.Forget(m, func(m *mesh.Mesh) { freed[m] = true })
	if len(levels) == 0 || !freed[levels[0].Mesh] {
		t.Errorf("of %d levels, %d are freed", len(levels), len(freed))
	}
}
