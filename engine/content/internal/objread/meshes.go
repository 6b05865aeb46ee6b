package objread

import (
	"cmp"
	"math"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/mesh"
)

type smoothPoint struct{ position, smoothing int32 }

// mesher turns surfaces into meshes.
type mesher struct {
	*geometry
	smooth  map[smoothPoint]geom.Vec3 // sums over all surfaces, so that a change of material leaves no seam
	scratch []geom.Vec3
}

func newMesher(g *geometry) *mesher {
	m := &mesher{geometry: g, smooth: map[smoothPoint]geom.Vec3{}}
	for _, o := range g.objects { // in order, for the same sums each time
		for _, group := range o.groups {
			for _, s := range group.surfaces {
				m.addToSmooth(s)
			}
		}
	}
	g.linearColors()
	return m
}

// linearColors takes vertex colours for sRGB, from 0 to 1 or to 255.
func (g *geometry) linearColors() {
	scale := float32(255)
	if slices.ContainsFunc(g.colors, func(c [4]float32) bool { return max(c[0], c[1], c[2]) >= 2 }) {
		scale = 1
	}
	level := func(x float32) uint8 { return uint8(min(max(x*scale+0.5, 0), 255)) }
	for i, c := range g.colors {
		g.colors[i] = white
		if c[3] != 0 {
			light := geom.Narrow(geom.Color{level(c[0]), level(c[1]), level(c[2])}.Light())
			copy(g.colors[i][:], light[:])
		}
	}
}

var white = [4]float32{1, 1, 1, 1}

// given is the file's normal for a corner, or zero.
func (g *geometry) given(c corner) (normal [3]float32) {
	if c[ofNormal] > 0 {
		return g.normals[c[ofNormal]-1]
	}
	return normal
}

// flat returns a polygon's normal, or false if all its corners have their own.
func (m *mesher) flat(corners []corner) (geom.Vec3, bool) {
	if !slices.ContainsFunc(corners, func(c corner) bool { return m.given(c) == [3]float32{} }) {
		return geom.Vec3{}, false
	}
	m.scratch = m.points(m.scratch[:0], corners)
	return polygonNormal(m.scratch), true
}

// addToSmooth weighs each polygon by its angle at a vertex, so that the way a surface is cut up does not show.
func (m *mesher) addToSmooth(s *surface) {
	rest := s.corners
	for _, p := range s.polygons {
		corners := rest[:p.count]
		rest = rest[p.count:]
		if p.smoothing == 0 {
			continue
		}
		normal, needed := m.flat(corners)
		for i, n := 0, len(corners); needed && i < n; i++ {
			u, v := m.scratch[(i+1)%n].Sub(m.scratch[i]), m.scratch[(i+n-1)%n].Sub(m.scratch[i])
			at := smoothPoint{corners[i][ofPosition], p.smoothing}
			m.smooth[at] = m.smooth[at].Add(normal.Mul(math.Atan2(u.Cross(v).Len(), u.Dot(v))))
		}
	}
}

// vertex is what makes two corners one vertex of a mesh.
type vertex struct {
	position, uv int32
	normal       [3]float32
}

func (m *mesher) mesh(s *surface) *mesh.Mesh {
	vertices := make([]vertex, len(s.corners))
	for i, c := range s.corners {
		vertices[i] = vertex{position: c[ofPosition], uv: c[ofUV]}
	}
	first := int32(0)
	for _, p := range s.polygons {
		flat, _ := m.flat(s.corners[first : first+p.count])
		for i := first; i < first+p.count; i++ {
			vertices[i].normal = m.normal(s.corners[i], p.smoothing, flat)
		}
		first += p.count
	}
	out := &mesh.Mesh{Mode: s.mode}
	vertices, out.Indices = weld(vertices)
	if s.mode == mesh.Triangles {
		ofCorner := out.Indices
		out.Indices = make([]uint32, len(s.triangles))
		for i, corner := range s.triangles {
			out.Indices[i] = ofCorner[corner]
		}
		out.Normals = column(vertices, func(v vertex) [3]float32 { return v.normal })
	}
	out.Positions = column(vertices, func(v vertex) [3]float32 { return m.positions[v.position-1] })
	if slices.ContainsFunc(vertices, func(v vertex) bool { return v.uv > 0 }) {
		out.UVs[0] = column(vertices, func(v vertex) [2]float32 { return elementOr(m.uvs, v.uv, [2]float32{0, 1}) })
	}
	if slices.ContainsFunc(vertices, func(v vertex) bool { return elementOr(m.colors, v.position, white) != white }) {
		out.Colors = column(vertices, func(v vertex) [4]float32 { return elementOr(m.colors, v.position, white) })
	}
	out.Measure()
	return out
}

func (m *mesher) normal(c corner, smoothing int32, flat geom.Vec3) [3]float32 {
	if normal := m.given(c); normal != [3]float32{} {
		return normal
	}
	if smoothing != 0 {
		if sum := m.smooth[smoothPoint{c[ofPosition], smoothing}]; sum.Len() > 1e-6 { // a face and its back cancel out
			return geom.Narrow(geom.Unit(sum))
		}
	}
	return geom.Narrow(cmp.Or(flat, geom.Axis(1)))
}

// weld returns the different vertices, in place, and which of them each corner has.
func weld(corners []vertex) (vertices []vertex, indices []uint32) {
	vertices, indices = corners[:0], make([]uint32, len(corners))
	known := make(map[vertex]uint32, len(corners)/4)
	for i, v := range corners {
		index, ok := known[v]
		if !ok {
			index, known[v], vertices = uint32(len(vertices)), uint32(len(vertices)), append(vertices, v)
		}
		indices[i] = index
	}
	return vertices, indices
}

func column[T any](vertices []vertex, of func(vertex) T) []T {
	values := make([]T, len(vertices))
	for i, v := range vertices {
		values[i] = of(v)
	}
	return values
}

// elementOr counts from 1.
func elementOr[T any](list []T, number int32, otherwise T) T {
	if number < 1 || int(number) > len(list) {
		return otherwise
	}
	return list[number-1]
}
