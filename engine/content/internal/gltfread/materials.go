package gltfread

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"plinth/engine/asset"
	"plinth/engine/content/internal/picture"
	"plinth/engine/geom"
)

// maxEmission is the most that a half float holds.
const maxEmission = 65504

type material struct {
	*asset.Material
	texCoords [2]whole // the n of the TEXCOORD_n that becomes each of a mesh's UV sets

	plain *asset.Material // as dequantized gives it; nil until then
	baked [2]uvTransform
}

// uvTransform is as in [asset.Map]. The zero one changes nothing.
type uvTransform = [2][3]float32

// readMaterials puts the specification's default material after the file's.
func (r *reader) readMaterials() error {
	for i := range r.doc.Textures {
		if err := r.checkTexture(&r.doc.Textures[i]); err != nil {
			return fmt.Errorf("texture %d: %w", i, err)
		}
	}
	for i, from := range append(r.doc.Materials, materialJSON{}) {
		m, err := r.readMaterial(i, &from)
		if err != nil {
			return fmt.Errorf("material %d: %w", i, err)
		}
		if m.Name == "" && len(r.doc.Materials) > 1 && i < len(r.doc.Materials) { // so that each is a slot of its own
			m.Name = "Material " + strconv.Itoa(i+1)
		}
		r.materials = append(r.materials, m)
	}
	return nil
}

func (r *reader) material(index *whole) (*material, error) {
	own := len(r.doc.Materials)
	if index == nil {
		return &r.materials[own], nil
	}
	return lookup(r.materials[:own], *index, "material")
}

func (r *reader) readMaterial(index int, from *materialJSON) (material, error) {
	m := material{Material: from.factors(), texCoords: [2]whole{0, 1}}
	slots := from.slots()
	var wanted []whole
	for i, to := range m.Maps() {
		*to = asset.NewMap(nil)
		if slots[i] == nil {
			continue
		}
		if _, err := lookup(r.doc.Textures, slots[i].Index, "texture"); err != nil {
			return material{}, err
		}
		texture, set := r.texture(slots[i].Index), slots[i].texCoord()
		if texture == nil && to == &m.Map {
			texture = picture.Placeholder()
		}
		switch {
		case texture == nil:
			continue
		case slices.Contains(wanted, set):
		case len(wanted) == len(m.texCoords):
			r.Warn("material %d uses more than two UV sets, so a map on set %d is left out; export it with two", index, set)
			continue
		default:
			wanted = append(wanted, set)
		}
		*to = asset.Map{Texture: texture, UVSet: int(set), UVTransform: slots[i].transform()}
	}
	m.assignUVSets(wanted)
	if from.Emissive != nil && m.EmissionMap.Texture == nil {
		m.Emission = [3]float32{} // the factor alone would light the whole surface
	}
	if glossy := from.Extensions.Glossy; glossy != nil {
		r.convertGlossy(m.Material, glossy)
	}
	r.carry(m.Material, from)
	return m, nil
}

// dequantized returns the material for UVs that are stored in integers, with the transform that each set must be given.
// That is no look of the material's own, but part of the numbers, so another material in its place needs it too.
func (m *material) dequantized() (*asset.Material, [2]uvTransform) {
	if m.plain != nil {
		return m.plain, m.baked
	}
	plain, identity := *m.Material, asset.NewMap(nil).UVTransform
	m.plain, m.baked = m.Material, [2]uvTransform{}
	for _, each := range plain.Maps() {
		if each.Texture == nil {
			continue
		}
		if known := m.baked[each.UVSet]; known != (uvTransform{}) && known != each.UVTransform || m.Carried != nil && slices.ContainsFunc(m.Carried.Extensions, hasMaps) {
			m.baked = [2]uvTransform{}
			return m.plain, m.baked
		}
		m.baked[each.UVSet], each.UVTransform = each.UVTransform, identity
	}
	m.plain = &plain
	return m.plain, m.baked
}

func hasMaps(e asset.Extension) bool { return len(e.Maps) > 0 }

// assignUVSets gives the later of a file's UV sets the places of those that no map wants.
func (m *material) assignUVSets(wanted []whole) {
	for _, set := range wanted {
		if !slices.Contains(m.texCoords[:], set) {
			free := 1
			if slices.Contains(wanted, m.texCoords[1]) {
				free = 0
			}
			m.texCoords[free] = set
		}
	}
	for _, to := range m.Maps() {
		if to.Texture != nil {
			to.UVSet = slices.Index(m.texCoords[:], whole(to.UVSet))
		}
	}
}

// slots are in the order of [asset.Material.Maps].
func (m *materialJSON) slots() [5]*slotJSON {
	if glossy := m.Extensions.Glossy; glossy != nil {
		return [5]*slotJSON{glossy.Texture, m.Normal, glossy.Specular, m.Emissive, m.Occlusion}
	}
	return [5]*slotJSON{m.PBR.Texture, m.Normal, m.PBR.Metal, m.Emissive, m.Occlusion}
}

// factors returns all of a material but its maps.
func (m *materialJSON) factors() *asset.Material {
	out := &asset.Material{
		Name:              m.Name,
		Metallic:          fraction(m.PBR.Metallic),
		Roughness:         fraction(m.PBR.Roughness),
		NormalScale:       orDefault(orDefault(m.Normal, slotJSON{}).Scale, 1),
		OcclusionStrength: fraction(orDefault(m.Occlusion, slotJSON{}).Strength),
		Alpha:             map[string]asset.Alpha{"MASK": asset.Mask, "BLEND": asset.Blend}[m.AlphaMode],
		Cutoff:            orDefault(m.AlphaCutoff, 0.5),
		DoubleSided:       m.DoubleSided,
		Unlit:             m.Extensions.Unlit != nil,
	}
	color := orDefault(m.PBR.Factor, [4]float64{1, 1, 1, 1})
	out.Color = geom.Linear(color[0], color[1], color[2], color[3])
	for i, level := range m.Emission {
		out.Emission[i] = float32(min(max(level*orDefault(m.Extensions.Emissive.Strength, 1), 0), maxEmission))
	}
	return out
}

// fraction reads a factor from 0 to 1 whose default is 1.
func fraction(given *float64) float32 { return float32(min(max(orDefault(given, 1), 0), 1)) }

func (s *slotJSON) texCoord() whole { return orDefault(s.Extensions.Transform.TexCoord, s.TexCoord) }

func (s *slotJSON) transform() [2][3]float32 {
	t := &s.Extensions.Transform
	scale := orDefault(t.Scale, [2]float32{1, 1})
	sin, cos := math.Sincos(float64(t.Rotation))
	return [2][3]float32{
		{float32(cos) * scale[0], float32(sin) * scale[1], t.Offset[0]},
		{float32(-sin) * scale[0], float32(cos) * scale[1], t.Offset[1]},
	}
}
