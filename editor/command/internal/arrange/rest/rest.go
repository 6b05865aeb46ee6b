// Package rest finds how far triangles can fall before they rest on others. It is geometry alone, with Y up.
package rest

import (
	"cmp"
	"math"
	"slices"

	"plinth/engine/geom"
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
	faces  []Triangle
	boxes  []geom.Box
	side   int       // cells along X, and along Z
	cells  [][]int32 // of faces, lowest first
}

// NewBody takes at least one triangle, and reorders them.
func NewBody(faces []Triangle) *Body {
	slices.SortFunc(faces, func(a, b Triangle) int {
		return cmp.Compare(min(a[0][1], a[1][1], a[2][1]), min(b[0][1], b[1][1], b[2][1]))
	})
	b := &Body{Bounds: geom.EmptyBox(), faces: faces, side: min(1+int(math.Sqrt(float64(len(faces))/16)), 64)}
	for i := range faces {
		b.boxes = append(b.boxes, faces[i].bounds())
		b.Bounds.Join(b.boxes[i])
	}
	b.cells = make([][]int32, b.side*b.side)
	for i := range faces {
		b.eachCell(&b.boxes[i], func(cell int) { b.cells[cell] = append(b.cells[cell], int32(i)) })
	}
	return b
}

func (b *Body) eachCell(over *geom.Box, visit func(int)) {
	at := func(p geom.Vec3, axis int) int {
		part := (p[axis] - b.Bounds.Min[axis]) / max(b.Bounds.Size()[axis], contactSlop)
		return min(max(int(min(part, 1)*float64(b.side)), 0), b.side-1)
	}
	for z := at(over.Min, 2); z <= at(over.Max, 2); z++ {
		for x := at(over.Min, 0); x <= at(over.Max, 0); x++ {
			visit(z*b.side + x)
		}
	}
}

// Fall returns how far the body can go down, to a micrometre. It is 0 if the body
// is sunk in a floor, and infinite if nothing is below. It reorders the triangles.
func (b *Body) Fall(below []Triangle) float64 {
	top := func(t *Triangle) float64 { return max(t[0][1], t[1][1], t[2][1]) }
	slices.SortFunc(below, func(p, q Triangle) int { return cmp.Compare(top(&q), top(&p)) })
	fall := math.Inf(1)
	for _, t := range below {
		box, normal := t.bounds(), geom.Unit(t[1].Sub(t[0]).Cross(t[2].Sub(t[0])))
		if b.Bounds.Min[1]-box.Max[1] >= fall || fall == 0 {
			break
		}
		if math.Abs(normal[1]) < 1e-6 || normal[1] < 0 && box.Min[1] > b.Bounds.Center()[1]+contactSlop { // a wall, or a ceiling
			continue
		}
		b.eachCell(&box, func(cell int) {
			for _, i := range b.cells[cell] {
				own := &b.boxes[i]
				if own.Min[1]-box.Max[1] >= fall {
					break
				}
				if own.Max[0] < box.Min[0] || own.Min[0] > box.Max[0] || own.Max[2] < box.Min[2] || own.Min[2] > box.Max[2] {
					continue
				}
				// What passes through a steep face only scrapes it, and goes on.
				if least, most := b.gaps(&b.faces[i], &t, normal); least >= -contactSlop || most > contactSlop && normal[1] > 0.7 {
					fall = min(fall, max(least, 0))
				}
			}
		})
	}
	if math.IsInf(fall, 1) {
		return fall
	}
	return geom.Snap(fall, 1e-6)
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
