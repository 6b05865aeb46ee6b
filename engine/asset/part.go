package asset

import (
	"fmt"
	"slices"
	"strings"

	"plinth/engine/geom"
	"plinth/engine/mesh"
)

const scenePart = "scene:"

// Submesh is one surface of a model, where it stands in the model's space.
type Submesh struct {
	Surface
	Matrix geom.Affine
	Name   string // of its node, or else of its shape
	Node   int    // into the model's Nodes; -1 for a shape that none has
	// Bind is the mesh that joints deform, where Mesh is that at rest; otherwise nil.
	Bind *mesh.Mesh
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
		i := m.nodeOf(shape, part)
		node := Node{Name: shape.Key, Shape: shape}
		if i >= 0 {
			node.Resting = m.Nodes[i].Resting
		}
		return node.appendSubmeshes(nil, geom.Identity(), i), nil
	}
	return nil, fmt.Errorf("it has no part %q", part)
}

func (m *Model) flatten(roots []int) (submeshes []Submesh) {
	m.walk(roots, func(node int, matrix geom.Affine) { submeshes = m.Nodes[node].appendSubmeshes(submeshes, matrix, node) })
	return submeshes
}

// Socket is a node that shows nothing, with its matrix into the model's space.
type Socket struct {
	*Node
	Matrix geom.Affine
}

// Sockets lists the nodes of a part that have no shape, and either extras or no children.
func (m *Model) Sockets(part string) (sockets []Socket) {
	roots, _ := m.Roots(part) // a shape has none
	m.walk(roots, func(i int, matrix geom.Affine) {
		if node := &m.Nodes[i]; node.Shape == nil && (len(node.Children) == 0 || node.Extras != "") {
			sockets = append(sockets, Socket{node, matrix})
		}
	})
	return sockets
}

// walk does not recurse, since a file may chain millions of nodes.
func (m *Model) walk(roots []int, each func(node int, matrix geom.Affine)) {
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
		each(v.nodes[0], matrix)
		if len(v.nodes) > 1 {
			pending = append(pending, visit{v.nodes[1:], v.above})
		}
		pending = append(pending, visit{node.Children, matrix})
	}
}

func (n *Node) appendSubmeshes(submeshes []Submesh, matrix geom.Affine, index int) []Submesh {
	for i := 0; n.Shape != nil && i < len(n.Shape.Surfaces); i++ {
		s := Submesh{Surface: n.Shape.Surfaces[i], Matrix: matrix, Name: n.Name, Node: index}
		if n.Resting != nil {
			s.Mesh, s.Bind = n.Resting.Surfaces[i].Mesh, s.Mesh
		}
		submeshes = append(submeshes, s)
	}
	return submeshes
}

// LongestSide returns that of the box round the default scene, or 0 if it shows nothing.
func (m *Model) LongestSide() float64 {
	box := geom.EmptyBox()
	for _, s := range m.flatten(m.Scenes[0].Roots) {
		box.Join(s.Mesh.Bounds.Mapped(&s.Matrix))
	}
	if box.Empty() {
		return 0
	}
	return slices.Max(new(box.Size())[:])
}

// BuildTrees gives each large mesh its [mesh.Tree], so that no click has to wait for one. Call it once the model is as it stays.
func (m *Model) BuildTrees() {
	shapes := slices.Clone(m.Shapes)
	for i := range m.Nodes {
		if resting := m.Nodes[i].Resting; resting != nil {
			shapes = append(shapes, *resting)
		}
	}
	for _, shape := range shapes {
		for _, s := range shape.Surfaces {
			if s.Mesh.Tree == nil && len(s.Mesh.Indices) >= mesh.ManyFaces*s.Mesh.Mode.Corners() {
				s.Mesh.Tree = mesh.NewTree(s.Mesh)
			}
		}
	}
}
