package godot

import (
	"cmp"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/project/internal/godot/tscn"
)

type materialKey struct {
	asset.Material
	shared       asset.ID
	vertexColors bool
	sharp        bool // it is a sprite's, that is magnified without smoothing
}

// addSharedMaterials comes first, so that each has its asset's name, and a tinted one has another.
func (x *exporter) addSharedMaterials() {
	for _, f := range x.Assets.Files() {
		if f.Kind == asset.MaterialKind {
			x.sharedMaterial(f.ID)
		}
	}
}

func (x *exporter) sharedMaterial(id asset.ID) tscn.Value {
	x.nameImages(id)
	m, err := component.LoadShared(x.Assets, id)
	if err != nil {
		x.lacks("a material", err)
	}
	return x.material(materialKey{Material: m.Over(new(asset.Material), x.Assets), shared: id})
}

func (x *exporter) material(key materialKey) tscn.Value {
	return cached(x.materials, key, func() tscn.Value {
		o := x.newMaterial(&key)
		if key.shared != "" {
			return x.store("materials", x.stem(key.shared), o)
		}
		return x.store("materials", "generated/"+strings.TrimLeft(fileName(key.Name)+"_", "_.")+o.Digest(), o)
	})
}

// fileName makes one step of a path from any text.
func fileName(text string) string {
	runes := []rune(strings.NewReplacer("/", "_", `\`, "_").Replace(text))
	return string(runes[:min(len(runes), 40)])
}

// uvMapping is how a material's first map lies on a mesh.
type uvMapping struct {
	set  int
	rows [2][3]float32
}

var plainUVs = uvMapping{rows: asset.NewMap(nil).UVTransform}

// firstMap returns the one whose mapping all maps get, since a Godot material has only one; or nil.
func firstMap(m *asset.Material) *asset.Map {
	for _, used := range m.Maps() {
		if used.Texture != nil {
			return used
		}
	}
	return nil
}

// bakedUVs returns what must go into the vertices, as a Godot material can only scale and shift the first set.
func bakedUVs(m *asset.Material) uvMapping {
	if first := firstMap(m); first != nil && (first.UVSet != 0 || first.UVTransform[0][1] != 0 || first.UVTransform[1][0] != 0) {
		return uvMapping{first.UVSet, first.UVTransform}
	}
	return plainUVs
}

var transparencies = map[asset.Alpha]int{asset.Opaque: 0, asset.Blend: 1, asset.Mask: 2}

func (x *exporter) newMaterial(key *materialKey) *tscn.Object {
	m, o := &key.Material, tscn.New("StandardMaterial3D")
	o.Optional("transparency", tscn.Int(transparencies[m.Alpha]), tscn.Int(0))
	if m.Alpha == asset.Mask {
		o.Set("alpha_scissor_threshold", tscn.Real(float64(m.Cutoff)))
	}
	if m.DoubleSided {
		o.Set("cull_mode", tscn.Int(2))
	}
	o.Optional("vertex_color_use_as_albedo", tscn.Bool(key.vertexColors), tscn.False).Optional("vertex_color_is_srgb", tscn.Bool(key.vertexColors), tscn.False)
	o.Optional("albedo_color", tscn.Color(m.Color), white).Set("albedo_texture", x.texture(m.Texture))
	if m.Unlit {
		o.Set("shading_mode", tscn.Int(0))
	} else {
		x.addLighting(o, m)
	}
	first := firstMap(m)
	if first == nil {
		return o
	}
	if rows := first.UVTransform; bakedUVs(m) == plainUVs {
		o.Optional("uv1_scale", tscn.Vector3(geom.Wide([3]float32{rows[0][0], rows[1][1], 1})), one3)
		o.Optional("uv1_offset", tscn.Vector3(geom.Wide([3]float32{rows[0][2], rows[1][2]})), zero3)
	}
	if first.Texture.Sharp || key.sharp {
		o.Set("texture_filter", tscn.Int(2)) // nearest, with mipmaps
	}
	return o.Optional("texture_repeat", tscn.Bool(first.Texture.Wrap != [2]asset.Wrap{asset.Clamp, asset.Clamp}), tscn.True)
}

func (x *exporter) addLighting(o *tscn.Object, m *asset.Material) {
	const green, blue = 1, 2
	o.Optional("metallic", tscn.Real(float64(m.Metallic)), zero).Optional("roughness", tscn.Real(float64(m.Roughness)), one)
	if t := m.MetalMap.Texture; t != nil {
		o.Set("metallic_texture", x.texture(t)).Set("metallic_texture_channel", tscn.Int(blue))
		o.Set("roughness_texture", x.texture(t)).Set("roughness_texture_channel", tscn.Int(green))
	}
	if glow := geom.Wide(m.Emission); glow != (geom.Vec3{}) {
		energy := max(glow[0], glow[1], glow[2], 1)
		o.Set("emission_enabled", tscn.True).Set("emission", tscn.Color(geom.Linear(glow[0]/energy, glow[1]/energy, glow[2]/energy, 1)))
		o.Optional("emission_energy_multiplier", tscn.Real(energy), one)
		if t := m.EmissionMap.Texture; t != nil {
			o.Set("emission_operator", tscn.Int(1)).Set("emission_texture", x.texture(t)) // it multiplies
			o.Optional("emission_on_uv2", tscn.Bool(m.EmissionMap.UVSet == 1), tscn.False)
		}
	}
	if t := m.NormalMap.Texture; t != nil {
		o.Set("normal_enabled", tscn.True).Optional("normal_scale", tscn.Real(float64(cmp.Or(m.NormalScale, 1))), one).Set("normal_texture", x.texture(t))
	}
	if t := m.OcclusionMap.Texture; t != nil {
		o.Set("ao_enabled", tscn.True).Set("ao_texture", x.texture(t)).Optional("ao_on_uv2", tscn.Bool(m.OcclusionMap.UVSet == 1), tscn.False)
	}
}
