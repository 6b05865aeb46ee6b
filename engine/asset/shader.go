package asset

// Shader is a project's own GLSL program: NAME.frag, with NAME.vert and NAME.geom if they lie beside it.
type Shader struct {
	Vertex, Geometry, Fragment Source

	// These are what the renderer found when it linked the program. Without a renderer they stay empty.
	Tried  bool
	Inputs []ShaderInput
	Err    error // it begins with the file and the line
}

// Source is one stage of a shader. Its Path is empty if there is no such file.
type Source struct{ Path, Text string }

// InputKind is how a designer sets a shader's input.
type InputKind uint8

// The kinds.
const (
	NumberInput InputKind = iota
	ColorInput
	TextureInput
)

// ShaderInput is an attribute or a uniform whose value comes from the entity.
type ShaderInput struct {
	Name    string
	Kind    InputKind
	Axes    int // of a number or a colour: 1 to 4
	Default [4]float32
}

// Key returns the name under which an entity stores one axis of a number.
func (in *ShaderInput) Key(axis int) string {
	if in.Axes == 1 {
		return in.Name
	}
	return in.Name + "_" + "xyzw"[axis:axis+1]
}
