package export

import (
	"cmp"
	"slices"

	"github.com/qmuntal/gltf"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// takeRig returns nil for an entity whose submeshes will do.
func takeRig(w *world.World, slot scene.Slot, problems map[string]bool) *renderable.Rig {
	r := renderable.Of(w).Rig(slot)
	if r != nil {
		for _, lack := range r.Damage() {
			problems["the export lacks "+lack] = true
		}
	}
	return r
}

// rigWriter adds the nodes of one entity's rig.
type rigWriter struct {
	*encoder
	*renderable.Rig
	order    []int       // the model's nodes that are written
	moved    map[int]int // for each of those, the node that clips move
	inner    map[int]int // and the one that holds what hangs from it: the same, or a child with the designer's offset
	surfaces map[int][]surface
	skins    table[*asset.Skin]
}

// addRig returns the top nodes.
func (e *encoder) addRig(entity *entity) (roots []int) {
	w := rigWriter{encoder: e, Rig: entity.rig, moved: map[int]int{}, inner: map[int]int{}, surfaces: map[int][]surface{}}
	for _, s := range e.surfaces[entity.surfaces[0]:entity.surfaces[1]] {
		w.surfaces[s.submesh.Node] = append(w.surfaces[s.submesh.Node], s)
	}
	w.order = slices.Clone(w.Roots)
	for i := 0; i < len(w.order); i++ {
		node := w.order[i]
		w.moved[node] = len(e.entities) + e.parts
		if _, offset := w.Offsets[node]; offset {
			e.parts++
		}
		w.inner[node], w.order = len(e.entities)+e.parts, append(w.order, w.Model.Nodes[node].Children...)
		e.parts++
	}
	for _, node := range w.order {
		w.addNode(node)
	}
	w.addClips(entity.Name)
	for _, root := range w.Roots {
		roots = append(roots, w.moved[root])
	}
	return roots
}

func (w *rigWriter) addNode(i int) {
	node := &w.Model.Nodes[i]
	rest := node.Rest
	if rest.Rotation == (geom.Quat{}) {
		rest, _ = node.Matrix.Placement()
	}
	b := appendPlacement(w.partNodes, node.Name, &rest)
	if offset, ok := w.Offsets[i]; ok {
		posed, _ := offset.Placement() // it was made without shear
		b = appendPlacement(append(appendChildren(b, []int{w.inner[i]}), '}'), node.Name+" posed", &posed)
	}
	if part := w.surfaces[i]; part != nil {
		deform := deformation{skinned: w.binds(node.Skin, part), morphs: len(node.Weights)}
		b = appendIndex(b, `,"mesh":`, w.mesh(part, node, false, deform))
		if deform.skinned {
			b = appendIndex(b, `,"skin":`, w.skin(node.Skin))
		}
		if deform.morphs > 0 {
			var weights []float64
			for _, weight := range node.Weights {
				weights = append(weights, decimal(weight))
			}
			b = appendNumbers(append(b, `,"weights":`...), weights)
		}
	}
	var children []int
	for _, child := range node.Children {
		children = append(children, w.moved[child])
	}
	w.partNodes = append(appendNodeExtras(appendChildren(b, children), node), '}')
}

func appendPlacement(b []byte, name string, p *geom.Placement) []byte {
	turn := geom.UnitQuat(p.Rotation)
	b = appendNumbers(append(schema.AppendText(append(b, `,{"name":`...), name), `,"translation":`...), p.Position[:])
	return appendNumbers(append(appendNumbers(append(b, `,"rotation":`...), turn[:]), `,"scale":`...), p.Scale[:])
}

// binds reports whether glTF can have this skin on these surfaces: all must have weights, and each joint must be there, once.
func (w *rigWriter) binds(skin *asset.Skin, part []surface) bool {
	if skin == nil || skin.Err != nil || slices.ContainsFunc(part, func(s surface) bool { return cmp.Or(s.submesh.Bind, s.submesh.Mesh).Weights == nil }) {
		return false
	}
	absent := func(node int) bool { return w.inner[node] == 0 }
	return !slices.ContainsFunc(skin.Joints, absent) && len(slices.Compact(slices.Sorted(slices.Values(skin.Joints)))) == len(skin.Joints)
}

func (w *rigWriter) skin(from *asset.Skin) int {
	return w.skins.number(from, func() int {
		skin := &gltf.Skin{Name: from.Name, InverseBindMatrices: new(w.inverseBinds.number(from, func() int {
			var numbers []float32
			for _, m := range from.InverseBinds {
				for i, column := range [4]geom.Vec3{m.Axes[0], m.Axes[1], m.Axes[2], m.Origin} {
					numbers = append(numbers, float32(column[0]), float32(column[1]), float32(column[2]), float32(i/3))
				}
			}
			return w.writeNumbers(numbers, gltf.AccessorMat4)
		}))}
		for _, joint := range from.Joints {
			skin.Joints = append(skin.Joints, w.inner[joint])
		}
		return push(&w.doc.Skins, skin)
	})
}
