package gltfread

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"plinth/engine/asset"
	"plinth/engine/mesh"
)

// meshKey is everything that a primitive's geometry is made from.
type meshKey struct {
	mode, indices                    whole
	position, normal, tangent, color whole
	joints, weights                  whole
	uvs                              [2]whole
	targets                          string
	baked                            [2]uvTransform
}

func (r *reader) readShapes(model *asset.Model) error {
	model.Shapes = make([]asset.Shape, len(r.doc.Meshes))
	for i, from := range r.doc.Meshes {
		shape := &model.Shapes[i]
		shape.Extras = r.extras(from.Extras)
		for j := range from.Primitives {
			surface, err := r.readSurface(&from.Primitives[j])
			switch {
			case err != nil:
				return fmt.Errorf("mesh %d, primitive %d: %w", i, j, err)
			case surface.Mesh == nil:
				r.Warn("mesh %d, primitive %d has nothing to draw and is left out", i, j)
			default:
				shape.Surfaces = append(shape.Surfaces, surface)
			}
		}
	}
	r.attributes.finishNormals()
	return nil
}

// readSurface leaves the mesh nil if the primitive draws nothing.
func (r *reader) readSurface(p *primitiveJSON) (asset.Surface, error) {
	for _, name := range slices.Sorted(maps.Keys(p.Attributes)) {
		if _, err := lookup(r.accessors, p.Attributes[name], "accessor"); err != nil {
			return asset.Surface{}, fmt.Errorf("%.50s: %w", name, err)
		}
	}
	material, err := r.material(p.Material)
	if err != nil {
		return asset.Surface{}, err
	}
	named := func(name string) whole {
		if index, ok := p.Attributes[name]; ok {
			return index
		}
		return absent
	}
	key := meshKey{
		mode: orDefault(p.Mode, triangles), indices: orDefault(p.Indices, absent),
		position: named("POSITION"), normal: named("NORMAL"), tangent: named("TANGENT"), color: named("COLOR_0"),
		joints: named("JOINTS_0"), weights: named("WEIGHTS_0"),
	}
	for i, set := range material.texCoords {
		key.uvs[i] = named("TEXCOORD_" + strconv.Itoa(int(set)))
	}
	drawn := material.Material
	if uvs := key.uvs[drawn.UVSet]; uvs != absent && r.accessors[uvs].component != float && slices.Contains(r.doc.ExtensionsUsed, "KHR_mesh_quantization") {
		drawn, key.baked = material.dequantized()
	}
	if len(p.Targets) > 0 {
		key.targets = fmt.Sprint(p.Targets)
	}
	if key.normal == absent {
		key.tangent = absent // as the specification asks
	}
	m, ok := r.meshes[key]
	if !ok && key.position != absent {
		if m, err = r.readMesh(key, p); err != nil {
			return asset.Surface{}, err
		}
		r.meshes[key] = m
	}
	return asset.Surface{Mesh: m, Material: drawn}, nil
}

func (r *reader) readMesh(key meshKey, p *primitiveJSON) (*mesh.Mesh, error) {
	m, err := r.readVertices(key)
	if err == nil {
		err = r.readMorphs(m, p.Targets)
	}
	if err != nil {
		return nil, err
	}
	indices, err := r.readIndices(key.indices, len(m.Positions))
	if err != nil {
		return nil, err
	}
	if m.Mode, m.Indices, err = separate(key.mode, indices, &r.budget); err != nil || len(m.Indices) == 0 {
		return nil, err
	}
	m.Measure()
	if err := r.budget.spend(len(m.JointBounds), boxBytes); err != nil { // one vertex may name joint 65,535
		return nil, err
	}
	switch {
	case m.Mode != mesh.Triangles:
	case m.Normals == nil:
		err = shadeFlat(m, &r.budget)
	default:
		repairNormals(m)
	}
	return m, err
}

func (r *reader) readVertices(key meshKey) (m *mesh.Mesh, err error) {
	m = &mesh.Mesh{}
	cache, count := &r.attributes, r.accessors[key.position].count
	if m.Positions, err = positionData.read(r, &cache.positions, key.position, count); err != nil {
		return nil, err
	}
	if m.Normals, err = normalData.read(r, &cache.normals, key.normal, count); err != nil {
		return nil, err
	}
	if m.Tangents, err = tangentData.read(r, &cache.tangents, key.tangent, count); err != nil {
		return nil, err
	}
	if m.Colors, err = colorData.read(r, &cache.colors, key.color, count); err != nil {
		return nil, err
	}
	for set, index := range key.uvs {
		if m.UVs[set], err = uvData.read(r, &cache.uvs, index, count); err != nil {
			return nil, err
		}
		if t := key.baked[set]; t != (uvTransform{}) && m.UVs[set] != nil {
			if err := r.budget.spend(count, 8); err != nil {
				return nil, err
			}
			m.UVs[set] = slices.Clone(m.UVs[set])
			for i, uv := range m.UVs[set] {
				m.UVs[set][i] = [2]float32{t[0][0]*uv[0] + t[0][1]*uv[1] + t[0][2], t[1][0]*uv[0] + t[1][1]*uv[1] + t[1][2]}
				zeroNonFinite(m.UVs[set][i][:])
			}
		}
	}
	return m, r.readSkin(m, key)
}
