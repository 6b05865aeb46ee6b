package objread

import (
	"cmp"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/internal/source"
)

// assemble makes a node of each object, with a child for each group if it has several. Groups outside any object are at the top.
// A shape's key is made of those names, and not of the file's name or order.
func (r *reader) assemble() *asset.Model {
	model := &asset.Model{Shapes: make([]asset.Shape, 0, len(r.groups)), KeyedByNodes: true} // so that they stay where the nodes point
	meshes := newMesher(&r.geometry)
	var keys []string
	var roots []int
	add := func(name string, node asset.Node) int {
		node.Name, node.Matrix = cmp.Or(strings.TrimSpace(name), asset.Stem(r.Model)), geom.Identity()
		model.Nodes = append(model.Nodes, node)
		return len(model.Nodes) - 1
	}
	for _, o := range r.objects {
		var nodes []int
		for _, g := range o.groups {
			name, key := cmp.Or(g.name, o.name), cmp.Or(o.name, g.name, "mesh")
			if len(o.groups) == 1 {
				name = cmp.Or(o.name, g.name)
			} else if o.name != "" && g.name != "" {
				key += "/" + g.name
			}
			var shape asset.Shape
			for _, s := range g.surfaces {
				shape.Surfaces = append(shape.Surfaces, asset.Surface{Mesh: meshes.mesh(s), Material: r.findMaterial(s.material)})
				s.corners, s.triangles = nil, nil
			}
			model.Shapes, keys = append(model.Shapes, shape), append(keys, key)
			nodes = append(nodes, add(name, asset.Node{Shape: &model.Shapes[len(model.Shapes)-1]}))
		}
		if o.name != "" && len(nodes) > 1 {
			nodes = []int{add(o.name, asset.Node{Children: nodes})}
		}
		roots = append(roots, nodes...)
	}
	source.ShapeKeys(keys)
	for i, key := range keys {
		model.Shapes[i].Key = key
	}
	model.Scenes = []asset.Scene{{Key: "scene", Roots: roots}}
	return model
}
