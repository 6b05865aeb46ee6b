package asset

import (
	"image"

	"plinth/engine/geom"
	"plinth/engine/mesh"
)

// Model is a loaded model file. It does not change once it is loaded.
type Model struct {
	Nodes  []Node
	Shapes []Shape
	Scenes []Scene // the file's default scene comes first; never empty
	// Warnings tell of what is missing or left out. Each begins with the model's name.
	Warnings []string
}

// Scene is one arrangement of a model's nodes.
type Scene struct {
	Key   string // unique among the model's scenes
	Roots []int  // into Nodes
}

// Node is one element of a model's tree.
type Node struct {
	Name     string      // never empty
	Matrix   geom.Affine // in its parent's space
	Children []int       // into Nodes
	Shape    *Shape      // or nil
	Light    *Light      // or nil
	Camera   *Camera     // or nil
}

// Shape is geometry that nodes can share.
type Shape struct {
	// Key is unique among the model's shapes. Scenes store it, so it is made
	// from names, which survive a re-export, wherever the file has any.
	Key      string
	Surfaces []Surface
}

// Surface is a mesh with the material that it is drawn in.
type Surface struct {
	Mesh     *mesh.Mesh // has at least one index
	Material *Material
}

// Alpha says what a material does with alpha.
type Alpha uint8

// The alpha modes, as in glTF.
const (
	Opaque Alpha = iota
	Mask
	Blend
)

// Material is how a surface looks.
type Material struct {
	Color       geom.Color
	Texture     *Texture      // multiplies Color; or nil
	UVSet       int           // 0 or 1
	UVTransform [2][3]float32 // rows: u' = [0]·(u, v, 1) and v' = [1]·(u, v, 1)
	Alpha       Alpha
	Cutoff      float32 // with Mask, lower alpha is not drawn
	DoubleSided bool
	Unlit       bool
}

// Wrap says what lies beyond a texture's edge.
type Wrap uint8

// The wrap modes.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Texture is an sRGB image with the way to sample it. Its first row is at v = 0.
type Texture struct {
	Image *image.NRGBA // starts at 0, 0 and has no padding
	Wrap  [2]Wrap
	Sharp bool // magnified without smoothing
}

// Light is a light in a model file.
type Light struct {
	Kind         string // "sun", "point" or "spot"
	Color        geom.Color
	Intensity    float64
	Range        float64 // 0 if the file gives none
	Inner, Outer float64 // a spot's angles, in degrees from its axis
}

// Camera is a camera in a model file.
type Camera struct {
	FOV       float64 // vertical degrees, if Ortho is 0
	Ortho     float64 // metres from the picture's top to its bottom
	Near, Far float64 // Far is 0 if the file gives none
}
