package export

import (
	"slices"
	"strconv"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"
)

// deformation is what a node does to its mesh. The zero deformation leaves it rigid.
type deformation struct {
	skinned bool
	morphs  int // which all its primitives must have
}

// addSkinAndMorphs gives a primitive its joints and its morph targets.
func (e *encoder) addSkinAndMorphs(p *gltf.Primitive, g *geometry, b deformation) {
	m := g.mesh
	if b.skinned {
		p.Attributes[gltf.JOINTS_0] = g.optional.number(gltf.JOINTS_0, func() int { return modeler.WriteJoints(&e.doc, normalizeJoints(m.Joints, m.Weights)) })
		p.Attributes[gltf.WEIGHTS_0] = g.optional.number(gltf.WEIGHTS_0, func() int { return modeler.WriteWeights(&e.doc, m.Weights) })
	}
	for i := range b.morphs {
		var positions, normals [][3]float32
		if i < len(m.Morphs) {
			positions, normals = m.Morphs[i].Positions, m.Morphs[i].Normals
		}
		if positions == nil {
			positions = make([][3]float32, len(m.Positions))
		}
		target := gltf.PrimitiveAttributes{gltf.POSITION: g.optional.number("positions "+strconv.Itoa(i), func() int { return modeler.WritePosition(&e.doc, positions) })}
		if _, shaded := p.Attributes[gltf.NORMAL]; shaded && normals != nil {
			target[gltf.NORMAL] = g.optional.number("normals "+strconv.Itoa(i), func() int { return modeler.WriteNormal(&e.doc, normals) })
		}
		p.Targets = append(p.Targets, target)
	}
}

// normalizeJoints changes the caller's own weights as glTF demands: a vertex names no joint twice, none without a weight, and at least one.
func normalizeJoints(joints, weights [][4]float32) [][4]uint16 {
	tidy := make([][4]uint16, len(joints))
	for vertex, from := range joints {
		var sums [4]float32
		to, n := &tidy[vertex], 0
		for i, weight := range weights[vertex] {
			if weight == 0 {
				continue
			}
			at := slices.Index(to[:n], uint16(from[i]))
			if at < 0 {
				at, to[n], n = n, uint16(from[i]), n+1
			}
			sums[at] += weight
		}
		if n == 0 {
			sums[0] = 1
		}
		weights[vertex] = sums
	}
	return tidy
}
