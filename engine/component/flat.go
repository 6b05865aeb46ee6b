package component

import (
	"sync"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/mesh"
)

// Sprite makes a [GeneratedMesh] be drawn as a sprite: its material's texture times its colour, unlit, blended and in
// order. The first UVs of its mesh span what each of its Regions shows; the second are the middle of the cell that a vertex belongs to.
type Sprite struct {
	Order      int       // a higher one is drawn over a lower, whatever their depths
	Over       bool      // it is drawn over its entity's other meshes
	EditorOnly bool      // the game does not draw it
	Ends       []float64 // nil, or the seconds after which each region gives way to the next, in a loop
	Sharp      bool      // it is magnified without smoothing
	Regions    []Region  // one for each frame, and at least one
	Cell       geom.Vec2 // the size of a cell, as a part of the texture; nothing outside a cell bleeds into it
}

// Region is a rectangle of a texture, whose top left is 0 0 and whose bottom right is 1 1.
type Region struct{ Corner, Size [2]float32 }

// WholeRegion is all of a texture.
var WholeRegion = Region{Size: [2]float32{1, 1}}

// Mesh returns one that is drawn in this way. Its own material shows the first region, for what knows nothing of sprites. The texture may be nil.
func (f *Sprite) Mesh(shape *mesh.Mesh, texture *asset.Texture, color geom.Color, within geom.Affine) GeneratedMesh {
	m := asset.Plain(color)
	m.Alpha, m.Unlit, m.DoubleSided, m.Map = asset.Blend, true, true, f.Regions[0].Of(texture)
	return GeneratedMesh{Submesh: asset.Submesh{Surface: asset.Surface{Mesh: shape, Material: m}, Matrix: within}, Sprite: f}
}

// Of returns the map that lays this part of a texture over the first UVs.
func (r Region) Of(t *asset.Texture) asset.Map {
	return asset.Map{Texture: t, UVTransform: [2][3]float32{{r.Size[0], 0, r.Corner[0]}, {0, r.Size[1], r.Corner[1]}}}
}

// Square returns the mesh of a sprite, which reaches from 0 0 to 1 1.
func Square() *mesh.Mesh { return square() }

var square = sync.OnceValue(func() *mesh.Mesh {
	m := &mesh.Mesh{
		Positions: [][3]float32{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}, Indices: []uint32{0, 1, 2, 0, 2, 3},
		UVs: [2][][2]float32{{{0, 1}, {1, 1}, {1, 0}, {0, 0}}, {{0.5, 0.5}, {0.5, 0.5}, {0.5, 0.5}, {0.5, 0.5}}},
	}
	m.Measure()
	return m
})
