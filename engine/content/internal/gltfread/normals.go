package gltfread

import (
	"plinth/engine/geom"
	"plinth/engine/mesh"
)

// up is the normal of a vertex that no face gives a direction.
var up = [3]float32{0, 1, 0}

// faceNormal is that of the triangle which starts at an index; zero if it has no area.
func faceNormal(m *mesh.Mesh, first int) [3]float32 {
	return geom.Narrow(mesh.FaceNormal(m.Corner(first), m.Corner(first+1), m.Corner(first+2)))
}

// shadeFlat gives triangles without normals those of their faces, splitting
// vertices where faces disagree. It does not write to m's attributes, which
// other meshes may share.
func shadeFlat(m *mesh.Mesh, b *budget) error {
	bytesEach := 12 + 12 + 4
	for _, uvs := range m.UVs {
		bytesEach += 8 * min(len(uvs), 1)
	}
	if err := b.spend(len(m.Indices), bytesEach+16*min(len(m.Colors), 1)+32*min(len(m.Joints), 1)+12*len(m.Morphs)); err != nil {
		return err
	}
	var sources []uint32
	latest := map[uint32]uint32{} // the newest copy of each vertex
	for first := 0; first < len(m.Indices); first += 3 {
		normal := faceNormal(m, first)
		if normal == [3]float32{} {
			normal = up
		}
		for i := first; i < first+3; i++ {
			source := m.Indices[i]
			vertex, ok := latest[source]
			if !ok || m.Normals[vertex] != normal {
				vertex = uint32(len(sources))
				latest[source] = vertex
				sources, m.Normals = append(sources, source), append(m.Normals, normal)
			}
			m.Indices[i] = vertex
		}
	}
	m.Positions, m.Colors = mesh.Gather(m.Positions, sources), mesh.Gather(m.Colors, sources)
	m.Joints, m.Weights = mesh.Gather(m.Joints, sources), mesh.Gather(m.Weights, sources)
	for i := range m.Morphs {
		m.Morphs[i].Positions = mesh.Gather(m.Morphs[i].Positions, sources)
	}
	m.UVs = [2][][2]float32{mesh.Gather(m.UVs[0], sources), mesh.Gather(m.UVs[1], sources)}
	return nil
}

// repairNormals gives each vertex whose normal was zero or NaN that of a face.
func repairNormals(m *mesh.Mesh) {
	for i, vertex := range m.Indices {
		if m.Normals[vertex] == [3]float32{} {
			m.Normals[vertex] = faceNormal(m, i-i%3)
		}
	}
}

// finishNormals fills in the normals that no face has repaired.
func (a *attributes) finishNormals() {
	for _, normals := range a.normals {
		for i := range normals {
			if normals[i] == [3]float32{} {
				normals[i] = up
			}
		}
	}
}
