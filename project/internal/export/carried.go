package export

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/qmuntal/gltf"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

// raw is for JSON that may be absent.
func raw(text string) any {
	if text == "" {
		return nil
	}
	return json.RawMessage(text)
}

// carriedExtensions writes those of a material that Plinth does not draw.
func (e *encoder) carriedExtensions(c *asset.Carried) gltf.Extensions {
	all := gltf.Extensions{}
	for _, extension := range c.Extensions {
		members := map[string]any{}
		for name, text := range extension.Members {
			members[name] = raw(text)
		}
		for _, name := range slices.Sorted(maps.Keys(extension.Maps)) {
			if slot := e.slot(new(extension.Maps[name])); slot != nil {
				members[name] = slot
			}
		}
		e.use(extension.Name)
		all[extension.Name] = members
	}
	return all
}

// appendNodeExtras appends those that a model's node had in its file.
func appendNodeExtras(b []byte, node *asset.Node) []byte {
	if node == nil || node.Extras == "" {
		return b
	}
	return append(append(b, `,"extras":`...), node.Extras...)
}

// nodeOf returns the node of its model that one of an entity's submeshes comes from, or nil.
func (e *entity) nodeOf(s *asset.Submesh) *asset.Node {
	if e.model == nil || s.Node < 0 {
		return nil
	}
	return &e.model.Nodes[s.Node]
}

// addSockets adds the nodes of a placed model that show nothing, but mark a place or have extras.
func (e *encoder) addSockets(entity *entity) (nodes []int) {
	for _, socket := range entity.sockets {
		place, _ := socket.Matrix.Decompose(geom.Vec3{}) // shear means nothing without a mesh
		e.partNodes = append(appendNodeExtras(appendNode(e.partNodes, socket.Name, &place), socket.Node), '}')
		nodes = append(nodes, len(e.entities)+e.parts)
		e.parts++
	}
	return nodes
}
