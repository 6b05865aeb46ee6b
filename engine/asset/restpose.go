package asset

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/mesh"
)

// maxRestingVertices bounds what many nodes can make of one skinned mesh.
const maxRestingVertices = 30_000_000

// BakeRestPose sets the Resting shape of each skinned node. A reader calls it last, and again after it changes the model.
func (m *Model) BakeRestPose() error {
	if len(m.Skins) == 0 {
		return nil
	}
	placed, vertices := m.nodeMatrices(), 0
	for i := range m.Nodes {
		node := &m.Nodes[i]
		node.Resting = nil
		into, solid := placed[i].Inverse()
		if node.Skin == nil || node.Skin.Err != nil || node.Shape == nil || !solid {
			continue
		}
		joints, moves := make([]geom.Affine, len(node.Skin.Joints)), false
		for j, joint := range node.Skin.Joints {
			bound := placed[joint].Mul(&node.Skin.InverseBinds[j])
			joints[j] = into.Mul(&bound)
			moves = moves || !staysPut(&joints[j], node.Shape)
		}
		vertices += len(joints)
		for _, s := range node.Shape.Surfaces {
			vertices += len(s.Mesh.Positions)
		}
		if vertices > maxRestingVertices {
			return errors.New("its skinned nodes have more than the limit of 30,000,000 vertices in all; split the model")
		}
		if !moves {
			continue
		}
		node.Resting = &Shape{Key: node.Shape.Key}
		for _, s := range node.Shape.Surfaces {
			node.Resting.Surfaces = append(node.Resting.Surfaces, Surface{skinned(s.Mesh, joints), s.Material})
		}
	}
	return nil
}

// nodeMatrices returns each node's matrix into the model's space.
func (m *Model) nodeMatrices() []geom.Affine {
	placed, isChild := make([]geom.Affine, len(m.Nodes)), make([]bool, len(m.Nodes))
	for i := range m.Nodes {
		for _, child := range m.Nodes[i].Children {
			isChild[child] = true
		}
	}
	var pending []int
	for i := range m.Nodes {
		if !isChild[i] {
			placed[i], pending = m.Nodes[i].Matrix, append(pending, i)
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, child := range m.Nodes[pending[0]].Children {
			placed[child], pending = placed[pending[0]].Mul(&m.Nodes[child].Matrix), append(pending, child)
		}
	}
	return placed
}

// staysPut reports whether a matrix moves no part of a shape by more than rounding does.
func staysPut(by *geom.Affine, shape *Shape) bool {
	box := geom.EmptyBox()
	for _, s := range shape.Surfaces {
		box.Join(s.Mesh.Bounds)
	}
	for i := 0; i < 8 && !box.Empty(); i++ {
		if corner := box.Corner(i); !(by.Point(corner).Sub(corner).Len() <= 2e-6*box.Size().Len()) {
			return false
		}
	}
	return true
}

// skinned returns a rigid mesh in the pose that the joints give.
func skinned(from *mesh.Mesh, joints []geom.Affine) *mesh.Mesh {
	if from.Weights == nil {
		return from
	}
	m := &mesh.Mesh{
		Mode: from.Mode, Indices: from.Indices, UVs: from.UVs, Colors: from.Colors,
		Positions: slices.Clone(from.Positions), Normals: slices.Clone(from.Normals), Tangents: slices.Clone(from.Tangents),
	}
	for v, weights := range from.Weights {
		var blend geom.Affine
		for i, weight := range weights {
			if joint := int(from.Joints[v][i]); weight != 0 && joint < len(joints) {
				for axis := range blend.Axes {
					blend.Axes[axis] = blend.Axes[axis].Add(joints[joint].Axes[axis].Mul(float64(weight)))
				}
				blend.Origin = blend.Origin.Add(joints[joint].Origin.Mul(float64(weight)))
			}
		}
		at := blend.Point(geom.Wide(m.Positions[v]))
		if weights == [4]float32{} || !(at.Len() <= math.MaxFloat32) {
			continue
		}
		m.Positions[v] = geom.Narrow(at)
		turn := func(d [3]float32) [3]float32 { return cmp.Or(geom.Narrow(geom.Unit(blend.Vector(geom.Wide(d)))), d) }
		if m.Normals != nil {
			m.Normals[v] = turn(m.Normals[v])
		}
		if m.Tangents != nil {
			along := turn([3]float32(m.Tangents[v][:3]))
			copy(m.Tangents[v][:], along[:])
		}
	}
	m.Measure()
	return m
}
