package component

import (
	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/schema"
)

// Material takes the place of all the materials of the entity's Model.
type Material struct {
	Shared       asset.ID     `asset:"material" help:"A material asset, which takes the place of all the other fields."`
	Color        geom.Color   `when:"shared=" help:"Multiplies the texture. With alpha below ff, the surface is see-through."`
	Texture      asset.ID     `when:"shared=" asset:"image" help:"The surface's colours."`
	NormalMap    asset.ID     `when:"shared=" asset:"image" help:"Bumps, with green up, as in glTF."`
	Tiling       geom.Vec2    `when:"shared=" help:"How often the images repeat across and down; on a blockout shape, in a metre."`
	TextureAlpha string       `when:"shared=" choices:"ignore,cutout,blend" help:"Cutout leaves out what is less than half opaque; blend lets what is behind show through."`
	Metallic     float64      `when:"shared=" range:"0,1" step:"0.005" help:"1 is bare metal."`
	Roughness    float64      `when:"shared=" range:"0,1" step:"0.005" help:"0 is a mirror."`
	Emission     geom.Color   `when:"shared=" help:"The surface's own glow, which lights nothing else."`
	Glow         float64      `when:"shared=" range:"0,1000" step:"0.02" help:"Multiplies the emission. What is brighter than white blooms."`
	Unlit        bool         `when:"shared=" help:"Shows the colour as it is, without light or shade."`
	Shader       asset.ID     `when:"shared=" asset:"shader" help:"One of the project's surface shaders, for lit mode."`
	Inputs       asset.Inputs `when:"shared=" help:"The values for that shader."`
}

var plainMaterial = Material{Color: geom.RGB(0xffffff), Tiling: geom.Vec2{1, 1}, TextureAlpha: "ignore", Roughness: 0.8, Emission: geom.RGB(0), Glow: 1}

// MaterialType is the schema of [Material].
var MaterialType = schema.Register(plainMaterial, schema.Info{
	Help: "How a primitive looks. On a model it overrides the model's own materials.",
	Icon: "material",
})

// ShaderInputs makes it [Shaded].
func (m *Material) ShaderInputs() (asset.ID, *asset.Inputs) { return m.Shader, &m.Inputs }

// OnlyColored reports whether all but Color and Unlit is as by default, or has no effect.
func (m *Material) OnlyColored() bool {
	return m.Texture == "" && m.NormalMap == "" && m.Shader == "" && m.TextureAlpha == plainMaterial.TextureAlpha &&
		m.Metallic == 0 && m.Roughness == plainMaterial.Roughness && m.Emission == plainMaterial.Emission
}

// Over returns what a surface is drawn in, in place of its own material.
func (m *Material) Over(own *asset.Material, assets *asset.Library) asset.Material {
	over := *asset.Plain(m.Color)
	over.DoubleSided, over.Unlit = own.DoubleSided, m.Unlit
	over.Metallic, over.Roughness, over.Emission = float32(m.Metallic), float32(m.Roughness), geom.Narrow(m.Emission.Light().Mul(m.Glow))
	tiled := [2][3]float32{{float32(m.Tiling[0]), 0, 0}, {0, float32(m.Tiling[1]), 0}}
	if t, _ := assets.Texture(m.Texture); t != nil { // what is wrong with it is among the problems
		over.Map = asset.Map{Texture: t, UVTransform: tiled}
	}
	if t, err := assets.Texture(m.NormalMap); t != nil && err == nil {
		over.NormalMap = asset.Map{Texture: t, UVTransform: tiled}
	}
	switch {
	case m.Color[3] < 255 || m.TextureAlpha == "blend":
		over.Alpha = asset.Blend
	case m.TextureAlpha == "cutout":
		over.Alpha = asset.Mask
	}
	return over
}
