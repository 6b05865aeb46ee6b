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
		morphs = append(morphs, Morph{Positions: Gather(morph.Positions, used), Normals: Gather(morph.Normals, used)})
	}
	return &Mesh{
		Mode: m.Mode, Indices: indices, Positions: Gather(m.Positions, used), Normals: Gather(m.Normals, used), Tangents: Gather(m.Tangents, used),
		UVs: [2][][2]float32{Gather(m.UVs[0], used), Gather(m.UVs[1], used)}, Colors: Gather(m.Colors, used),
		Joints: Gather(m.Joints, used), Weights: Gather(m.Weights, used), Morphs: morphs,
	}
}

// Gather returns the values of an attribute at some vertices; nil for an attribute that is nil.
func Gather[T any](values []T, indices []uint32) []T {
	if values == nil {
		return nil
	}
	picked := make([]T, len(indices))
	for i, index := range indices {
		picked[i] = values[index]
	}
	return picked
}
