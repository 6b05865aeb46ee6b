package export

import (
	"cmp"
	"encoding/json"
	"math"
	"strconv"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/texturetransform"
	"github.com/qmuntal/gltf/ext/unlit"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

const emissiveStrength = "KHR_materials_emissive_strength"

type materialTables struct {
	paints    table[paint]
	materials table[materialKey]
	names     table[string] // how many have had each
}

// materialKey has numbers in place of textures, which makes the equal materials of a kit's submeshes one.
type materialKey struct {
	asset.Material
	textures [5]int // one more than the index
	carried  string
}

var alphaModes = map[asset.Alpha]gltf.AlphaMode{asset.Opaque: gltf.AlphaOpaque, asset.Mask: gltf.AlphaMask, asset.Blend: gltf.AlphaBlend}

func (e *encoder) material(p paint) int {
	return e.paints.number(p, func() int {
		m := e.batches[p.batch].Material
		m.Color, m.UVTransform = p.color, p.uvs
		if m.Unlit { // as it is drawn, and so in programs that lack the extension too
			m.Emission, m.EmissionMap = [3]float32{}, asset.Map{}
		}
		if p.sprite && m.Texture != nil {
			sampled := *m.Texture
			sampled.Sharp, sampled.Wrap = p.sharp, [2]asset.Wrap{asset.Clamp, asset.Clamp}
			if p.sharp {
				sampled.Minify = asset.MinifyNearest
			}
			m.Texture = &sampled
		}
		key := materialKey{Material: m}
		if c := m.Carried; c != nil {
			m.Alpha, m.Color[3] = c.Alpha, c.Opacity
			text, _ := json.Marshal(e.carriedExtensions(c)) // it was read as JSON
			key.Carried, key.carried = nil, c.Extras+string(text)
		}
		for i, used := range key.Maps() {
			if used.Texture != nil {
				key.textures[i], used.Texture = e.texture(used.Texture)+1, nil
			} else {
				*used = asset.Map{}
			}
		}
		return e.materials.number(key, func() int { return push(&e.doc.Materials, e.newMaterial(&m)) })
	})
}

// materialName is unique, since some importers make one material of all that share a name.
func (e *encoder) materialName(wanted string) string {
	name := wanted
	for e.names.number(name, func() int { return 0 }) > 0 {
		e.names[wanted]++
		name = wanted + " " + strconv.Itoa(e.names[wanted])
	}
	e.names[name]++
	return name
}

func (e *encoder) newMaterial(m *asset.Material) *gltf.Material {
	light := geom.RoundVec(m.Color.Light())
	out := &gltf.Material{
		Name: e.materialName(cmp.Or(m.Name, m.Color.String())), AlphaMode: alphaModes[m.Alpha], DoubleSided: m.DoubleSided, Extensions: gltf.Extensions{},
		PBRMetallicRoughness: &gltf.PBRMetallicRoughness{
			BaseColorFactor: &[4]float64{light[0], light[1], light[2], geom.Round(float64(m.Color[3]) / 255)}, BaseColorTexture: e.slot(&m.Map),
			MetallicFactor: new(decimal(m.Metallic)), RoughnessFactor: new(decimal(m.Roughness)), MetallicRoughnessTexture: e.slot(&m.MetalMap),
		},
		EmissiveTexture: e.slot(&m.EmissionMap),
	}
	if m.Carried != nil {
		out.Extras, out.Extensions = raw(m.Carried.Extras), e.carriedExtensions(m.Carried)
	}
	if s := e.slot(&m.NormalMap); s != nil {
		out.NormalTexture = &gltf.NormalTexture{Index: &s.Index, TexCoord: s.TexCoord, Extensions: s.Extensions, Scale: new(decimal(m.NormalScale))}
	}
	if s := e.slot(&m.OcclusionMap); s != nil {
		out.OcclusionTexture = &gltf.OcclusionTexture{Index: &s.Index, TexCoord: s.TexCoord, Extensions: s.Extensions, Strength: new(decimal(m.OcclusionStrength))}
	}
	if m.Alpha == asset.Mask {
		out.AlphaCutoff = new(decimal(max(m.Cutoff, 0)))
	}
	strength := max(m.Emission[0], m.Emission[1], m.Emission[2], 1)
	for i, level := range m.Emission {
		out.EmissiveFactor[i] = decimal(max(level, 0) / strength)
	}
	if strength > 1 {
		e.use(emissiveStrength)
		out.Extensions[emissiveStrength] = map[string]float64{"emissiveStrength": decimal(strength)}
	}
	if m.Unlit {
		e.use(unlit.ExtensionName)
		out.Extensions[unlit.ExtensionName] = struct{}{}
	}
	return out
}

// uvTransform stands in for the library's, which drops a scale of zero.
type uvTransform struct {
	Offset   [2]float64 `json:"offset"`
	Rotation float64    `json:"rotation,omitempty"`
	Scale    [2]float64 `json:"scale"`
}

// slot returns nil for a map without a texture.
func (e *encoder) slot(m *asset.Map) *gltf.TextureInfo {
	if m.Texture == nil {
		return nil
	}
	info := &gltf.TextureInfo{Index: e.texture(m.Texture), TexCoord: m.UVSet}
	if m.UVTransform != asset.NewMap(nil).UVTransform {
		e.use(texturetransform.ExtensionName)
		info.Extensions = gltf.Extensions{texturetransform.ExtensionName: splitUVs(m.UVTransform)}
	}
	return info
}

// splitUVs takes apart rows that scale, then turn, then move.
func splitUVs(rows [2][3]float32) uvTransform {
	u, v := geom.Wide(rows[0]), geom.Wide(rows[1])
	var angle float64
	if v[0] != 0 {
		angle = math.Atan2(-v[0], u[0])
	} else if u[1] != 0 {
		angle = math.Atan2(u[1], v[1])
	}
	sin, cos := math.Sincos(angle)
	return uvTransform{
		Offset: [2]float64{decimal(rows[0][2]), decimal(rows[1][2])}, Rotation: decimal(float32(angle)),
		Scale: [2]float64{decimal(float32(cos*u[0] - sin*v[0])), decimal(float32(sin*u[1] + cos*v[1]))},
	}
}

// decimal widens a number so that 0.8 is not written as 0.800000011920929.
func decimal(x float32) float64 {
	wide, _ := strconv.ParseFloat(strconv.FormatFloat(float64(x), 'g', -1, 32), 64) // it has just been printed
	return wide
}
