package blockout

import (
	"cmp"
	"math"

	"plinth/engine/asset"
	"plinth/engine/geom"
)

// Surface is what one face wears. Without it a face shows the grid, upright, from the entity's origin.
type Surface struct {
	Material asset.ID  `omit:"initial" asset:"material" help:"A shared material."`
	Offset   geom.Vec2 `omit:"initial" unit:"m" step:"0.005" help:"Where in its images the entity's origin lies: to the right, and down."`
	Scale    geom.Vec2 `omit:"initial" step:"0.005" help:"Stretches the images across and down. Below 0 they are mirrored, and 0 counts as 1."`
	Turn     float64   `omit:"initial" unit:"°" step:"0.5" help:"Clockwise."`
	Skew     float64   `omit:"initial" step:"0.005" help:"How far the images lean to the right for each metre down."`
	Smooth   bool      `omit:"initial" help:"It is shaded as one curve with the neighbours that are so too."`
}

// Initialize makes it a [schema.Initializer].
func (s *Surface) Initialize() { s.Scale = geom.Vec2{1, 1} }

// Mapping gives the two texture coordinates of a point, in metres.
type Mapping [2]geom.Plane

// At returns those of a point.
func (m *Mapping) At(p geom.Vec3) geom.Vec2 { return geom.Vec2{m[0].Side(p), m[1].Side(p)} }

// Upright lays an image on a face so that it stands on a wall, and has its top toward -Z on a floor.
func Upright(normal geom.Vec3) Mapping {
	right := geom.Unit(geom.Axis(1).Cross(normal))
	if math.Abs(normal[1]) > 1-1e-9 {
		right = geom.Axis(0)
	}
	return Mapping{{Normal: right}, {Normal: right.Cross(normal)}}
}

// Through returns the mapping for the space that from maps out of.
func (m Mapping) Through(from *geom.Affine) Mapping {
	back := from.Transposed()
	for i, p := range m {
		m[i] = geom.Plane{Normal: back.Vector(p.Normal), Offset: p.Side(from.Origin)}
	}
	return m
}

// mappingOf returns the one that gives a triangle's corners those coordinates.
func mappingOf(points [3]geom.Vec3, uvs [3]geom.Vec2) (m Mapping) {
	a, b := points[1].Sub(points[0]), points[2].Sub(points[0])
	normal := a.Cross(b)
	for i := range m {
		if normal.LenSqr() > 0 {
			m[i].Normal = b.Cross(normal).Mul(uvs[1][i] - uvs[0][i]).Add(normal.Cross(a).Mul(uvs[2][i] - uvs[0][i])).Mul(1 / normal.LenSqr())
		}
		m[i].Offset = uvs[0][i] - m[i].Normal.Dot(points[0])
	}
	return m
}

// Stretch is its Scale, with 1 for 0.
func (s *Surface) Stretch() geom.Vec2 { return geom.Vec2{cmp.Or(s.Scale[0], 1), cmp.Or(s.Scale[1], 1)} }

// Over returns a mapping as the surface turns, leans, stretches and shifts it.
func (s *Surface) Over(base Mapping) (m Mapping) {
	sin, cos := geom.SinCos(s.Turn)
	for i, row := range [2]geom.Vec2{{cos + s.Skew*sin, sin - s.Skew*cos}, {-sin, cos}} {
		row = row.Mul(1 / s.Stretch()[i])
		m[i] = geom.Plane{Normal: base[0].Normal.Mul(row[0]).Add(base[1].Normal.Mul(row[1])), Offset: base[0].Offset*row[0] + base[1].Offset*row[1] + s.Offset[i]}
	}
	return m
}

// Aligned returns the surface with the values that make a base mapping, of square metres, give what wanted does on the face through a point.
// If that has no area there, it gets the plain values.
func (s Surface) Aligned(base, wanted Mapping, point geom.Vec3) Surface {
	s = Surface{Material: s.Material, Smooth: s.Smooth, Scale: geom.Vec2{1, 1}}
	slope := func(i int) geom.Vec2 {
		return geom.Vec2{wanted[i].Normal.Dot(base[0].Normal), wanted[i].Normal.Dot(base[1].Normal)}
	}
	down := slope(1).Mul(1 / slope(1).Len())
	across := slope(0).Dot(geom.Vec2{down[1], -down[0]})
	if !(math.Abs(across) > 1e-6 && slope(1).Len() > 1e-6) {
		return s
	}
	fine := func(x float64) float64 { return geom.Round(geom.Snap(x, 1e-6)) }
	s.Scale, s.Turn, s.Skew = geom.Vec2{fine(1 / across), fine(1 / slope(1).Len())}, fine(geom.Atan2(-down[0], down[1])), fine(-slope(0).Dot(down)/across)
	offset := wanted.At(point).Sub(new(s.Over(base)).At(point))
	s.Offset = geom.Vec2{fine(offset[0]), fine(offset[1])}
	return s
}

// Surfaced is a component whose faces each have a [Surface], by name.
type Surfaced interface {
	// Dress is called on the transaction's own copy.
	Dress(face string, s Surface)
}

// dress keeps only what is not plain.
func dress(all *map[string]Surface, face string, s Surface) {
	delete(*all, face)
	s.Scale = s.Stretch()
	if s == (Surface{Scale: geom.Vec2{1, 1}}) {
		return
	}
	if *all == nil {
		*all = map[string]Surface{}
	}
	(*all)[face] = s
}

func paint(all *map[string]Surface, face string, material asset.ID) {
	s := (*all)[face]
	s.Material = material
	dress(all, face, s)
}
