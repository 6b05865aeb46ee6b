package asset

import "plinth/engine/geom"

// SharedMaterial is a material that is an asset of its own. Its tags are those of package schema.
// It does not change once it is loaded.
type SharedMaterial struct {
	Color        geom.Color `help:"Multiplies the texture. With alpha below ff, the surface is see-through."`
	Texture      ID         `asset:"image" help:"The surface's colours."`
	NormalMap    ID         `asset:"image" help:"Bumps, with green up, as in glTF."`
	Size         geom.Vec2  `range:"0.001,10000" unit:"m" help:"The width and height that the images cover on a blockout shape. On a model, 1 is the whole of its texture coordinates."`
	TextureAlpha string     `choices:"ignore,cutout,blend" help:"Cutout leaves out what is less than half opaque; blend lets what is behind show through."`
	Metallic     float64    `range:"0,1" step:"0.005" help:"1 is bare metal."`
	Roughness    float64    `range:"0,1" step:"0.005" help:"0 is a mirror."`
	Emission     geom.Color `help:"The surface's own glow, which lights nothing else."`
	Glow         float64    `range:"0,1000" step:"0.02" help:"Multiplies the emission. What is brighter than white blooms."`
	Unlit        bool       `help:"Shows the colour as it is, without light or shade."`
	Shader       ID         `asset:"shader" help:"One of the project's surface shaders, for lit mode."`
	Inputs       Inputs     `help:"The values for that shader."`
}

// ShaderInputs returns its shader and the values for that.
func (m *SharedMaterial) ShaderInputs() (ID, *Inputs) { return m.Shader, &m.Inputs }

// Material returns a shared material, or why there is none. The empty ID has neither one nor an error.
func (l *Library) Material(id ID) (*SharedMaterial, error) {
	return Get[SharedMaterial](l, id, MaterialKind)
}
