package gltfread

import (
	"cmp"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/internal/source"
)

var lightNames = map[string]string{"sun": "Sun", "point": "Point light", "spot": "Spot light"}

// named returns "" for a name that would show as nothing.
func named(name string) string {
	if strings.TrimSpace(name) == "" {
		return ""
	}
	return name
}

func (r *reader) nodeName(from *nodeJSON, node *asset.Node) string {
	switch {
	case named(from.Name) != "":
		return from.Name
	case node.Shape != nil && named(r.doc.Meshes[*from.Mesh].Name) != "":
		return r.doc.Meshes[*from.Mesh].Name
	case node.Light != nil:
		return lightNames[node.Light.Kind]
	case node.Camera != nil:
		return "Camera"
	}
	return "Node"
}

// shapeKeys names each mesh in a way that depends as little as it can on the
// order of the file. Meshes that share a name all become "mesh/node".
func (r *reader) shapeKeys() []string {
	users := make([]string, len(r.doc.Meshes))
	for i := range r.doc.Nodes {
		if node := &r.doc.Nodes[i]; node.Mesh != nil && users[*node.Mesh] == "" {
			users[*node.Mesh] = named(node.Name)
		}
	}
	keys, uses := make([]string, len(users)), map[string]int{}
	for i, from := range r.doc.Meshes {
		keys[i] = cmp.Or(named(from.Name), users[i], "mesh")
		uses[keys[i]]++
	}
	for i, key := range keys {
		if uses[key] > 1 && users[i] != "" && users[i] != key {
			keys[i] += "/" + users[i]
		}
	}
	source.ShapeKeys(keys)
	return keys
}
