package brep

import (
	"cmp"
	"math"
	"slices"

	"plinth/engine/geom"
)

// patch is a flat, convex part of an operand's surface.
type patch struct {
	points []geom.Vec3
	plane  geom.Plane // faces out of the result, so into what is subtracted
	tag    int
	area   float64 // 0 for a fence, which is no surface, and only parts two faces that lie in one plane
	group  *group  // nil until a facet of the result lies on it
}

// fragment is what is left of a patch within one node.
type fragment struct {
	*patch
	part []geom.Vec3
}

// patchesOf lists the largest first, as they leave the fewest cells.
func patchesOf(p *Polyhedron, inward bool) (all []*patch) {
	add := func(points []geom.Vec3, plane geom.Plane, area float64, tag int) {
		if inward {
			plane, points = geom.Plane{Normal: plane.Normal.Mul(-1), Offset: -plane.Offset}, reversed(points)
		}
		if area > hair*hair {
			all = append(all, &patch{points: points, plane: plane, tag: tag, area: area})
		}
	}
	normals := make([]geom.Vec3, len(p.Faces))
	for i := range p.Faces {
		f := &p.Faces[i]
		plane, flat := p.plane(f)
		normals[i], flat = plane.Normal, flat && plane.Normal != geom.Vec3{}
		if points := p.Points(f.Loops[0]); flat && len(f.Loops) == 1 && isConvex(points, plane.Normal) {
			add(points, plane, p.Area(f).Len(), f.Tag)
			continue
		}
		for _, t := range p.Triangles(f) {
			points := p.Points(t[:])
			twice := points[1].Sub(points[0]).Cross(points[2].Sub(points[0]))
			if flat && twice.Dot(plane.Normal) > 0 {
				add(points, plane, twice.Len()/2, f.Tag)
			} else {
				add(points, planeThrough(points[0], geom.Unit(twice)), twice.Len()/2, f.Tag)
			}
		}
	}
	for _, e := range p.Edges() {
		from, to, normal := p.Vertices[e.From], p.Vertices[e.To], normals[e.Faces[0]]
		if p.Faces[e.Faces[0]].Tag != p.Faces[e.Faces[1]].Tag && normal.Dot(normals[e.Faces[1]]) > 0.99999 {
			up := normal.Mul(20 * Tolerance)
			all = append(all, &patch{points: []geom.Vec3{from.Sub(up), to.Sub(up), to.Add(up), from.Add(up)}, plane: planeThrough(from, geom.Unit(to.Sub(from).Cross(normal)))})
		}
	}
	slices.SortStableFunc(all, func(a, b *patch) int { return cmp.Compare(b.area, a.area) })
	return all
}

// isConvex takes a loop that winds twice for none.
func isConvex(points []geom.Vec3, normal geom.Vec3) bool {
	for i, at := range points {
		way := points[(i+1)%len(points)].Sub(at)
		if way.Cross(points[(i+2)%len(points)].Sub(at)).Dot(normal) < -hair*hair || way.Cross(points[0].Sub(at)).Dot(normal) < -hair*hair {
			return false
		}
	}
	return true
}

// split returns the parts on either side of a plane, and neither if it lies in that.
func (f fragment) split(plane *geom.Plane) (back, front []geom.Vec3) {
	var below, above bool
	for _, at := range f.part {
		h := heightOver(plane, at)
		below, above = below || h < 0, above || h > 0
	}
	switch {
	case !below && !above:
		return nil, nil
	case !above:
		return f.part, nil
	case !below:
		return nil, f.part
	}
	for i, at := range f.part {
		next := f.part[(i+1)%len(f.part)]
		h, nextH := heightOver(plane, at), heightOver(plane, next)
		if h <= 0 {
			back = append(back, at)
		}
		if h >= 0 {
			front = append(front, at)
		}
		if h*nextH < 0 {
			between := at.Add(next.Sub(at).Mul(h / (h - nextH)))
			back, front = append(back, between), append(front, between)
		}
	}
	return back, front
}

// miss is about how far a point lies from the patch.
func (p *patch) miss(at geom.Vec3) float64 {
	miss := math.Abs(p.plane.Side(at))
	for i, from := range p.points {
		miss = max(miss, geom.Unit(p.points[(i+1)%len(p.points)].Sub(from).Cross(p.plane.Normal)).Dot(at.Sub(from)))
	}
	return miss
}

// windings tells how often a surface wraps points, by the triangles that a ray from there leaves and enters through.
type windings struct {
	bounds    geom.Box
	triangles [][3]geom.Vec3 // sheared
}

// shear makes a direction that no level is built along run along Z.
func shear(p geom.Vec3) geom.Vec3 {
	return geom.Vec3{p[0] - 0.3719847*p[2], p[1] - 0.5823361*p[2], p[2]}
}

func windingsOf(p *Polyhedron) *windings {
	w := &windings{bounds: p.Bounds()}
	for i := range p.Faces {
		for _, t := range p.Triangles(&p.Faces[i]) {
			w.triangles = append(w.triangles, [3]geom.Vec3{shear(p.Vertices[t[0]]), shear(p.Vertices[t[1]]), shear(p.Vertices[t[2]])})
		}
	}
	return w
}

func (w *windings) at(point geom.Vec3) (count int) {
	if w.bounds.Distance(point) > 0 {
		return 0
	}
	point = shear(point)
	p := point.Vec2()
	for i := range w.triangles {
		t := &w.triangles[i]
		if x := p[0]; t[0][0] < x && t[1][0] < x && t[2][0] < x || t[0][0] > x && t[1][0] > x && t[2][0] > x {
			continue
		}
		a, b, c := turn(p, t[1].Vec2(), t[2].Vec2()), turn(p, t[2].Vec2(), t[0].Vec2()), turn(p, t[0].Vec2(), t[1].Vec2())
		if (a > 0) != (b > 0) || (b > 0) != (c > 0) || !((a*t[0][2]+b*t[1][2]+c*t[2][2])/(a+b+c) > point[2]) {
			continue
		}
		if a > 0 {
			count++
		} else {
			count--
		}
	}
	return count
}
