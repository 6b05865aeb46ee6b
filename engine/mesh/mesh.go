// Package mesh holds indexed geometry, builds it from triangles and quads, and
// makes the primitive shapes. It touches no files and no GPU.
package mesh

import "plinth/engine/geom"

// Mode says what a mesh's indices list.
type Mode uint8

// The modes. Strips, fans and loops are turned into these on import.
const (
	Triangles Mode = iota // counter-clockwise from the front
	Lines
	Points
)

// Corners is the number of indices in one triangle, line or point.
func (m Mode) Corners() int { return 3 - int(m) }

// Mesh is indexed geometry. It does not change once it is in use. Each
// attribute is either nil or as long as Positions.
type Mesh struct {
	Mode      Mode
	Indices   []uint32
	Positions [][3]float32
	Normals   [][3]float32    // unit; never nil for triangles
	Tangents  [][4]float32    // as in glTF: w is the sign of the bitangent
	UVs       [2][][2]float32 // as in glTF: 0, 0 is the top left of an image
	Colors    [][4]float32    // linear
	Joints    [][4]float32    // whole numbers, into the joints of a skin; nil if Weights is
	Weights   [][4]float32    // of those joints; they add up to 1, or are all 0
	Morphs    []Morph
	Bounds    geom.Box // of the vertices that an index uses
	// JointBounds has the bounds of those that each joint moves, up to the last joint that moves any.
	JointBounds []geom.Box
	Tree        *Tree      // made ahead, for a loaded mesh of ManyFaces; or nil
	Unweighted  geom.Box   // the bounds of those that none moves, if it has Weights
	Creased     bool       // solid mode draws its hard edges
	Hull        *Mesh      // the closed surface that it is only a part of; or nil
	Expansion   *Expansion // or nil
}

// Expansion says that a mesh only covers the same surface as one that is too large to keep, which alone has UVs.
type Expansion struct {
	Triangles int
	Make      func() *Mesh
}

// Expanded returns the mesh to draw. It may be slow, and the result should not be kept.
func (m *Mesh) Expanded() *Mesh {
	if m.Expansion == nil {
		return m
	}
	return m.Expansion.Make()
}

// DrawnTriangles counts those of the expanded mesh.
func (m *Mesh) DrawnTriangles() int {
	if m.Expansion == nil {
		return m.TriangleCount()
	}
	return m.Expansion.Triangles
}

// Morph is what a morph target adds to each vertex, at a weight of 1.
type Morph struct {
	Positions, Normals [][3]float32 // either may be nil
	Bounds             geom.Box     // of Positions, and of zero
}

// TriangleCount is 0 for lines and points.
func (m *Mesh) TriangleCount() int {
	if m.Mode != Triangles {
		return 0
	}
	return len(m.Indices) / 3
}

// Corner returns the position that the i-th index names.
func (m *Mesh) Corner(i int) geom.Vec3 { return geom.Wide(m.Positions[m.Indices[i]]) }

// Measure sets all the bounds.
func (m *Mesh) Measure() {
	m.Bounds = geom.EmptyBox()
	for i := range m.Indices {
		m.Bounds.Add(m.Corner(i))
	}
	for i := range m.Morphs {
		morph := &m.Morphs[i]
		morph.Bounds = geom.Box{}
		for _, offset := range morph.Positions {
			morph.Bounds.Add(geom.Wide(offset))
		}
	}
	if m.Weights != nil {
		m.measureJoints()
	}
}

func (m *Mesh) measureJoints() {
	m.JointBounds, m.Unweighted = nil, geom.EmptyBox()
	for i, vertex := range m.Indices {
		if m.Weights[vertex] == [4]float32{} {
			m.Unweighted.Add(m.Corner(i))
		}
		for j, weight := range m.Weights[vertex] {
			if joint := int(m.Joints[vertex][j]); weight > 0 {
				for len(m.JointBounds) <= joint {
					m.JointBounds = append(m.JointBounds, geom.EmptyBox())
				}
				m.JointBounds[joint].Add(m.Corner(i))
			}
		}
	}
}
