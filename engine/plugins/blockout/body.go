package blockout

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/scene"
	"plinth/internal/brep"
)

// Body is the boundary of an entity that has a volume. It lies in the entity's [Metric] space.
type Body struct {
	*brep.Polyhedron
	Sides []Side // by the faces' tags
}

// Side is what one or more faces of a body show.
type Side struct {
	Name string
	Surface
	Frame *Mapping // that the surface works on; if nil, it is [Upright] on each face
}

// Base returns the mapping that its surface works on, on a face with that normal.
func (s *Side) Base(normal geom.Vec3) Mapping {
	if s.Frame != nil {
		return *s.Frame
	}
	return Upright(normal)
}

// Mapping returns how its images lie on such a face.
func (s *Side) Mapping(normal geom.Vec3) Mapping { return s.Over(s.Base(normal)) }

// Metric parts an entity's matrix into its scale, and the map into the world from its metric space, where that has been applied. There lengths are metres.
func Metric(m *geom.Affine) (scale geom.Vec3, place geom.Affine) {
	place = *m
	for i, axis := range m.Axes {
		scale[i] = geom.Snap(axis.Len(), 1e-9)
		if !(scale[i] > 0 && scale[i] < 1e9) {
			scale[i] = 1
		}
		place.Axes[i] = axis.Mul(1 / scale[i])
	}
	return scale, place
}

func scaling(by geom.Vec3) *geom.Affine {
	return &geom.Affine{Axes: [3]geom.Vec3{{by[0], 0, 0}, {0, by[1], 0}, {0, 0, by[2]}}}
}

func inverse(scale geom.Vec3) geom.Vec3 { return geom.Vec3{1 / scale[0], 1 / scale[1], 1 / scale[2]} }

// bodied is what an entity's body is made of.
type bodied interface {
	// body may be of use even with an error.
	body(e *scene.Entity, scale geom.Vec3) (Body, error)
	// extent holds it, in the entity's space.
	extent(e *scene.Entity) geom.Box
	material() *asset.Material
}

// sourceOf returns nil unless what an entity shows has a volume.
func sourceOf(e *scene.Entity) (source bodied, from scene.Component) {
	if e == nil {
		return nil, from
	}
	if model := scene.Get[component.Model](e); model != nil && model.Asset != "" {
		if p, ok := primitiveOf(model.Asset); ok {
			return p, scene.Component{Type: component.ModelType, Data: model}
		}
		return nil, from
	}
	for _, c := range e.Components {
		if source, ok := c.Data.(bodied); ok {
			return source, c
		}
	}
	return nil, from
}

// HasBody reports whether an entity is a Shape, a Solid, a Room, a Sweep, or a primitive other than a plane.
func HasBody(e *scene.Entity) bool {
	source, _ := sourceOf(e)
	return source != nil
}

// BodyOf returns that of an entity that has one, before anything is cut out of it.
func BodyOf(e *scene.Entity, scale geom.Vec3) (Body, error) {
	source, _ := sourceOf(e)
	return source.body(e, scale)
}

// side adds one, and returns its tag.
func (b *Body) side(s Side) int {
	b.Sides = append(b.Sides, s)
	return len(b.Sides) - 1
}

// Take returns another body, which m maps into this one's space, with tags among this one's sides. Its faces keep
// their materials, and else take that of the entity which it is of. Those without any show this body's grid.
func (b *Body) Take(other Body, of *scene.Entity, m *geom.Affine) *brep.Polyhedron {
	var shared asset.ID
	if own := scene.Get[component.Material](of); own != nil {
		shared = own.Shared
	}
	back, _ := m.Inverse() // a flat body has no face to show
	plain := map[bool]int{}
	taken := other.Retagged(func(tag int) int { return tag })
	for i := range taken.Faces {
		f := &taken.Faces[i]
		s := other.Sides[f.Tag]
		s.Name, s.Material = "", cmp.Or(s.Material, shared)
		if s.Material != "" {
			s.Frame = new(s.Base(other.Normal(f)).Through(&back))
			f.Tag = b.side(s)
			continue
		}
		if _, known := plain[s.Smooth]; !known {
			plain[s.Smooth] = b.side(Side{Surface: Surface{Smooth: s.Smooth}})
		}
		f.Tag = plain[s.Smooth]
	}
	return taken.Mapped(m)
}

// FaceAt returns the first face that a ray meets from outside, or nil.
func (b *Body) FaceAt(r geom.Ray) (face *brep.Face, distance float64) {
	distance = math.Inf(1)
	for i := range b.Faces {
		for _, t := range b.Triangles(&b.Faces[i]) {
			if x, hit := r.Triangle(b.Vertices[t[0]], b.Vertices[t[1]], b.Vertices[t[2]]); hit && x.Front && x.T < distance {
				face, distance = &b.Faces[i], x.T
			}
		}
	}
	return face, distance
}

// faceAt is [component.Faced.FaceAt].
func faceAt(e *scene.Entity, r geom.Ray) string {
	if !HasBody(e) {
		return ""
	}
	b, _ := BodyOf(e, geom.Vec3{1, 1, 1})
	if face, _ := b.FaceAt(r); face != nil {
		return b.Sides[face.Tag].Name
	}
	return ""
}

// bodyMesh is the key of a mesh that no other prototype shares.
type bodyMesh struct{ *mesh.Mesh }

// generate makes a submesh for each material.
func (b *Body) generate(g component.Builder, name string, own *asset.Material, scale geom.Vec3) {
	builders, shrink := map[asset.ID]*mesh.Builder{}, inverse(scale)
	hull := new(mesh.Mesh)
	for _, at := range b.Vertices {
		hull.Positions = append(hull.Positions, geom.Narrow(times(at, shrink)))
	}
	smooth := map[string]int{}
	for i := range b.Faces {
		f := &b.Faces[i]
		s := &b.Sides[f.Tag]
		if builders[s.Material] == nil {
			builders[s.Material] = new(mesh.Builder)
		}
		builder, mapping := builders[s.Material], s.Mapping(b.Normal(f))
		builder.Smooth = 0
		if s.Smooth {
			group := s.Name
			if s.Frame == nil { // a Solid names each face
				group = ""
			}
			smooth[group] = cmp.Or(smooth[group], len(smooth)+1)
			builder.Smooth = smooth[group]
		}
		for _, t := range b.Triangles(f) {
			var corners [3]mesh.Vertex
			for j, v := range t {
				corners[j] = mesh.Vertex{Position: times(b.Vertices[v], shrink), UV: mapping.At(b.Vertices[v])}
				hull.Indices = append(hull.Indices, uint32(v))
			}
			builder.Triangle(corners[0], corners[1], corners[2])
		}
	}
	for _, id := range slices.Sorted(maps.Keys(builders)) {
		m := builders[id].Mesh()
		m.Creased = true
		if len(builders) > 1 {
			m.Hull = hull
		}
		g.Mesh(bodyMesh{m}, func() *mesh.Mesh { return m })
		g.Add(component.GeneratedMesh{Submesh: asset.Submesh{Surface: asset.Surface{Mesh: m, Material: own}, Name: name}, Shared: id})
	}
}

// generateOwn is Generate for a component that needs nothing else of its entity.
func generateOwn(g component.Builder, source bodied, name string) {
	b, err := source.body(nil, g.Scale())
	b.generate(g, name, source.material(), g.Scale())
	if err != nil {
		g.Fail(err)
	}
}

// gridIn returns the material of faces that have none.
func gridIn(color geom.Color) *asset.Material {
	own := asset.Plain(color)
	own.Name, own.Map = "Grid", asset.NewMap(grid())
	if color[3] < 255 {
		own.Alpha = asset.Blend
	}
	return own
}
