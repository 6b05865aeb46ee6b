package export

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
)

type meshTables struct {
	meshes     map[string]int // by the numbers of their primitives
	primitives []*gltf.Primitive
	numbers    table[primitiveKey]
	geometries map[geometryKey]*geometry
	compactor  mesh.Compactor
}

// geometryKey is a mesh, and the shear that goes into its vertices; zero if there is none.
type geometryKey struct {
	mesh  *mesh.Mesh
	shear [3]geom.Vec3
}

type primitiveKey struct {
	geometry *geometry
	material int
	colored  bool
	deformation
}

// geometry is vertices that are in the buffer once, in however many materials they are drawn.
type geometry struct {
	mesh       *mesh.Mesh
	indices    int
	attributes gltf.PrimitiveAttributes // those that every primitive has
	optional   table[string]
}

var modes = map[mesh.Mode]gltf.PrimitiveMode{mesh.Triangles: gltf.PrimitiveTriangles, mesh.Lines: gltf.PrimitiveLines, mesh.Points: gltf.PrimitivePoints}

// mesh returns the mesh of a part. Where it is sheared, the vertices take all of its matrix but the origin.
func (e *encoder) mesh(part []surface, node *asset.Node, sheared bool, deform deformation) int {
	key := make([]byte, 0, 64)
	for _, s := range part {
		key = binary.LittleEndian.AppendUint32(key, uint32(e.primitive(s, sheared, deform)))
	}
	extras := ""
	if node != nil && node.Shape != nil {
		extras = node.Shape.Extras
	}
	key = append(key, extras...)
	index, ok := e.meshes[string(key)]
	if !ok {
		m := &gltf.Mesh{Name: part[0].submesh.Name, Extras: raw(extras)}
		for _, s := range part {
			m.Primitives = append(m.Primitives, e.primitives[e.primitive(s, sheared, deform)])
		}
		index = push(&e.doc.Meshes, m)
		e.meshes[string(key)] = index
	}
	return index
}

func (e *encoder) primitive(s surface, sheared bool, deform deformation) int {
	batch := &e.batches[s.batch]
	from := geometryKey{mesh: batch.Mesh}
	if deform.skinned {
		from.mesh = cmp.Or(s.submesh.Bind, from.mesh)
	}
	if sheared {
		from.shear = s.submesh.Matrix.Axes
	}
	key := primitiveKey{e.geometry(from), e.material(s.paint), batch.VertexColors, deform}
	return e.numbers.number(key, func() int {
		p := &gltf.Primitive{
			Attributes: e.attributes(key.geometry, batch), Indices: &key.geometry.indices, Material: new(key.material), Mode: modes[batch.Mesh.Mode],
		}
		e.addSkinAndMorphs(p, key.geometry, deform)
		return push(&e.primitives, p)
	})
}

func (e *encoder) geometry(key geometryKey) *geometry {
	if g := e.geometries[key]; g != nil {
		return g
	}
	m := e.compactor.Compact(key.mesh)
	if key.shear != ([3]geom.Vec3{}) {
		bake(m, &geom.Affine{Axes: key.shear})
	}
	g := &geometry{mesh: m, indices: e.writeIndices(m), attributes: gltf.PrimitiveAttributes{gltf.POSITION: modeler.WritePosition(&e.doc, m.Positions)}}
	if hasNormals(m) {
		g.attributes[gltf.NORMAL] = modeler.WriteNormal(&e.doc, m.Normals)
		if m.Tangents != nil && m.Mode == mesh.Triangles {
			g.attributes[gltf.TANGENT] = modeler.WriteTangent(&e.doc, m.Tangents)
		}
	}
	m.Normals, m.Tangents, m.Indices = nil, nil, nil // the buffer has them now
	e.geometries[key] = g
	return g
}

func (e *encoder) writeIndices(m *mesh.Mesh) int {
	if len(m.Positions) > math.MaxUint16 { // that index itself would restart the primitive
		return modeler.WriteIndices(&e.doc, m.Indices)
	}
	short := make([]uint16, len(m.Indices))
	for i, index := range m.Indices {
		short[i] = uint16(index)
	}
	return modeler.WriteIndices(&e.doc, short)
}

// attributes adds what depends on the material. A set of UVs that it wants and the mesh lacks is all zero, as it is drawn.
func (e *encoder) attributes(g *geometry, batch *renderable.Batch) gltf.PrimitiveAttributes {
	all, m := maps.Clone(g.attributes), g.mesh
	sets := 0
	for set, uvs := range m.UVs {
		if uvs != nil {
			sets = set + 1
		}
	}
	for _, used := range batch.Material.Maps() {
		if used.Texture != nil {
			sets = max(sets, used.UVSet+1)
		}
	}
	if carried := batch.Material.Carried; carried != nil {
		for _, extension := range carried.Extensions {
			for _, used := range extension.Maps {
				sets = max(sets, used.UVSet+1)
			}
		}
	}
	for set, name := range []string{gltf.TEXCOORD_0, gltf.TEXCOORD_1}[:sets] {
		all[name] = g.optional.number(name, func() int {
			if m.UVs[set] == nil {
				return modeler.WriteTextureCoord(&e.doc, make([][2]float32, len(m.Positions)))
			}
			return modeler.WriteTextureCoord(&e.doc, m.UVs[set])
		})
	}
	if batch.VertexColors {
		all[gltf.COLOR_0] = g.optional.number(gltf.COLOR_0, func() int { return modeler.WriteColor(&e.doc, clamped(m.Colors)) })
	}
	return all
}
