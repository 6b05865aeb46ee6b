package asset

import (
	"fmt"
	"strings"

	"plinth/engine/geom"
	"plinth/engine/mesh"
)

const builtin = "builtin:"

// Primitive returns the ID of one of [mesh.Primitives].
func Primitive(name string) ID { return ID(builtin + name) }

// Builtin reports whether the ID is of the kind that [Primitive] returns.
func (id ID) Builtin() bool { return strings.HasPrefix(string(id), builtin) }

func primitive(id ID) (*Model, error) {
	name, ok := strings.CutPrefix(string(id), builtin)
	shape := mesh.Primitive(name)
	if !ok || shape == nil {
		return nil, fmt.Errorf("there is no primitive %s", id)
	}
	m := &Model{
		Shapes: []Shape{{Key: name, Surfaces: []Surface{{shape, Plain(geom.RGB(0xffffff))}}}},
		Scenes: []Scene{{Roots: []int{0}}},
	}
	m.Nodes = []Node{{Name: strings.ToUpper(name[:1]) + name[1:], Matrix: geom.Identity(), Shape: &m.Shapes[0]}}
	return m, nil
}
