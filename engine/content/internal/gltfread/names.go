package gltfread

import (
	"cmp"
	"strconv"
	"strings"

	"plinth/engine/asset"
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
		if strings.HasPrefix(key, "scene:") { // that prefix names a model's scenes
			keys[i] = "mesh:" + keys[i]
		}
	}
	numberRepeats(keys)
	return keys
}

// numberRepeats makes keys unique by adding #2, #3 and so on to later ones.
func numberRepeats(keys []string) {
	taken, last := make(map[string]bool, len(keys)), map[string]int{}
	for _, key := range keys {
		taken[key] = true
	}
	for i, key := range keys {
		if last[key]++; last[key] == 1 {
			continue
		}
		for taken[key+"#"+strconv.Itoa(last[key])] {
			last[key]++
		}
		keys[i] = key + "#" + strconv.Itoa(last[key])
	}
}
