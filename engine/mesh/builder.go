package mesh

import (
	"math"

	"plinth/engine/geom"
)

// Vertex is one corner of a face given to a [Builder].
type Vertex struct {
	Position geom.Vec3
	UV       geom.Vec2 // 0, 0 is the top left of an image
	Normal   geom.Vec3 // of any length; zero has the Builder generate it
}

// Builder collects faces and makes a mesh of them. The zero Builder is ready
// to use and shades flat.
type Builder struct {
	// Smooth is the smoothing group of the faces added from now on. Faces of
	// one group share a normal wherever they share a position; 0 is flat.
	Smooth int

	faces []face
	grids []grid
}

type face struct {
	corners [3]Vertex
	group   int
}

// Triangle adds a face whose corners run counter-clockwise from its front. A
// face without area is kept, and has no effect on its neighbours.
func (b *Builder) Triangle(p, q, r Vertex) {
	b.faces = append(b.faces, face{[3]Vertex{p, q, r}, b.Smooth})
}

// Quad adds two triangles, cut along the diagonal that lies inside the quad.
func (b *Builder) Quad(p, q, r, s Vertex) {
	if FaceNormal(p.Position, q.Position, r.Position).Dot(FaceNormal(p.Position, r.Position, s.Position)) < 0 {
		p, q, r, s = q, r, s, p
	}
	b.Triangle(p, q, r)
	b.Triangle(p, r, s)
}

// FaceNormal returns the unit normal of a counter-clockwise triangle, or zero
// if it has no area.
func FaceNormal(a, b, c geom.Vec3) geom.Vec3 { return geom.Unit(b.Sub(a).Cross(c.Sub(a))) }

// Mesh returns the faces so far, with normals and tangents. Corners that agree
// in position, normal and UV become one vertex, unless the texture is mirrored
// between them.
func (b *Builder) Mesh() *Mesh {
	type weld struct {
		position, normal [3]float32
		uv               [2]float32
		sign             float32
	}
	m := &Mesh{Normals: [][3]float32{}}
	smooth, welded := b.smoothNormals(), map[weld]uint32{}
	var tangents []geom.Vec3
	for _, f := range b.faces {
		flat := f.normal()
		tangent, sign := f.tangent()
		for i, v := range f.corners {
			position := geom.Narrow(v.Position)
			normal := firstDirection(v.Normal, smooth[smoothPoint{position, f.group}], flat)
			key := weld{position, geom.Narrow(geom.RoundVec(normal)), [2]float32{float32(v.UV[0]), float32(v.UV[1])}, sign}
			index, known := welded[key]
			if !known {
				index = uint32(len(m.Positions))
				welded[key] = index
				m.Positions = append(m.Positions, key.position)
				m.Normals = append(m.Normals, key.normal)
				m.UVs[0] = append(m.UVs[0], key.uv)
				m.Tangents = append(m.Tangents, [4]float32{3: sign})
				tangents = append(tangents, geom.Vec3{})
			}
			tangents[index] = tangents[index].Add(tangent.Mul(f.weight(i)))
			m.Indices = append(m.Indices, index)
		}
	}
	for i, sum := range tangents {
		tangent := geom.Narrow(across(geom.Wide(m.Normals[i]), sum))
		copy(m.Tangents[i][:3], tangent[:])
	}
	for _, g := range b.grids {
		g.addTo(m)
	}
	m.Measure()
	return m
}

type smoothPoint struct {
	position [3]float32
	group    int
}

// smoothNormals returns sums that are not yet of unit length.
func (b *Builder) smoothNormals() map[smoothPoint]geom.Vec3 {
	sums := map[smoothPoint]geom.Vec3{}
	for _, f := range b.faces {
		if f.group == 0 {
			continue
		}
		normal := f.normal()
		for i, v := range f.corners {
			at := smoothPoint{geom.Narrow(v.Position), f.group}
			sums[at] = sums[at].Add(normal.Mul(f.weight(i)))
		}
	}
	return sums
}

func (f *face) normal() geom.Vec3 {
	return FaceNormal(f.corners[0].Position, f.corners[1].Position, f.corners[2].Position)
}

// weight is the angle at a corner, so that a sum over the faces round a vertex
// does not depend on how they were cut into triangles.
func (f *face) weight(corner int) float64 {
	at := f.corners[corner].Position
	u := geom.Unit(f.corners[(corner+1)%3].Position.Sub(at))
	v := geom.Unit(f.corners[(corner+2)%3].Position.Sub(at))
	if sin := u.Cross(v).Len(); sin > 0 {
		return math.Atan2(sin, u.Dot(v))
	}
	return 0
}

// tangent returns the direction in which u grows, or zero, and the sign that
// turns normal x tangent toward the top of the image.
func (f *face) tangent() (geom.Vec3, float32) {
	a, b, c := &f.corners[0], &f.corners[1], &f.corners[2]
	ab, ac := b.UV.Sub(a.UV), c.UV.Sub(a.UV)
	det := ab[0]*ac[1] - ac[0]*ab[1]
	tangent := geom.Unit(b.Position.Sub(a.Position).Mul(ac[1]).Sub(c.Position.Sub(a.Position).Mul(ab[1])))
	switch {
	case det < 0: // v runs down, so this is the image as painted
		return tangent.Mul(-1), 1
	case det > 0:
		return tangent, -1
	}
	return geom.Vec3{}, 1
}

// firstDirection returns the first of the vectors that has a direction, at
// unit length, or +Y.
func firstDirection(vectors ...geom.Vec3) geom.Vec3 {
	for _, v := range vectors {
		if unit := geom.Unit(v); unit != (geom.Vec3{}) {
			return unit
		}
	}
	return geom.Axis(1)
}

// across returns the unit vector at right angles to normal that is nearest to v.
func across(normal, v geom.Vec3) geom.Vec3 {
	v = geom.Unit(v)
	v = v.Sub(normal.Mul(normal.Dot(v)))
	if v.Len() > 1e-3 {
		return geom.Unit(v)
	}
	v, _ = geom.Perpendiculars(normal)
	return v
}
