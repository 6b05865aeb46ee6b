package asset

import "testing"

// modelOf has a node and a shape for each pair of their names.
func modelOf(pairs ...[2]string) *Model {
	m := &Model{Shapes: make([]Shape, len(pairs)), Scenes: []Scene{{}}}
	for i, pair := range pairs {
		m.Shapes[i].Key = pair[1]
		m.Nodes = append(m.Nodes, Node{Name: pair[0], Shape: &m.Shapes[i]})
	}
	return m
}

func TestEachNodesPartFindsItsOwnShapeWhateverTheNames(t *testing.T) {
	m := modelOf([2]string{"Wheel", "a"}, [2]string{"Wheel", "b"}, [2]string{"x@y", "c@d"}, [2]string{"y", "e"}, [2]string{"z", "e@y"})
	for i, want := range []string{"a", "b", "c@d@x@y", "e", "e@y@z"} {
		node := m.Nodes[i]
		part := m.Part(node.Shape, node.Name)
		if shape, lost := m.Shape(part); part != want || shape != node.Shape || lost != "" {
			t.Errorf("node %d has the part %q, which finds %v", i, part, shape)
		}
	}
}

func TestAPartIsGoneOnceBothItsNamesAre(t *testing.T) {
	_, err := modelOf([2]string{"Gate", "Cube.002"}).Submeshes("Cube@Door")
	if err == nil {
		t.Error("it shows")
	}
}
