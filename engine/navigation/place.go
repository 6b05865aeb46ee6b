package navigation

import (
	"math"

	"plinth/engine/geom"
)

// Place is a point of a Mesh. Its height may be off by most of a metre on slopes and stairs. The zero Place is on none.
type Place struct {
	At geom.Vec3
	in *polygon
}

// Found reports whether it is on a mesh.
func (p Place) Found() bool { return p.in != nil }

// side is above 0 for a point that lies on the inner side of an edge.
func side(from, to, p geom.Vec3) float64 {
	return (to[2]-from[2])*(p[0]-from[0]) - (to[0]-from[0])*(p[2]-from[2])
}

// Level returns the distance between two points as it is seen from above.
func Level(a, b geom.Vec3) float64 {
	return math.Sqrt((a[0]-b[0])*(a[0]-b[0]) + (a[2]-b[2])*(a[2]-b[2]))
}

// onEdge returns the point between two that is nearest to p, seen from above.
func onEdge(from, to, p geom.Vec3) geom.Vec3 {
	span := to.Sub(from)
	if length := span[0]*span[0] + span[2]*span[2]; length > 0 {
		return from.Add(span.Mul(min(max(((p[0]-from[0])*span[0]+(p[2]-from[2])*span[2])/length, 0), 1)))
	}
	return from
}

// nearest returns its point that is nearest to p, seen from above.
func (o *outline) nearest(p geom.Vec3) geom.Vec3 {
	best, least, inside, weights, height := p, math.Inf(1), true, 0.0, 0.0
	for i := range o.corners {
		from, to := o.edge(i)
		on := onEdge(from, to, p)
		distance := Level(on, p)
		if distance < least {
			best, least = on, distance
		}
		inside = inside && side(from, to, p) >= 0
		weights, height = weights+1/(distance+1e-9), height+on[1]/(distance+1e-9)
	}
	if inside {
		return geom.Vec3{p[0], height / weights, p[2]}
	}
	return best
}

// Locate returns the place that stands for a point: within some metres of it seen from above, and not far above it. It may lie far below.
func (m *Mesh) Locate(p geom.Vec3, within float64) (best Place) {
	const deepest = 50
	least := math.Inf(1)
	look := func(key Key) {
		polygons := m.tile(key).polygons
		for i := range polygons {
			if Level(polygons[i].bounds.Nearest(p), p) > min(within, least) {
				continue
			}
			on := polygons[i].nearest(p)
			above, aside := on[1]-p[1], Level(on, p)
			score := aside + 3*max(above-band/2, 0) + 0.5*max(-above-band/2, 0) + 0.01*math.Abs(above)
			if aside <= within && above < m.Height && above > -deepest && score < least {
				best, least = Place{on, &polygons[i]}, score
			}
		}
	}
	own := m.KeyAt(p)
	look(own)
	margin := geom.Vec3{1, 0, 1}.Mul(min(within, least))
	for first, last, x := m.KeyAt(p.Sub(margin)), m.KeyAt(p.Add(margin)), int32(0); first[0]+x <= last[0]; x++ {
		for z := first[1]; z <= last[1]; z++ {
			if key := (Key{first[0] + x, z}); key != own {
				look(key)
			}
		}
	}
	return best
}

// cross goes straight toward a point, as it is seen from above. If a wall stops it, it also returns the direction of that.
func (m *Mesh) cross(from Place, to geom.Vec3) (end Place, along geom.Vec3, stopped bool) {
	const maxCrossed, hair = 4096, 1e-7
	in, before := from.in, (*polygon)(nil)
	for range maxCrossed {
		share := 1.0
		for i := range in.corners {
			a, b := in.edge(i)
			if near, far := side(a, b, from.At), side(a, b, to); far < -hair && near > far && near/(near-far) < share {
				share, along = max(near/(near-far), 0), b.Sub(a)
			}
		}
		end = Place{in.nearest(from.At.Add(to.Sub(from.At).Mul(share))), in}
		if share == 1 {
			return end, along, false
		}
		in = nil
		for _, l := range m.linksOf(end.in) {
			if l.to != before && side(l.left, l.right, to) < 0 && Level(onEdge(l.left, l.right, end.At), end.At) < 1e-5 {
				in = l.to
			}
		}
		if in == nil {
			break
		}
		before = end.in
	}
	return end, along, true
}

// Slide goes a short level way, along any wall that it meets.
func (m *Mesh) Slide(from Place, by geom.Vec3) Place {
	to := from.At.Add(by)
	for range 3 {
		end, along, stopped := m.cross(from, to)
		if !stopped {
			return end
		}
		along = geom.Unit(geom.Vec3{along[0], 0, along[2]})
		from, to = end, end.At.Add(along.Mul(along.Dot(to.Sub(end.At))))
	}
	return from
}

// Clear reports whether one can walk straight from a place to a point of the mesh.
func (m *Mesh) Clear(from Place, to geom.Vec3) bool {
	end, _, _ := m.cross(from, to)
	return Level(end.At, to) < 1e-3 && math.Abs(end.At[1]-to[1]) <= band
}
