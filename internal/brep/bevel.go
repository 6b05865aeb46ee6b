package brep

import (
	"math"
	"slices"

	"plinth/engine/geom"
)

// Bevel puts a flat face in place of each of some edges, which begins a distance from it along both its faces. It has the tag that newTag gives for the edge.
// A hollow edge is filled. One between faces in one plane is left alone.
func (p *Polyhedron) Bevel(edges []Edge, distance float64, newTag func(Edge) int) (*Polyhedron, error) {
	edges = slices.DeleteFunc(slices.Clone(edges), func(e Edge) bool { return math.Abs(p.bend(e)) < 1e-3 })
	if len(edges) == 0 {
		return nil, &Flaw{Text: "the faces there lie in one plane, so there is no corner"}
	}
	steps := []Step{{Add, p}}
	for _, e := range edges {
		from, way := p.Vertices[e.From], geom.Unit(p.Vertices[e.To].Sub(p.Vertices[e.From]))
		left, right := p.Normal(&p.Faces[e.Faces[0]]), p.Normal(&p.Faces[e.Faces[1]])
		section := []geom.Vec3{from, geom.Unit(left.Cross(way)), geom.Unit(way.Cross(right))}
		for side, across := range section[1:] {
			width := 0.0
			for v := range p.Faces[e.Faces[side]].Edges {
				width = max(width, p.Vertices[v].Sub(from).Dot(across))
			}
			if width < distance-Tolerance {
				return nil, &Flaw{"a face is too narrow for that", p.Points(p.Faces[e.Faces[side]].Loops[0])}
			}
			section[1+side] = from.Add(across.Mul(distance))
		}
		operation := Add
		if p.bend(e) > 0 { // the wedge stands out, so that it takes all of a face that is not flat
			operation, section[0] = Subtract, from.Add(geom.Unit(left.Add(right)).Mul(distance/4))
		}
		var ends [2][]geom.Vec3
		tags := []int{newTag(e), newTag(e), newTag(e)}
		for i, v := range [2]int{e.From, e.To} {
			normal, flush := p.bevelEnd(e, v, edges)
			if flush != nil && operation == Add { // it becomes a part of that
				tags[Base+i] = flush.Tag
			}
			plane := planeThrough(p.Vertices[v], normal)
			for _, at := range section {
				ends[i] = append(ends[i], at.Sub(way.Mul(plane.Side(at)/plane.Normal.Dot(way))))
			}
		}
		steps = append(steps, Step{operation, loft(ends[:1], ends[1:]).Retagged(func(tag int) int { return tags[min(tag, FirstSide)] })})
	}
	return something(Combine(steps...))
}

// bend is the sine of the angle between an edge's faces: positive where it is convex.
func (p *Polyhedron) bend(e Edge) float64 {
	return p.Normal(&p.Faces[e.Faces[0]]).Cross(p.Normal(&p.Faces[e.Faces[1]])).Dot(geom.Unit(p.Vertices[e.To].Sub(p.Vertices[e.From])))
}

// bevelEnd returns the normal of the plane that a bevel ends on at a vertex: a mitre with the one other that meets it, or else the face that it runs into.
func (p *Polyhedron) bevelEnd(e Edge, v int, all []Edge) (end geom.Vec3, face *Face) {
	away := func(e Edge) geom.Vec3 { return geom.Unit(p.Vertices[e.From+e.To-v].Sub(p.Vertices[v])) }
	others := slices.DeleteFunc(slices.Clone(all), func(other Edge) bool { return other == e || other.From != v && other.To != v })
	if len(others) == 1 && p.bend(others[0])*p.bend(e) > 0 {
		return geom.Unit(away(e).Sub(away(others[0]))), nil
	}
	end, squarest := away(e), 0.2
	for i := range p.Faces {
		f := &p.Faces[i]
		if slices.ContainsFunc(f.Loops, func(loop []int) bool { return slices.Contains(loop, v) }) && math.Abs(p.Normal(f).Dot(away(e))) > squarest {
			end, face, squarest = p.Normal(f), f, math.Abs(p.Normal(f).Dot(away(e)))
		}
	}
	return end, face
}

// Hollow leaves walls of a thickness, with mitred corners. Each inner face has the tag that innerTag gives for the outer one's.
func (p *Polyhedron) Hollow(thickness float64, innerTag func(int) int) (*Polyhedron, error) {
	flat := p.flattened()
	steps := []Step{{Add, flat}}
	for i := range flat.Faces {
		f := &flat.Faces[i]
		steps = append(steps, Step{Subtract, Prism(flat.Normal(f).Mul(-thickness), flat.loops(f)...).Tagged(f.Tag)})
	}
	hollows, meeting := slices.DeleteFunc(flat.Edges(), func(e Edge) bool { return flat.bend(e) > -1e-6 }), map[int]int{}
	for _, e := range hollows {
		meeting[e.From]++
		meeting[e.To]++
	}
	for _, e := range hollows { // the walls behind its faces leave a gap
		from, to := flat.Vertices[e.From], flat.Vertices[e.To]
		beyond := geom.Unit(to.Sub(from)).Mul(thickness)
		if meeting[e.From] > 1 {
			from = from.Sub(beyond)
		}
		if meeting[e.To] > 1 {
			to = to.Add(beyond)
		}
		left, right := flat.Normal(&flat.Faces[e.Faces[0]]), flat.Normal(&flat.Faces[e.Faces[1]])
		var kite []geom.Vec3
		for _, out := range []geom.Vec3{{}, left, mitre(left, right), right} {
			kite = append(kite, from.Sub(out.Mul(thickness)))
		}
		steps = append(steps, Step{Subtract, Prism(to.Sub(from), kite).Retagged(func(side int) int {
			return flat.Faces[e.Faces[max(side-FirstSide, 0)/2]].Tag
		})})
	}
	inner := Combine(steps...)
	if len(inner.Faces) == 0 {
		return nil, &Flaw{Text: "it is too thin for walls that thick"}
	}
	return Combine(Step{Add, p}, Step{Subtract, inner.Retagged(innerTag)}), nil
}

// Clip removes what lies on the normal's side of a plane, and closes the cut with faces of a tag.
func (p *Polyhedron) Clip(point, normal geom.Vec3, tag int) (*Polyhedron, error) {
	plane, bounds := planeThrough(point, geom.Unit(normal)), p.Bounds()
	reach := bounds.Size().Len() + 1
	right, up := geom.Perpendiculars(plane.Normal)
	height := min(max(plane.Side(bounds.Center()), -reach), reach)
	space := geom.Affine{Axes: [3]geom.Vec3{right, up, plane.Normal}, Origin: bounds.Center().Sub(plane.Normal.Mul(height))}
	side := Box(geom.Box{Min: geom.Vec3{-reach, -reach}, Max: geom.Vec3{reach, reach, 2 * reach}}, tag)
	return something(Combine(Step{Add, p}, Step{Subtract, side.Mapped(&space)}))
}
