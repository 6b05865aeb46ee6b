package gltfread

import (
	"fmt"

	"plinth/engine/asset"
	"plinth/engine/mesh"
)

var offsetData = attribute[[3]float32]{"a morph target", []string{"VEC3"}, func(v *[3]float32, _ int) bool {
	return zeroNonFinite(v[:])
}}

func (r *reader) readMorphs(m *mesh.Mesh, targets []map[string]whole) error {
	if len(targets) > maxMorphs {
		return fmt.Errorf("it has %d morph targets, and the limit is %d", len(targets), maxMorphs)
	}
	for i, target := range targets {
		var morph mesh.Morph
		for j, into := range [...]*[][3]float32{&morph.Positions, &morph.Normals} {
			index, given := target[[...]string{"POSITION", "NORMAL"}[j]]
			if !given || j == 1 && m.Normals == nil {
				continue
			}
			_, err := lookup(r.accessors, index, "accessor")
			if err == nil {
				*into, err = offsetData.read(r, &r.attributes.offsets, index, len(m.Positions))
			}
			if err != nil {
				return fmt.Errorf("target %d: %w", i, err)
			}
		}
		m.Morphs = append(m.Morphs, morph)
	}
	return nil
}

// restWeights returns one for each morph target of a node's shape; nil if it has none.
func (r *reader) restWeights(from *nodeJSON, shape *asset.Shape) []float32 {
	count := 0
	for _, s := range orDefault(shape, asset.Shape{}).Surfaces {
		count = max(count, len(s.Mesh.Morphs))
	}
	if count == 0 {
		return nil
	}
	weights := make([]float32, count)
	copy(weights, r.doc.Meshes[*from.Mesh].Weights)
	copy(weights, from.Weights)
	return weights
}
