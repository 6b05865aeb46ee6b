package export

import (
	"cmp"
	"math"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/mesh"
)

// compactor is scratch space: for each vertex, one more than its new index. It is all zero between uses.
type compactor []uint32

// compact returns a copy of a mesh without the vertices that no index uses, which other programs would count in its bounds.
// The cost is in proportion to the indices, since many meshes may share one long list of vertices.
func (c *compactor) compact(m *mesh.Mesh) *mesh.Mesh {
	if len(*c) < len(m.Positions) {
		*c = make(compactor, len(m.Positions))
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
	var morphs []mesh.Morph
	for _, morph := range m.Morphs {
		morphs = append(morphs, mesh.Morph{Positions: pick(morph.Positions, used), Normals: pick(morph.Normals, used)})
	}
	return &mesh.Mesh{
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

// bake maps the vertices of the caller's own mesh. A direction that the map flattens stays as it was.
func bake(m *mesh.Mesh, by *geom.Affine) {
	side, a := float32(1), by.Axes
	if by.Det() < 0 {
		side = -1
	}
	cofactors := geom.Affine{Axes: [3]geom.Vec3{a[1].Cross(a[2]), a[2].Cross(a[0]), a[0].Cross(a[1])}}
	for i, p := range m.Positions {
		for axis, x := range by.Vector(geom.Wide(p)) {
			m.Positions[i][axis] = float32(min(max(x, -math.MaxFloat32), math.MaxFloat32))
		}
	}
	for i, n := range m.Normals {
		m.Normals[i] = cmp.Or(geom.Narrow(geom.Unit(cofactors.Vector(geom.Wide(n)).Mul(float64(side)))), n)
	}
	for i, t := range m.Tangents {
		old := [3]float32(t[:3])
		along := cmp.Or(geom.Narrow(geom.Unit(by.Vector(geom.Wide(old)))), old)
		m.Tangents[i] = [4]float32{along[0], along[1], along[2], t[3] * side}
	}
	if side < 0 && m.Mode == mesh.Triangles {
		for corners := range slices.Chunk(m.Indices, 3) {
			slices.Reverse(corners)
		}
	}
}

// hasNormals is false also for points and lines of which some have none.
func hasNormals(m *mesh.Mesh) bool {
	return m.Normals != nil && !slices.Contains(m.Normals, [3]float32{})
}

// clamped brings the caller's own colours into the range that glTF allows.
func clamped(colors [][4]float32) [][4]float32 {
	for i, c := range colors {
		for channel, x := range c {
			colors[i][channel] = min(max(x, 0), 1)
		}
	}
	return colors
}
