package asset

import (
	"plinth/engine/geom"
	"plinth/engine/mesh"
)

// Model is a loaded model file. It does not change once it is loaded.
type Model struct {
	Nodes  []Node
	Shapes []Shape
	Skins  []Skin
	Clips  []Clip
	Scenes []Scene // the file's default scene comes first; never empty
	// Warnings tell of what is missing or left out. Each begins with the model's name.
	Warnings []string
	// Notes name what its file has and Plinth does not draw, which is told once, on import. Each begins with the model's name.
	Notes []string
	// Damaged has the warning of each of its files that is missing or may be half written, by the name that the model gives it.
	Damaged map[string]string
	// KeyedByNodes says that the format has no names for meshes, so the shapes' keys are their nodes' names already.
	KeyedByNodes bool

	parts partIndex
}

// Scene is one arrangement of a model's nodes.
type Scene struct {
	Key   string // unique among the model's scenes
	Roots []int  // into Nodes
}

// Node is one element of a model's tree.
type Node struct {
	Name     string         // never empty
	Matrix   geom.Affine    // in its parent's space
	Rest     geom.Placement // the parts of Matrix, which clips replace; it may be zero in a model without any
	Skin     *Skin          // or nil
	Weights  []float32      // of its shape's morph targets where no clip sets them; nil if it has none
	Children []int          // into Nodes
	Shape    *Shape         // or nil
	// Resting is the Shape as the Skin deforms it while no clip plays, in the node's space; nil if that is the same.
	Resting *Shape
	Extras  string  // a JSON object, or empty
	Light   *Light  // or nil
	Camera  *Camera // or nil
}

// Shape is geometry that nodes can share.
type Shape struct {
	// Key is unique among the model's shapes. Scenes store it, see [Model.Part],
	// so it is made from names wherever the file has any.
	Key      string
	Surfaces []Surface
	Extras   string // a JSON object, or empty
}

// Surface is a mesh with the material that it is drawn in.
type Surface struct {
	Mesh     *mesh.Mesh // has at least one index
	Material *Material
}

// Light is a light in a model file, in the units of Plinth's own.
type Light struct {
	Kind         string // "sun", "point" or "spot"
	Color        geom.Color
	Intensity    float64
	Range        float64 // 0 if it has none
	Inner, Outer float64 // a spot's angles, in degrees from its axis
}

// Camera is a camera in a model file.
type Camera struct {
	FOV       float64 // vertical degrees, if Ortho is 0
	Ortho     float64 // metres from the picture's top to its bottom
	Near, Far float64 // Far is 0 if the file gives none
}
