package asset

import (
	"fmt"
	"strings"

	"plinth/engine/geom"
)

const scenePart = "scene:"

// Piece is one surface of a model, where it stands in the model's space.
type Piece struct {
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

// Pieces flattens a part. It walks the model, so keep the result.
func (m *Model) Pieces(part string) ([]Piece, error) {
	if m == greyBox {
		part = ""
	}
	if roots, ok := m.Roots(part); ok {
		return m.appendNodes(nil, roots, geom.Identity()), nil
	}
	for i := range m.Shapes {
		if m.Shapes[i].Key == part {
			return m.Shapes[i].appendPieces(nil, geom.Identity(), part, 0), nil
		}
	}
	return nil, fmt.Errorf("it has no part %q", part)
}

func (m *Model) appendNodes(pieces []Piece, nodes []int, above geom.Affine) []Piece {
	for _, i := range nodes {
		node := &m.Nodes[i]
		matrix := above.Mul(&node.Matrix)
		if node.Shape != nil {
			pieces = node.Shape.appendPieces(pieces, matrix, node.Name, i)
		}
		pieces = m.appendNodes(pieces, node.Children, matrix)
	}
	return pieces
}

func (s *Shape) appendPieces(pieces []Piece, matrix geom.Affine, name string, node int) []Piece {
	for _, surface := range s.Surfaces {
		pieces = append(pieces, Piece{surface, matrix, name, node})
	}
	return pieces
}
