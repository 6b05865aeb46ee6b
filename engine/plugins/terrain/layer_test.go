package terrain_test

import (
	"image"
	"image/color"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/terrain"
	"plinth/engine/renderable"
)

var red, green, blue = geom.RGB(0xff0000), geom.RGB(0x00ff00), geom.RGB(0x0000ff)

// lights returns, for each triangle with a corner at x, that corner's colour times the texture's first pixel.
func (l land) lights(x float32) (all []vec) {
	for sub := range renderable.Of(l.World).Submeshes(slot) {
		texel := vec{1, 1, 1}
		if t := sub.Material.Texture; t != nil {
			texel = geom.Color(t.Image.Pixels().Pix).Light()
		}
		for _, i := range sub.Mesh.Indices {
			if c := sub.Mesh.Colors[i]; sub.Mesh.Positions[i][0] == x {
				all = append(all, vec{float64(c[0]) * texel[0], float64(c[1]) * texel[1], float64(c[2]) * texel[2]})
			}
		}
	}
	return all
}

func (l land) expectLight(x float32, want vec) {
	l.Helper()
	all := l.lights(x)
	if len(all) == 0 {
		l.Fatalf("there is no vertex at %g", x)
	}
	for _, got := range all {
		rig.Near(l.TB, "light", got, want, 1e-5)
	}
}

func TestLayersGoByHeightAndSlopeAndTheLastIsOnTop(t *testing.T) {
	l := newLand(t, slope(), func(t *terrain.Terrain) { // the height is x + 32, at 45°
		t.HeightMap, t.Height, t.Layers = "slope.png", 64, []terrain.Layer{
			{Where: terrain.Everywhere, Color: red}, {Where: terrain.Above, Height: 32, Blend: 8, Color: green},
			{Where: terrain.Below, Height: 9.5, Color: blue}, {Where: terrain.Steep, Slope: 50, Blend: 8, Color: geom.RGB(0xffffff)},
		}
	})
	for x, want := range map[float32]vec{-23: {0, 0, 1}, -22: {1, 0, 0}, -4: {1, 0, 0}, 0: {0.5, 0.5, 0}, 4: {0, 1, 0}} {
		l.expectLight(x, want)
	}
	l.set(func(t *terrain.Terrain) { t.Height = 128 }) // 63°
	l.expectLight(0, vec{1, 1, 1})
}

func plain(c color.NRGBA) image.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	picture.SetNRGBA(0, 0, c)
	return picture
}

func TestEachTriangleHasOneTextureAndTheColourRunsOverTheBorder(t *testing.T) {
	low, high := geom.RGB(0x80a060), geom.RGB(0xa09080)
	all := slope()
	all["low.png"], all["high.png"] = plain(color.NRGBA{0x80, 0xa0, 0x60, 255}), plain(color.NRGBA{0xa0, 0x90, 0x80, 255})
	l := newLand(t, all, func(t *terrain.Terrain) {
		t.HeightMap, t.Height, t.Layers = "slope.png", 64, []terrain.Layer{
			{Where: terrain.Everywhere, Color: red, Texture: "low.png", Tile: 4}, {Where: terrain.Above, Height: 40, Blend: 8, Texture: "high.png"},
		}
	})
	triangles := map[float32]int{} // by the repeats along a side
	for sub := range renderable.Of(l.World).Submeshes(slot) {
		triangles[sub.Material.UVTransform[0][0]] += sub.Mesh.TriangleCount()
	}
	if len(triangles) != 2 || triangles[16] != 2*64*40 || triangles[1] != 2*64*24 {
		t.Errorf("the triangles are %v", triangles)
	}
	l.expectLight(0, low.Light())
	l.expectLight(8, low.Light().Add(high.Light()).Mul(0.5))
	l.expectLight(20, high.Light())
}
