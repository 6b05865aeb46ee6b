// Package rest finds how far meshes can fall before they rest on others, with Y up. It looks only at the faces that may be the first to meet.
package rest

import (
	"cmp"
	"math"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/renderable"
)

// Triangle runs counter-clockwise from its front. A falling one may be a line or a point.
type Triangle [3]geom.Vec3

// contactSlop is the most metres by which things may overlap and still only touch, as the pieces of a kit do.
const contactSlop = 1e-4

func (t *Triangle) bounds() geom.Box {
	b := geom.Box{Min: t[0], Max: t[0]}
	b.Add(t[1])
	b.Add(t[2])
	return b
}

// Body is what falls.
type Body struct {
	Bounds geom.Box
	parts  []part // the lowest first
	fall   float64
}

// NewBody takes at least one mesh.
func NewBody(meshes []renderable.PlacedTree) *Body {
	b := &Body{Bounds: geom.EmptyBox()}
	for i := range meshes {
		p := newPart(&meshes[i], meshes[i].Root())
		p.reach(&b.Bounds)
		b.parts = append(b.parts, p)
	}
	slices.SortStableFunc(b.parts, func(p, q part) int { return cmp.Compare(p.box.Min[1], q.box.Min[1]) })
	return b
}

// Fall returns how far the body can go down, to a micrometre. It is 0 if the body is sunk in a floor, and infinite
// if nothing is below. Below returns the meshes of triangles that may lie under a box, or in it.
func (b *Body) Fall(below func(geom.Box) []renderable.PlacedTree) float64 {
	b.fall = math.Inf(1)
	for _, own := range b.parts {
		column := own.box
		column.Min[1] -= b.fall
		var supports []part
		for _, m := range below(column) {
			supports = append(supports, newPart(&m, m.Root()))
		}
		slices.SortStableFunc(supports, func(p, q part) int { return cmp.Compare(q.box.Max[1], p.box.Max[1]) })
		for _, support := range supports {
			b.lower(own, support)
		}
	}
	if math.IsInf(b.fall, 1) {
		return b.fall
	}
	return geom.Snap(b.fall, 1e-6)
}

// mayShorten reports whether one box is over another, and so near that it could stop the fall noticeably sooner.
func (b *Body) mayShorten(own, support *geom.Box, slack float64) bool {
	return b.fall > 0 && own.Min[1]-support.Max[1] < b.fall-slack &&
		own.Max[0] >= support.Min[0] && own.Min[0] <= support.Max[0] && own.Max[2] >= support.Min[2] && own.Min[2] <= support.Max[2]
}

// lower splits the larger of the two, until the support is a triangle.
func (b *Body) lower(own, support part) {
	if !b.mayShorten(&own.box, &support.box, own.slack+support.slack) {
		return
	}
	supports, splits := support.halves()
	if !splits {
		support.triangles(func(t Triangle) {
			if support.placed.Matrix.Det() < 0 {
				t[1], t[2] = t[2], t[1]
			}
			box, normal := t.bounds(), geom.Unit(t[1].Sub(t[0]).Cross(t[2].Sub(t[0])))
			if math.Abs(normal[1]) >= 1e-6 && (normal[1] > 0 || box.Min[1] <= b.Bounds.Center()[1]+contactSlop) { // it is no wall, and no ceiling
				b.lowerOnto(own, &t, &box, normal)
			}
		})
		return
	}
	if owns, splits := own.halves(); splits && own.box.Size().LenSqr() > support.box.Size().LenSqr() {
		if owns[1].box.Min[1] < owns[0].box.Min[1] {
			owns[0], owns[1] = owns[1], owns[0]
		}
		b.lower(owns[0], support)
		b.lower(owns[1], support)
		return
	}
	if supports[1].box.Max[1] > supports[0].box.Max[1] {
		supports[0], supports[1] = supports[1], supports[0]
	}
	b.lower(own, supports[0])
	b.lower(own, supports[1])
}

func (b *Body) lowerOnto(own part, t *Triangle, box *geom.Box, normal geom.Vec3) {
	up := normal.Mul(1 / normal[1])
	height := func(p *part) float64 { return p.least(up) - t[0].Dot(up) } // over the triangle's plane
	if !b.mayShorten(&own.box, box, own.slack) || height(&own) >= b.fall-own.slack || -own.least(up.Mul(-1))-t[0].Dot(up) < -contactSlop {
		return
	}
	for i, from := range t {
		edge := t[(i+1)%3].Sub(from)
		if outward := geom.Unit(geom.Vec3{-edge[2], 0, edge[0]}).Mul(math.Copysign(1, normal[1])); own.least(outward) > from.Dot(outward)+contactSlop {
			return
		}
	}
	if halves, splits := own.halves(); splits {
		if height(&halves[1]) < height(&halves[0]) {
			halves[0], halves[1] = halves[1], halves[0]
		}
		b.lowerOnto(halves[0], t, box, normal)
		b.lowerOnto(halves[1], t, box, normal)
		return
	}
	own.triangles(func(face Triangle) {
		// What passes through a steep face only scrapes it, and goes on.
		if least, most := b.gaps(&face, t, normal); least >= -contactSlop || most > contactSlop && normal[1] > 0.7 {
			b.fall = min(b.fall, max(least, 0))
		}
	})
}

// gaps returns the least and the greatest height of own over a support, where one is above the other.
// If that is nowhere, or only along the body's rim, both are minus infinity.
func (b *Body) gaps(own, support *Triangle, normal geom.Vec3) (least, most float64) {
	var buffers [2][12]geom.Vec3
	polygon := append(buffers[0][:0], own[:]...)
	for i, from := range support {
		edge := support[(i+1)%3].Sub(from)
		inward := geom.Unit(geom.Vec3{edge[2], 0, -edge[0]}).Mul(math.Copysign(1, normal[1]))
		kept, deepest := buffers[(i+1)%2][:0], math.Inf(-1)
		for j, p := range polygon {
			q := polygon[(j+1)%len(polygon)]
			dp, dq := p.Sub(from).Dot(inward)+1e-9, q.Sub(from).Dot(inward)+1e-9
			deepest = max(deepest, dp)
			if dp >= 0 {
				kept = append(kept, p)
			}
			if dp >= 0 != (dq >= 0) {
				kept = append(kept, p.Add(q.Sub(p).Mul(dp/(dp-dq))))
			}
		}
		// A body that is thinner than a graze rests on the edge between two faces, or it would slip through.
		thick := math.Abs(inward[0])*b.Bounds.Size()[0]+math.Abs(inward[2])*b.Bounds.Size()[2] > 2*contactSlop
		polygon = kept
		if len(polygon) == 0 || thick && deepest < contactSlop {
			return math.Inf(-1), math.Inf(-1)
		}
	}
	least, most = math.Inf(1), math.Inf(-1)
	for _, p := range polygon {
		gap := p.Sub(support[0]).Dot(normal) / normal[1]
		least, most = min(least, gap), max(most, gap)
	}
	return least, most
}
