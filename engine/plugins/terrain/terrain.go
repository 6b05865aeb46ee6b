// Package terrain is a height field from noise or an image, which brushes sculpt and layers colour. It has no system.
package terrain

import (
	"slices"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// maxResolution is the most quads to a side. The tag repeats it.
const maxResolution = 1024

// Terrain is a square in the entity's XZ plane, centred on its origin.
type Terrain struct {
	Size       float64  `unit:"m" range:"0.01,100000" step:"0.2" help:"Of a side. The hills and the sculpting stretch with it."`
	Resolution int      `range:"1,1024" step:"0.5" help:"Quads a side. Changing it keeps the sculpting."`
	Height     float64  `unit:"m" range:"0,10000" step:"0.05" help:"The furthest that the noise or the height map goes from the origin. Sculpting adds to that."`
	HeightMap  asset.ID `asset:"image" help:"Takes the place of the noise: black is 0 and white is the height, with its top at -Z. A 16-bit PNG keeps its precision."`
	Octaves    int      `range:"1,12" when:"heightMap=" help:"Of noise. Each has twice the frequency and half the height of the one before."`
	Frequency  float64  `range:"0.1,256" when:"heightMap=" help:"Of the first octave: about how many hills and valleys lie along a side."`
	Seed       int      `when:"heightMap=" help:"The same seed gives the same hills."`
	Seamless   bool     `when:"heightMap=" help:"Its edges meet those of every other seamless terrain that has the same size and hills, whatever the seed."`
	Valleys    bool     `when:"heightMap=" help:"The noise goes below the origin too. Otherwise it runs from 0 to the height."`

	Clearing     float64 `unit:"m" range:"0,100000" step:"0.1" help:"The radius round the origin that stays flat at 0, to build on."`
	ClearingEdge float64 `unit:"m" range:"0,100000" step:"0.1" help:"How far beyond the clearing the hills reach their full height."`

	Mottle float64           `range:"0,1" step:"0.005" help:"Makes the colours patchy and the layers' borders ragged."`
	Layers []Layer           `help:"Colours and textures by height and slope, 16 at most. Each covers those before it."`
	Sculpt map[string]string `show:"none" help:"What the brushes have added, by chunk."`
	Paint  map[string]string `show:"none" help:"Where layers have been painted, by layer and chunk."`
}

// Type is the schema of [Terrain].
var Type = schema.Register(Terrain{
	Size: 100, Resolution: 128, Height: 12, Octaves: 5, Frequency: 2.5, Seed: 1, Valleys: true, ClearingEdge: 20, Mottle: 0.5,
	Layers: []Layer{
		{Where: Everywhere, Color: geom.RGB(0x5c8440), Tile: 4},
		{Where: Above, Height: 3, Blend: 5, Color: geom.RGB(0x93995a), Tile: 4},
		{Where: Steep, Slope: 38, Blend: 12, Color: geom.RGB(0x77756d), Tile: 4},
	},
}, schema.Info{Help: "Ground from noise or a height map, which brushes sculpt.", Icon: "terrain", Kind: true, Group: "Environment"})

// SetDefaults makes a new one seamless. One that was stored without that keeps its hills.
func (t *Terrain) SetDefaults(scene.Context) {
	t.Seamless = true
	t.nameLayers()
}

// FormatVersion makes it [component.Versioned]. The first would show other hills, or no paint.
func (t *Terrain) FormatVersion() int {
	if t.Seamless && t.HeightMap == "" || len(t.Paint) > 0 || slices.ContainsFunc(t.Layers, func(l Layer) bool { return l.Where == Painted }) {
		return 2
	}
	return 1
}

// ease goes smoothly from 0 to 1 as x does, and stays there outside.
func ease(x float64) float64 {
	x = min(max(x, 0), 1)
	return x * x * (3 - 2*x)
}

// ramp eases from 0 to 1 as x goes from 0 to width, which may be 0.
func ramp(x, width float64) float64 {
	if x >= width {
		return 1
	}
	return ease(x / width)
}

func mix(a, b, share float64) float64 { return a + (b-a)*share }
