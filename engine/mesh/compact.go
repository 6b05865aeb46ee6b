package mesh

// Compactor is scratch space: for each vertex, one more than its new index. It is all zero between uses, and nil is ready for use.
type Compactor []uint32

// Compact returns a copy of a mesh without the vertices that no index uses, which other programs would count in its bounds.
// The cost is in proportion to the indices, since many meshes may share one long list of vertices.
func (c *Compactor) Compact(m *Mesh) *Mesh {
	if len(*c) < len(m.Positions) {
		*c = make(Compactor, len(m.Positions))
	}
	places, indices := *c, make([]uint32, len(m.Indices))
	var used []uint32
	for i, old := range m.Indices {
		if places[old] == 0 {
			used = append(used, old)
			places[old] = uint32(len(used))
		}
		indices[i] = places[old] - 1
	}
	for _, old := range used {
		places[old] = 0
	}
	var morphs []Morph
	for _, morph := range m.Morphs {
		morphs = append(morphs, Morph{Positions: pick(morph.Positions, used), Normals: pick(morph.Normals, used)})
	}
	return &Mesh{
		Mode: m.Mode, Indices: indices, Positions: pick(m.Positions, used), Normals: pick(m.Normals, used), Tangents: pick(m.Tangents, used),
		UVs: [2][][2]float32{pick(m.UVs[0], used), pick(m.UVs[1], used)}, Colors: pick(m.Colors, used),
		Joints: pick(m.Joints, used), Weights: pick(m.Weights, used), Morphs: morphs,
	}
}

func pick[T any](values []T, indices []uint32) []T {
	if values == nil {
		return nil
	}
	picked := make([]T, len(indices))
	for i, index := range indices {
		picked[i] = values[index]
	}
	return picked
}
