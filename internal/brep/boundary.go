package brep

import (
	"math"
	"slices"

	"plinth/engine/geom"
)

// group is the facets of a result that lie in one plane and have one tag.
type group struct {
	plane geom.Plane
	tag   int
	rim   chain
}

// boundary returns the surface between the solid cells and the others.
func (t *partition) boundary() *Polyhedron {
	facing := make([]int, len(t.facets))
	t.root.eachCell(func(n *node) {
		for i := 0; n.solid && i < len(t.current(&n.cell)); i++ {
			facing[n.cell[i]/2] += 1 - 2*int(n.cell[i]&1)
		}
	})
	var groups []*group
	byTag := map[int][]*group{}
	for i, sign := range facing {
		if sign == 0 {
			continue
		}
		f := directed(2 * i)
		p := t.patchUnder(f, float64(sign))
		if p.group == nil {
			p.group = groupIn(byTag[p.tag], &p.plane)
		}
		if p.group == nil {
			p.group = &group{p.plane, p.tag, chain{}}
			groups, byTag[p.tag] = append(groups, p.group), append(byTag[p.tag], p.group)
		}
		for _, e := range t.sides(f) {
			if sign < 0 {
				e ^= 1
			}
			p.group.rim.add(t.start(e), t.start(e^1))
		}
	}
	whole := &Polyhedron{Vertices: make([]geom.Vec3, len(t.vertices))}
	for i, v := range t.vertices {
		whole.Vertices[i] = v.at
	}
	for _, g := range groups {
		whole.Faces = append(whole.Faces, trace(whole.Vertices, g.rim.edges(), g.plane.Normal, g.tag)...)
	}
	slices.SortStableFunc(whole.Faces, func(a, b Face) int { return a.Tag - b.Tag })
	whole.straighten()
	return whole.Welded()
}

func groupIn(groups []*group, plane *geom.Plane) *group {
	for _, g := range groups {
		if g.plane.Normal.Sub(plane.Normal).LenSqr() < 1e-12 && math.Abs(g.plane.Offset-plane.Offset) < Tolerance {
			return g
		}
	}
	return nil
}

// patchUnder finds where a facet of the result came from. Sign is -1 if it faces against its plane.
func (t *partition) patchUnder(f directed, sign float64) *patch {
	t.sides(f)
	at, best, least := t.middle(cell{f}), &patch{}, math.Inf(1)
	var surfaces []*patch
	if n := t.facets[f/2].plane; n != nil {
		surfaces, best.plane.Normal = n.surfaces, n.plane.Normal.Mul(sign)
	}
	normal := best.plane.Normal
	for _, list := range [2][]*patch{surfaces, t.patches} {
		for _, p := range list {
			if p.area == 0 || p.plane.Normal.Dot(normal) < 0.5 {
				continue
			}
			if miss := p.miss(at); miss <= Tolerance {
				return p
			} else if miss < least {
				best, least = p, miss
			}
		}
	}
	return best
}

// straighten drops the vertices that lie along an edge, and at which no other meets it.
func (p *Polyhedron) straighten() {
	const none, many = -1, -2
	neighbours := slices.Repeat([][2]int{{none, none}}, len(p.Vertices))
	for _, f := range p.Faces {
		for from, to := range f.Edges {
			switch n := &neighbours[from]; {
			case n[0] == to || n[1] == to:
			case n[0] == none:
				n[0] = to
			case n[1] == none:
				n[1] = to
			default:
				n[1] = many
			}
		}
	}
	along := func(v int) bool {
		n := neighbours[v]
		if n[1] < 0 {
			return false
		}
		a, b := p.Vertices[n[0]].Sub(p.Vertices[v]), p.Vertices[n[1]].Sub(p.Vertices[v])
		return a.Dot(b) < 0 && a.Cross(b).Len() <= Tolerance*a.Sub(b).Len()
	}
	for _, f := range p.Faces {
		for i, loop := range f.Loops {
			f.Loops[i] = slices.DeleteFunc(loop, along)
		}
	}
}
