package blockout

import (
	"math"
	"sync"

	"plinth/engine/asset"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/scene"
	"plinth/internal/brep"
)

// bodyOfFacets gives those of one face that have one mapping one side.
func bodyOfFacets(facets []facet, scale geom.Vec3, materials map[string]asset.ID) Body {
	type sideKey struct {
		face    string
		mapping Mapping
	}
	var builder brep.Builder
	b, tags := Body{}, map[sideKey]int{}
	for _, f := range facets {
		points := make([]geom.Vec3, len(f.corners))
		for i, v := range f.corners {
			points[i] = v.Position
		}
		m := mappingOf([3]geom.Vec3(points), [3]geom.Vec2{f.corners[0].UV, f.corners[1].UV, f.corners[2].UV}).Through(scaling(inverse(scale)))
		key := sideKey{face: f.face}
		for i, p := range m {
			key.mapping[i].Offset = geom.Snap(p.Offset, 1e-4)
			for axis, x := range p.Normal {
				key.mapping[i].Normal[axis] = geom.Snap(x, 1e-4)
			}
		}
		if _, known := tags[key]; !known {
			tags[key] = b.side(Side{f.face, Surface{Material: materials[f.face], Smooth: f.smooth}, &m})
		}
		builder.Add(tags[key], points)
	}
	b.Polyhedron = builder.Polyhedron().Mapped(scaling(scale))
	return b
}

func (s *Shape) body(_ *scene.Entity, scale geom.Vec3) (Body, error) {
	return bodyOfFacets(s.facets(scale), scale, s.Faces), nil
}

func (s *Shape) extent(*scene.Entity) geom.Box { return s.Bounds() }

func (s *Shape) material() *asset.Material { return gridIn(s.Color) }

// primitive is a built-in model that has a volume.
type primitive struct {
	name   string
	facets func() []facet
}

var primitives = func() map[asset.ID]*primitive {
	all := map[asset.ID]*primitive{}
	for _, name := range mesh.Primitives() {
		if name != "plane" {
			all[asset.Primitive(name)] = &primitive{name, sync.OnceValue(func() []facet { return facetsOf(mesh.Primitive(name)) })}
		}
	}
	return all
}()

func primitiveOf(id asset.ID) (*primitive, bool) {
	p, ok := primitives[id]
	return p, ok
}

func facetsOf(m *mesh.Mesh) (all []facet) {
	for first := 0; first < len(m.Indices); first += 3 {
		f, normal := facet{face: "side"}, mesh.FaceNormal(m.Corner(first), m.Corner(first+1), m.Corner(first+2))
		for _, v := range m.Indices[first : first+3] {
			f.corners = append(f.corners, mesh.Vertex{Position: geom.Wide(m.Positions[v]), UV: geom.Vec2{float64(m.UVs[0][v][0]), float64(m.UVs[0][v][1])}})
			f.smooth = f.smooth || geom.Wide(m.Normals[v]).Dot(normal) < 0.9999
		}
		for axis, x := range normal {
			if math.Abs(x) > 0.9999 {
				f.face = boxFaces[2*axis+int(math.Round(x+1))/2]
			}
		}
		all = append(all, f)
	}
	return all
}

func (p *primitive) body(_ *scene.Entity, scale geom.Vec3) (Body, error) {
	return bodyOfFacets(p.facets(), scale, nil), nil
}

func (p *primitive) extent(*scene.Entity) geom.Box { return mesh.Primitive(p.name).Bounds }

func (*primitive) material() *asset.Material { return asset.Plain(geom.RGB(0xffffff)) }
