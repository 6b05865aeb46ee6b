package lod

import (
	"slices"

	"plinth/engine/geom"
)

// proxyError is the least that a proxy is given, as a part of the diagonal.
const proxyError = 0.12

// face is what a mesh shows toward one side, in the axes that [vec.turned] gives that side.
type face struct {
	middle   vec // weighed by area; its Z is that of the typical triangle
	area     float32
	typical  [3]uint32 // the vertices of a large triangle near that side
	standing float32   // by which that was chosen
}

func (s *simplifier) faces() (faces [6]face) {
	for i := 0; i < len(s.corners); i += 3 {
		p, q, r, size := s.points[s.corners[i].point].at, s.points[s.corners[i+1].point].at, s.points[s.corners[i+2].point].at, s.size
		for axis := range 3 {
			area, middle := q.sub(p).cross(r.sub(p)).z, vec{(p.x + q.x + r.x) / 3, (p.y + q.y + r.y) / 3, (p.z + q.z + r.z) / 3}
			f, near := &faces[2*axis], 1+middle.z/most(size.z, 1e-9)
			if area < 0 {
				f, area, near = &faces[2*axis+1], -area, 3-near
			}
			f.middle.x, f.middle.y, f.area = f.middle.x+area*middle.x, f.middle.y+area*middle.y, f.area+area
			if standing := area * near * near * near * near; standing > f.standing {
				f.standing, f.middle.z, f.typical = standing, middle.z, [3]uint32{s.corners[i].vertex, s.corners[i+1].vertex, s.corners[i+2].vertex}
			}
			p, q, r, size = p.turned(), q.turned(), r.turned(), size.turned()
		}
	}
	return faces
}

// proxy is the last level, for a mesh of a few pixels. Collapsing edges would by then have thinned it away, and a field of
// them would fade. So it has one patch for each side, which covers as much as the mesh does from there.
func (s *simplifier) proxy(faces *[6]face, covered *coverage) (r recipe) {
	size := s.size
	for side, f := range faces {
		if side > 0 && side%2 == 0 {
			size = size.turned()
		}
		if covered.slight(side) || f.area == 0 {
			continue
		}
		part, corners, indices := covered[side]/(size.x*size.y), []vec{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}, []uint32{0, 1, 2, 0, 2, 3}
		if part <= 0.5 {
			part, corners, indices = 2*part, []vec{{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}}, indices[:3]
		}
		half := vec{size.x * sqrt(part) / 2, size.y * sqrt(part) / 2, 0}
		middle := vec{min(max(f.middle.x/f.area, half.x), size.x-half.x), min(max(f.middle.y/f.area, half.y), size.y-half.y), f.middle.z}
		for _, index := range indices {
			r.Indices = append(r.Indices, uint32(len(r.Vertices))+index)
		}
		for i, corner := range corners {
			at := vec{middle.x + corner.x*half.x*float32(1-2*(side%2)), middle.y + corner.y*half.y, middle.z}
			for range 3 - side/2 {
				at = at.turned()
			}
			place := geom.Vec3{float64(at.x), float64(at.y), float64(at.z)}.Mul(1 / float64(s.unit)).Add(s.from.Bounds.Min)
			r.Vertices, r.Places = append(r.Vertices, [2]uint32{f.typical[[4]int{0, 1, 2, 1}[i]], f.typical[0]}), append(r.Places, geom.Narrow(place))
		}
	}
	return r
}

// seenFrom returns the patches of a proxy that face an octant.
func (r *recipe) seenFrom(octant int) *recipe {
	eye, half, numbers := vec{1 - float32(octant&1<<1), 1 - float32(octant&2), 1 - float32(octant&4>>1)}, new(recipe), map[uint32]uint32{}
	for t := range slices.Chunk(r.Indices, 3) {
		if p := vecOf(r.Places[t[0]]); vecOf(r.Places[t[1]]).sub(p).cross(vecOf(r.Places[t[2]]).sub(p)).dot(eye) <= 0 {
			continue
		}
		for _, index := range t {
			if _, known := numbers[index]; !known {
				numbers[index], half.Vertices, half.Places = uint32(len(half.Vertices)), append(half.Vertices, r.Vertices[index]), append(half.Places, r.Places[index])
			}
			half.Indices = append(half.Indices, numbers[index])
		}
	}
	return half
}
