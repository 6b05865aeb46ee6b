package godot

import (
	"cmp"
	"fmt"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/internal/godot/tscn"
)

// surface is one render object.
type surface struct {
	*asset.Submesh
	paint      materialKey
	shadowless bool
}

// maxSurfaces is the most that a mesh can have in Godot.
const maxSurfaces = 256

// lampLayer is the render layer of a mesh that holds a light, and so casts no shadow in such lights.
const lampLayer = 1 << 1

func (l *level) addMeshes(e *entity) {
	drawn := renderable.Of(l.worldOf(e))
	if err := drawn.Problem(e.slot); err != nil {
		l.lacks("a mesh", err)
	}
	var all []surface
	for sub, object := range drawn.Submeshes(e.slot) {
		batch, sprite := &drawn.Batches()[object.Batch], object.Sprite()
		if batch.Shader != "" {
			l.note("The shader %s is left out; what wears it has its plain material.", l.Assets.Path(batch.Shader))
		}
		if sprite == nil || !sprite.EditorOnly {
			all = append(all, surface{sub, materialKey{drawn.Material(object), drawn.SharedMaterial(object), batch.VertexColors, sprite != nil && sprite.Sharp}, object.Shadowless})
		}
	}
	if rig := drawn.Rig(e.slot); rig != nil {
		l.addRig(e, rig, all)
		return
	}
	parts := byNode(all)
	for _, part := range parts {
		name := "Mesh"
		if len(parts) > 1 {
			name = cmp.Or(part[0].Name, name)
		}
		l.showMesh(e, l.addPlaced(e, "MeshInstance3D", name, part[0].Matrix), part, false, 0)
	}
	if shown := scene.Get[component.Model](e.Entity); shown != nil && len(all) > 0 && !shown.Asset.Builtin() {
		if model, _ := l.Assets.Model(shown.Asset); model != nil { // its geometry may come from another component
			for _, socket := range model.Sockets(shown.Part) {
				l.addPlaced(e, "Marker3D", socket.Name, socket.Matrix)
			}
		}
	}
}

// byNode splits surfaces into those that come from one node of a model.
func byNode(all []surface) (parts [][]surface) {
	for len(all) > 0 {
		n := 1
		for n < min(len(all), maxSurfaces) && all[n].Name == all[0].Name && all[n].Matrix == all[0].Matrix {
			n++
		}
		parts, all = append(parts, all[:n]), all[n:]
	}
	return parts
}

func (l *level) showMesh(e *entity, n *tscn.Node, part []surface, skinned bool, morphs int) {
	const none, bothSides = 0, 2
	shadow := bothSides
	if part[0].shadowless {
		shadow = none
	}
	if scene.Get[component.Light](e.Entity) != nil {
		n.Optional("layers", tscn.Int(lampLayer), tscn.Int(1))
	}
	n.Set("cast_shadow", tscn.Int(shadow)).Set("mesh", l.mesh(e, part, skinned, morphs))
	for i, s := range part {
		n.Set(fmt.Sprint("surface_material_override/", i), l.material(s.paint))
	}
}

// modelName returns that of the resources which are made of an entity's model, or "" if its mesh is generated or carved.
func (x *exporter) modelName(e *entity, m *mesh.Mesh) string {
	shown := scene.Get[component.Model](e.Entity)
	if shown == nil || shown.Asset == "" || scene.Has[component.Generator](e.Entity) {
		return ""
	} else if primitive, ok := strings.CutPrefix(string(shown.Asset), "builtin:"); ok && m != mesh.Primitive(primitive) {
		return ""
	}
	return x.stem(shown.Asset)
}

// pinnedMesh keeps the meshes whose addresses are in its key.
type pinnedMesh struct {
	tscn.Value
	sources []*mesh.Mesh
}

func (x *exporter) mesh(e *entity, part []surface, skinned bool, morphs int) tscn.Value {
	key, sources := fmt.Append(nil, skinned, morphs), make([]*mesh.Mesh, len(part))
	for i, s := range part {
		sources[i] = s.Mesh
		if skinned || morphs > 0 {
			sources[i] = cmp.Or(s.Bind, s.Mesh)
		}
		key = fmt.Appendf(key, "%p", sources[i])
		if uvs := bakedUVs(&s.paint.Material); uvs != plainUVs {
			key = fmt.Append(key, uvs)
		}
	}
	return cached(x.meshes, string(key), func() pinnedMesh {
		o := tscn.New("ArrayMesh")
		var surfaces []tscn.Value
		for i, s := range part {
			surfaces = append(surfaces, arraySurface(x.compactor.Compact(sources[i].Expanded()), bakedUVs(&s.paint.Material), skinned, morphs))
		}
		if morphs > 0 {
			var names []string
			for i := range morphs {
				names = append(names, morphName(i))
			}
			o.Set("_blend_shape_names", tscn.Strings(names...)).Set("blend_shape_mode", tscn.Int(0)) // each is a whole shape
		}
		name := x.modelName(e, sources[0])
		if shown := scene.Get[component.Model](e.Entity); name != "" && !shown.Asset.Builtin() {
			name += "/" + fileName(cmp.Or(part[0].Name, "Mesh"))
		}
		return pinnedMesh{x.store("meshes", name, o.Set("_surfaces", tscn.Array(surfaces...))), sources}
	}).Value
}

func morphName(i int) string { return fmt.Sprint("morph_", i) }
