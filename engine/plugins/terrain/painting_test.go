package terrain_test

import (
	"math"
	"slices"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/plugins/terrain"
)

// colorAt is that of the vertex at X and Z.
func (l land) colorAt(x, z float32) [3]float32 {
	for _, m := range l.meshes() {
		if i := slices.IndexFunc(m.Positions, func(p [3]float32) bool { return p[0] == x && p[2] == z }); i >= 0 {
			return [3]float32(m.Colors[i][:3])
		}
	}
	return [3]float32{-1}
}

func TestPaintCoversTheRulesAndStaysWithItsLayer(t *testing.T) {
	l := newLand(t, nil, func(t *terrain.Terrain) {
		t.Mottle, t.Layers = 0, []terrain.Layer{
			{Where: terrain.Painted, Color: geom.RGB(0xff0000)}, {Where: terrain.Everywhere, Color: geom.RGB(0x00ff00)}, {Where: terrain.Painted, Color: geom.RGB(0x0000ff)},
		}
	})
	brush := func(mode terrain.Mode, layer int, strength, x float64) {
		l.stroke(terrain.Brush{Mode: mode, Layer: layer, Radius: 3, Hardness: 1, Strength: strength}, vec{x, 0, 0})
	}
	brush(terrain.Paint, 0, 1, 0)
	brush(terrain.Paint, 2, 0.25, 4)
	brush(terrain.Erase, 0, 1, -4)
	for range 2 {
		for x, want := range map[float32][3]float32{-2: {0, 1, 0}, 0: {1, 0, 0}, 2: {0.75, 0, 0.25}, 5: {0, 0.75, 0.25}, 9: {0, 1, 0}} {
			if got := l.colorAt(x, 0); geom.Wide(got).Sub(geom.Wide(want)).Len() > 1e-3 {
				t.Errorf("at %v: got %v, want %v", x, got, want)
			}
		}
		l.set(func(t *terrain.Terrain) { t.Layers = []terrain.Layer{t.Layers[2], t.Layers[0], t.Layers[1]} })
	}
}

func TestSeamlessTerrainsMeetWhateverTheirSeeds(t *testing.T) {
	seeded := func(seed int) land {
		return newLand(t, nil, func(t *terrain.Terrain) { t.Height, t.Seamless, t.Seed = 10, true, seed })
	}
	a, b := seeded(1), seeded(2)
	edge, highest := a.terrain().Size/2-1e-7, 0.0
	for along := -edge; along < edge; along += 3 {
		if gap := max(math.Abs(a.height(edge, along)-b.height(-edge, along)), math.Abs(a.height(along, -edge)-b.height(along, edge))); gap > 1e-4 {
			t.Errorf("a step of %v m at %v", gap, along)
		}
		highest = max(highest, math.Abs(a.height(edge, along)))
	}
	if highest < 1 || a.height(0, 0) == b.height(0, 0) {
		t.Errorf("the edge rises to %v m, and the middles lie at %v and %v", highest, a.height(0, 0), b.height(0, 0))
	}
}
