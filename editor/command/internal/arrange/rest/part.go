package rest

import (
	"math"

	"plinth/engine/geom"
	"plinth/engine/mesh"
	"plinth/engine/renderable"
)

// part is some faces of a mesh, where they stand.
type part struct {
	placed *renderable.PlacedTree
	branch mesh.Branch
	local  geom.Box
	box    geom.Box // in the world
	// slack is how much a tree's rounding may have widened it. Without that, no part of a dense, level face could be passed over.
	slack float64
}

func newPart(placed *renderable.PlacedTree, branch mesh.Branch) part {
	p := part{placed: placed, branch: branch, local: branch.Bounds()}
	p.box = p.local.Mapped(&placed.Matrix)
	if placed.Mesh.TriangleCount() >= mesh.ManyFaces {
		for axis, along := range placed.Matrix.Axes {
			p.slack += 0x1p-21 * math.Abs(along[1]) * max(-p.local.Min[axis], p.local.Max[axis])
		}
		p.slack += 1e-7
	}
	return p
}

func (p *part) halves() (halves [2]part, ok bool) {
	branches, ok := p.branch.Halves()
	if ok {
		halves = [2]part{newPart(p.placed, branches[0]), newPart(p.placed, branches[1])}
	}
	return halves, ok
}

// triangles visits those of a leaf.
func (p *part) triangles(visit func(Triangle)) {
	m, shape := &p.placed.Matrix, p.placed.Mesh
	p.branch.Faces(func(face int32) bool {
		n := shape.Mode.Corners()
		i := n * int(face)
		visit(Triangle{m.Point(shape.Corner(i)), m.Point(shape.Corner(i + 1%n)), m.Point(shape.Corner(i + 2%n))})
		return true
	})
}

// least returns a lower bound of the dot product of its points with a direction.
func (p *part) least(direction geom.Vec3) float64 {
	sum := p.placed.Matrix.Origin.Dot(direction)
	for axis, along := range p.placed.Matrix.Axes {
		sum += min(p.local.Min[axis]*along.Dot(direction), p.local.Max[axis]*along.Dot(direction))
	}
	return sum
}

// reach grows a box to hold its vertices.
func (p *part) reach(b *geom.Box) {
	slack := geom.Vec3{contactSlop, contactSlop, contactSlop}.Mul(0.1)
	if wider := (geom.Box{Min: b.Min.Sub(slack), Max: b.Max.Add(slack)}); p.slack > 0 && wider.Holds(p.box) || b.Holds(p.box) {
		return
	}
	if halves, splits := p.halves(); splits {
		halves[0].reach(b)
		halves[1].reach(b)
		return
	}
	p.triangles(func(t Triangle) { b.Join(t.bounds()) })
}
