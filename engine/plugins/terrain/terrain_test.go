package terrain_test

import (
	"image"
	"image/color"
	"math"
	"reflect"
	"strings"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/terrain"
	"plinth/engine/plugins/walker"
	"plinth/engine/renderable"
)

func TestAnyResolutionFillsTheSquareWithTwoTrianglesToAQuad(t *testing.T) {
	for _, n := range []int{1, 2, 31, 32, 33, 50, 65} {
		l := newLand(t, nil, func(t *terrain.Terrain) { t.Size, t.Resolution = 20, n })
		area := 0.0
		for _, m := range l.meshes() {
			for i := 0; i < len(m.Indices); i += 3 {
				area += m.Corner(i + 1).Sub(m.Corner(i)).Cross(m.Corner(i + 2).Sub(m.Corner(i)))[1] / 2
			}
		}
		if want := (geom.Box{Min: vec{-10, 0, -10}, Max: vec{10, 0, 10}}); renderable.Of(l.World).Triangles() != 2*n*n || renderable.Of(l.World).Bounds() != want || math.Abs(area-400) > 1e-6 {
			t.Errorf("at %d there are %d triangles in %v, and %g m² face up", n, renderable.Of(l.World).Triangles(), renderable.Of(l.World).Bounds(), area)
		}
	}
}

// The values are from a program in another language, which follows the manual.
func TestTheNoiseIsAsTheManualSays(t *testing.T) {
	l := newLand(t, nil, func(t *terrain.Terrain) { *t = *terrain.Type.New().(*terrain.Terrain) })
	l.expect(1e-5, vec{0, -0.4302999, 0}, vec{25, -0.7173827, -50})
	l.set(func(t *terrain.Terrain) { t.Seed = -7 })
	l.expect(1e-5, vec{-12.5, -0.2592697, 37.5})
	l.set(func(t *terrain.Terrain) { t.Valleys = false })
	l.expect(1e-5, vec{-12.5, (-0.2592697 + 12) / 2, 37.5})
}

func TestEachSeedGivesItsOwnHillsWithinTheHeight(t *testing.T) {
	for _, resolution := range []int{1, 40} {
		seen := map[geom.Box]bool{}
		for seed := range 24 {
			change := func(t *terrain.Terrain) {
				t.Resolution, t.Height, t.Frequency, t.Seed, t.Octaves = resolution, 3, 8, seed, 1+seed%12
			}
			l := newLand(t, nil, change)
			if b := renderable.Of(l.World).Bounds(); seen[b] || b.Min[1] < -3 || b.Max[1] > 3 || !reflect.DeepEqual(l.meshes(), newLand(t, nil, change).meshes()) {
				t.Errorf("the seed %d at %d gives %v", seed, resolution, b)
			}
			seen[renderable.Of(l.World).Bounds()] = true
		}
	}
}

func TestChunksAgreeWhereTheyMeet(t *testing.T) {
	l := newLand(t, nil, func(t *terrain.Terrain) { t.Height, t.Mottle, t.Resolution = 20, 1, 70 })
	l.stroke(raise(9, 4), vec{-20, 0, -3}, vec{20, 0, -2})
	l.stroke(raise(0.8, 4), vec{64.0*33/70 - 32, 0, 64.0*10/70 - 32}) // one vertex, next to a border
	seen := map[[2]float32][3][4]float32{}
	for _, m := range l.meshes() {
		for i, p := range m.Positions {
			n := m.Normals[i]
			vertex := [3][4]float32{{p[1], m.UVs[0][i][0], m.UVs[0][i][1]}, {n[0], n[1], n[2]}, m.Colors[i]}
			if other, ok := seen[[2]float32{p[0], p[2]}]; ok && other != vertex {
				t.Fatalf("at %v one chunk has %v and another %v", p, vertex, other)
			}
			seen[[2]float32{p[0], p[2]}] = vertex
		}
	}
	if len(seen) != 71*71 {
		t.Errorf("%d vertices", len(seen))
	}
}

func TestAClearingIsFlatAndTheHillsRiseBeyondIt(t *testing.T) {
	l := newLand(t, nil, hilly)
	half, whole := l.height(15, 0)/2, l.height(0, -20)
	l.set(func(t *terrain.Terrain) { t.Clearing, t.ClearingEdge = 10, 10 })
	l.expect(1e-6, vec{}, vec{6, 0, -8}, vec{15, half, 0}, vec{0, whole, -20})
}

func TestASixteenBitHeightMapKeepsItsPrecisionAndHasItsTopAtMinusZ(t *testing.T) {
	picture := image.NewGray16(image.Rect(0, 0, 3, 2))
	for i, level := range []uint16{0, 1, 300, 65535, 1001, 302} {
		picture.SetGray16(i%3, i/3, color.Gray16{level})
	}
	l := newLand(t, images{"map.png": picture}, func(t *terrain.Terrain) { t.HeightMap, t.Height = "map.png", 65.535 })
	l.expect(1e-5, vec{-32, 0, -32}, vec{0, 0.001, -32}, vec{32, 0.3, -32}, vec{-32, 65.535, 32}, vec{32, 0.301, 0}, vec{0, 0.501, 0})
}

func TestNormalsAreSquareToASlopeUpToItsEdges(t *testing.T) {
	l := newLand(t, slope(), func(t *terrain.Terrain) { t.HeightMap, t.Height = "slope.png", 48 })
	for _, m := range l.meshes() {
		for _, n := range m.Normals {
			rig.Near(t, "normal", geom.Wide(n), vec{-0.6, 0.8, 0}, 1e-6)
		}
	}
}

func TestAMissingImageIsNamedAndTheGroundStillShows(t *testing.T) {
	for name, change := range map[string]func(*terrain.Terrain){
		"height map cannot be used: the asset gone.png": func(t *terrain.Terrain) { t.HeightMap = "gone.png" },
		"layer 2 cannot be used: the asset gone.png":    func(t *terrain.Terrain) { t.Layers[2].Texture = "gone.png" },
	} {
		l := newLand(t, nil, change)
		if err := renderable.Of(l.World).Problem(slot); err == nil || !strings.Contains(err.Error(), name) || renderable.Of(l.World).Triangles() != 2*64*64 {
			t.Errorf("%d triangles and %v, want %q", renderable.Of(l.World).Triangles(), err, name)
		}
	}
}

func TestAWalkerClimbsOverTheBorderBetweenChunks(t *testing.T) {
	l := newLand(t, slope(), func(t *terrain.Terrain) { t.HeightMap, t.Height = "slope.png", 16 })
	level, player := rig.StartWorld(t, l.World), rig.Entity("Player", vec{-3, 8, 0.5}, rig.With[walker.Walker](walker.Type))
	level.Add(player)
	level.Run(30)
	level.Hold(120, "right")
	// The ground rises by 1 in 4, and the Walker stands on it with the rim of a foot 0.3 m in radius.
	if at := level.At(player); at[0] < 3 || math.Abs(at[1]-(8+(at[0]+0.15)/4)) > 0.05 {
		t.Errorf("it has come to %v", at)
	}
}
