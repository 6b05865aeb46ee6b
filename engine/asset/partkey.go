package asset

import (
	"strings"
	"sync"
)

// nodeMark joins the two names in MESH@NODE. Modelling programs rename either and keep the other, so a part stores both.
const nodeMark = "@"

// partIndex is made on first use.
type partIndex struct {
	once   sync.Once
	byKey  map[string]*Shape
	byNode map[string]*Shape // nil for a name that nodes with different shapes have
	users  map[*Shape]string // the name of the first node
	first  map[shapeAt]int   // the first node
}

// shapeAt is a shape on the nodes of one name, or with "" on any.
type shapeAt struct {
	shape *Shape
	node  string
}

// nodeOf returns the node that a part names with its shape, or else the first that has the shape, or -1.
func (m *Model) nodeOf(shape *Shape, part string) int {
	_, name, _ := strings.Cut(part, nodeMark)
	for _, key := range [2]shapeAt{{shape, name}, {shape: shape}} {
		if i, ok := m.index().first[key]; ok {
			return i
		}
	}
	return -1
}

// SharedPart returns one name for all the parts that have the same submeshes: their shape's key, unless the node adds something.
func (m *Model) SharedPart(part string) string {
	shape, _ := m.Shape(part)
	if shape == nil || !strings.Contains(part, nodeMark) {
		return part
	}
	for _, i := range [2]int{m.nodeOf(shape, part), m.nodeOf(shape, shape.Key)} {
		if i >= 0 && (m.Nodes[i].Extras != "" || m.Nodes[i].Resting != nil) {
			return part
		}
	}
	return shape.Key
}

func (m *Model) index() *partIndex {
	x := &m.parts
	x.once.Do(func() {
		x.byKey = make(map[string]*Shape, len(m.Shapes))
		x.byNode = map[string]*Shape{}
		x.users = map[*Shape]string{}
		for i := range m.Shapes {
			x.byKey[m.Shapes[i].Key] = &m.Shapes[i]
		}
		for i := range m.Nodes {
			x.add(&m.Nodes[i])
		}
		x.first = map[shapeAt]int{}
		for i := len(m.Nodes) - 1; i >= 0; i-- {
			if node := &m.Nodes[i]; node.Shape != nil {
				x.first[shapeAt{node.Shape, node.Name}], x.first[shapeAt{shape: node.Shape}] = i, i
			}
		}
	})
	return x
}

func (x *partIndex) add(node *Node) {
	if node.Shape == nil {
		return
	}
	if x.users[node.Shape] == "" {
		x.users[node.Shape] = node.Name
	}
	other, taken := x.byNode[node.Name]
	if !taken {
		x.byNode[node.Name] = node.Shape
	} else if other != node.Shape {
		x.byNode[node.Name] = nil
	}
}

// Part returns what a scene stores to show a shape, so that it is found again after a re-export.
// It names the given node if that has the shape, and else the first that does.
func (m *Model) Part(shape *Shape, node string) string {
	x := m.index()
	if x.byNode[node] != shape && x.users[shape] != "" && !x.ambiguous(node) {
		node = x.users[shape]
	}
	part := shape.Key + nodeMark + node
	if found, _ := m.Shape(part); m.KeyedByNodes || x.byNode[node] != shape || found != shape {
		return shape.Key
	}
	return part
}

func (x *partIndex) ambiguous(node string) bool {
	shape, named := x.byNode[node]
	return named && shape == nil
}

// NodeShape returns the shape of the nodes of that name, or nil unless there is just one.
func (m *Model) NodeShape(node string) *Shape { return m.index().byNode[node] }

// Shape returns the one that a part names, or nil. A part is a shape's key, or MESH@NODE, which goes by the node.
// If that node is gone it goes by the mesh, which may be another's by now: then lostNode is the node's name.
func (m *Model) Shape(part string) (shape *Shape, lostNode string) {
	x := m.index()
	if x.byKey[part] != nil {
		return x.byKey[part], ""
	}
	for i := range len(part) { // either name may hold the mark
		node, cut := strings.CutPrefix(part[i:], nodeMark)
		switch {
		case !cut:
		case x.byNode[node] != nil:
			return x.byNode[node], ""
		case x.byKey[part[:i]] != nil:
			shape, lostNode = x.byKey[part[:i]], node
		}
	}
	return shape, lostNode
}

// MeshOnly reports whether a part is a shape's key alone, which is lost when the mesh is renamed.
func MeshOnly(part string) bool {
	return part != "" && !strings.HasPrefix(part, scenePart) && !strings.Contains(part, nodeMark)
}
