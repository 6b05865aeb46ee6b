package asset

import "plinth/engine/geom"

// Inputs holds values for the attributes and uniforms of a project's shader, by
// their names in it. One that is left out has the shader's own default.
type Inputs struct {
	Numbers  map[string]float64    `help:"A vector has one for each axis: u_Offset_x."`
	Colors   map[string]geom.Color `help:"The shader gets them as sRGB."`
	Textures map[string]ID         `asset:"image" help:"For its samplers."`
}

// Value returns a number or a colour as the shader gets it.
func (v *Inputs) Value(in *ShaderInput) [4]float32 {
	value := in.Default
	if c, ok := v.Colors[in.Name]; ok && in.Kind == ColorInput {
		for i := range value {
			value[i] = float32(c[i]) / 255
		}
	}
	for axis := 0; in.Kind == NumberInput && len(v.Numbers) > 0 && axis < in.Axes; axis++ {
		if x, ok := v.Numbers[in.Key(axis)]; ok {
			value[axis] = float32(x)
		}
	}
	return value
}
