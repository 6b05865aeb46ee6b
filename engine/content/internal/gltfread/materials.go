package gltfread

import (
	"fmt"
	"math"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

type material struct {
	*asset.Material
	texCoord int // the n of the TEXCOORD_n that the texture uses
}

// readMaterials puts the specification's default material after the file's.
func (r *reader) readMaterials() error {
	for i := range r.doc.Textures {
		if err := r.checkTexture(&r.doc.Textures[i]); err != nil {
			return fmt.Errorf("texture %d: %w", i, err)
		}
	}
	for i, from := range append(r.doc.Materials, materialJSON{}) {
		m, err := r.readMaterial(&from)
		if err != nil {
			return fmt.Errorf("material %d: %w", i, err)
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

func (r *reader) readMaterial(from *materialJSON) (material, error) {
	factor, slot := from.PBR.Factor, from.PBR.Texture
	if glossy := from.Extensions.Glossy; glossy != nil {
		factor, slot = glossy.Factor, glossy.Texture
	}
	for _, s := range []*slotJSON{slot, from.PBR.Metallic, from.Normal, from.Occlusion, from.Emissive} {
		if s != nil {
			if _, err := lookup(r.doc.Textures, s.Index, "texture"); err != nil {
				return material{}, err
			}
		}
	}
	color := orDefault(factor, [4]float64{1, 1, 1, 1})
	m := material{Material: &asset.Material{
		Color:       geom.Linear(color[0], color[1], color[2], color[3]),
		Map:         asset.NewMap(nil),
		Cutoff:      orDefault(from.AlphaCutoff, 0.5),
		DoubleSided: from.DoubleSided,
		Unlit:       from.Extensions.Unlit != nil,
	}}
	switch from.AlphaMode {
	case "MASK":
		m.Alpha = asset.Mask
	case "BLEND":
		m.Alpha = asset.Blend
	}
	if slot != nil {
		t := &slot.Extensions.Transform
		scale := orDefault(t.Scale, [2]float32{1, 1})
		sin, cos := math.Sincos(float64(t.Rotation))
		m.UVTransform = [2][3]float32{
			{float32(cos) * scale[0], float32(sin) * scale[1], t.Offset[0]},
			{float32(-sin) * scale[0], float32(cos) * scale[1], t.Offset[1]},
		}
		m.texCoord = int(orDefault(t.TexCoord, slot.TexCoord))
		m.UVSet = min(m.texCoord, 1)
		m.Texture = r.texture(slot.Index)
	}
	return m, nil
}
