package component

import (
	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/schema"
)

// SharedMaterialType is the schema of a material asset, which is no component.
var SharedMaterialType = func() *schema.Type {
	t := schema.Describe("SharedMaterial", *plainMaterial.Share())
	t.Info = schema.Info{Help: "A material that is an asset: all that uses it follows it.", Icon: "material"}
	return t
}()

// Share returns a material asset that looks like m.
func (m *Material) Share() *asset.SharedMaterial {
	size := func(tiling float64) float64 { return geom.Round(1 / min(max(tiling, 1e-4), 1000)) }
	return &asset.SharedMaterial{
		Color: m.Color, Texture: m.Texture, NormalMap: m.NormalMap, Size: geom.Vec2{size(m.Tiling[0]), size(m.Tiling[1])}, TextureAlpha: m.TextureAlpha,
		Metallic: m.Metallic, Roughness: m.Roughness, Emission: m.Emission, Glow: m.Glow, Unlit: m.Unlit, Shader: m.Shader, Inputs: m.Inputs,
	}
}

// LoadShared returns the Material that looks like an asset. With an error, it is a plain magenta one.
func LoadShared(assets *asset.Library, id asset.ID) (*Material, error) {
	s, err := assets.Material(id)
	if s == nil {
		m := plainMaterial
		m.Color = geom.RGB(0xff00ff)
		return &m, err
	}
	return &Material{
		Color: s.Color, Texture: s.Texture, NormalMap: s.NormalMap, Tiling: geom.Vec2{1 / s.Size[0], 1 / s.Size[1]}, TextureAlpha: s.TextureAlpha,
		Metallic: s.Metallic, Roughness: s.Roughness, Emission: s.Emission, Glow: s.Glow, Unlit: s.Unlit, Shader: s.Shader, Inputs: s.Inputs,
	}, nil
}
