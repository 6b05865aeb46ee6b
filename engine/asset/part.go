package asset

import (
	"fmt"
	"strings"

	"plinth/engine/geom"
)

const scenePart = "scene:"

// Submesh is one surface of a model, where it stands in the model's space.
type Submesh struct {
	Surface
	Matrix geom.Affine
	Name   string // of its node, or else of its shape
	Node   int    // into the model's Nodes, if the part is a scene
}

// Parts lists what can be shown in place of the whole model: its other scenes and its shapes.
func (m *Model) Parts() (parts []string) {
	for _, s := range m.Scenes[1:] {
		parts = append(parts, scenePart+s.Key)
	}
	for _, s := range m.Shapes {
		parts = append(parts, s.Key)
	}
	return parts
}

// Roots returns the top nodes of a part that is a scene. The empty part is the default scene.
func (m *Model) Roots(part string) ([]int, bool) {
	key, isScene := strings.CutPrefix(part, scenePart)
	for _, s := range m.Scenes {
		if part == "" || isScene && s.Key == key {
			return s.Roots, true
		}
	}
	return nil, false
}

// Submeshes flattens a part. It walks the model, so keep the result.
func (m *Model) Submeshes(part string) ([]Submesh, error) {
	if m == greyBox {
		part = ""
	}
	if roots, ok := m.Roots(part); ok {
		return m.flatten(roots), nil
	}
	if shape, _ := m.Shape(part); shape != nil {
		return shape.appendSubmeshes(nil, geom.Identity(), shape.Key, 0), nil
	}
	return nil, fmt.Errorf("it has no part %q", part)
}

// flatten does not recurse, since a file may chain millions of nodes.
func (m *Model) flatten(roots []int) (submeshes []Submesh) {
	type visit struct {
		nodes []int // siblings that are yet to come
		above geom.Affine
	}
	pending := []visit{{roots, geom.Identity()}}
	for len(pending) > 0 {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if len(v.nodes) == 0 {
			continue
		}
		node := &m.Nodes[v.nodes[0]]
		matrix := v.above.Mul(&node.Matrix)
		if node.Shape != nil {
			submeshes = node.Shape.appendSubmeshes(submeshes, matrix, node.Name, v.nodes[0])
		}
		if len(v.nodes) > 1 {
			pending = append(pending, visit{v.nodes[1:], v.above})
		}
		pending = append(pending, visit{node.Children, matrix})
	}
	return submeshes
}

func (s *Shape) appendSubmeshes(submeshes []Submesh, matrix geom.Affine, name string, node int) []Submesh {
	for _, surface := range s.Surfaces {
		submeshes = append(submeshes, Submesh{surface, matrix, name, node})
	}
	return submeshes
}
