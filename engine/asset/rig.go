package asset

import "plinth/engine/geom"

// Skin binds the vertices of a node's meshes to other nodes.
type Skin struct {
	Name         string
	Joints       []int         // into Nodes
	InverseBinds []geom.Affine // for each joint, from the mesh into its space
	Err          error         // why it is damaged, and binds nothing; or nil
}

// Clip is one animation of a model.
type Clip struct {
	Name     string  // unique among the model's clips
	Duration float64 // seconds, up to its last key
	Channels []Channel
	Err      error // why it is damaged, and has no channels; or nil
}

// Property is what a channel changes, named as in glTF.
type Property string

// The properties.
const (
	Translation  Property = "translation"
	Rotation     Property = "rotation"
	Scale        Property = "scale"
	MorphWeights Property = "weights"
)

// Interpolation is how a channel gets from one key to the next, named as in glTF.
type Interpolation string

// The interpolations.
const (
	Step        Interpolation = "STEP"
	Linear      Interpolation = "LINEAR"
	CubicSpline Interpolation = "CUBICSPLINE"
)

// Channel is the keys of one property of one node.
type Channel struct {
	Node          int
	Property      Property
	Interpolation Interpolation
	Times         []float32 // seconds, never falling; at least one. Channels may share them.
	// Values has Width numbers for each key. A cubic spline has three times that: the tangent in, the value, the tangent out.
	Values []float32
	Width  int
}

// Animated reports whether a model has a clip or a skin, or morph targets.
func (m *Model) Animated() bool {
	for i := range m.Nodes {
		if m.Nodes[i].Weights != nil {
			return true
		}
	}
	return len(m.Clips)+len(m.Skins) > 0
}

// Placeholder reports whether it only stands in for a model that is still loading.
func (m *Model) Placeholder() bool { return m == greyBox }
