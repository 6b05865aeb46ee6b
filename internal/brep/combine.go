package brep

import (
	"plinth/engine/geom"
)

// Operation is what a step of [Combine] does.
type Operation uint8

// The operations.
const (
	Add Operation = iota
	Subtract
	Intersect
)

// Step is an operation with its operand, which is all that its surface wraps at least once. So that may cross itself.
type Step struct {
	Operation
	*Polyhedron
}

// Combine carries out some steps, beginning with nothing. The result is always closed. Surfaces within [Tolerance] of each other
// count as one, which has the tag of the earliest. Parts of one plane that have one tag become one face.
func Combine(steps ...Step) *Polyhedron {
	bounds := geom.EmptyBox()
	for _, s := range steps {
		if s.Operation == Add {
			bounds.Join(s.Bounds())
		}
	}
	if bounds.Empty() {
		return new(Polyhedron)
	}
	margin := geom.Vec3{0.73, 0.91, 1.13}
	t := newPartition(geom.Box{Min: bounds.Min.Sub(margin), Max: bounds.Max.Add(margin)})
	for _, s := range steps {
		t.operation, t.operand = s.Operation, windingsOf(s.Polyhedron)
		var fragments []fragment
		for _, p := range patchesOf(s.Polyhedron, s.Operation == Subtract) {
			fragments, t.patches = append(fragments, fragment{p, p.points}), append(t.patches, p)
		}
		t.insert(t.root, fragments)
	}
	return t.boundary()
}

// Convex returns what lies behind all of some planes and within reach of the origin, with their numbers as its tags. It is false if they do not enclose that.
func Convex(planes []geom.Plane, reach float64) (*Polyhedron, bool) {
	t := newPartition(geom.Box{Min: geom.Vec3{-reach, -reach, -reach}, Max: geom.Vec3{reach, reach, reach}})
	n := t.root
	for i, plane := range planes {
		n.plane, n.surfaces = plane, []*patch{{plane: plane, tag: i, area: 1}}
		back, front := t.split(n.cell, n)
		switch {
		case back == nil:
			return new(Polyhedron), true
		case front != nil:
			n.cell, n.back, n.front = nil, &node{cell: back}, &node{cell: front}
			n = n.back
		default:
			n.cell = back
		}
	}
	for _, f := range t.current(&n.cell) {
		if t.facets[f/2].plane == nil {
			return nil, false
		}
	}
	n.solid = true
	return t.boundary(), true
}

// partition is a tree of planes over a cell complex.
type partition struct {
	*cellComplex
	root    *node
	patches []*patch // of all steps

	operation Operation // of the step in hand
	operand   *windings
}

// node is a cell, or else a plane and the two sides of it.
type node struct {
	cell  cell
	solid bool

	plane       geom.Plane
	back, front *node
	surfaces    []*patch // that lie in the plane, the earliest first
}

func newPartition(b geom.Box) *partition {
	c, whole := newComplex(b)
	return &partition{cellComplex: c, root: &node{cell: whole}}
}

// insert carries the step out below a node, which these fragments of its operand lie in. It may change their list.
func (t *partition) insert(n *node, fragments []fragment) {
	adds := t.operation == Add
	for n.cell != nil && n.solid != adds && len(fragments) > 0 {
		n.plane = fragments[0].plane
		if back, front := t.split(n.cell, n); back != nil && front != nil {
			n.cell, n.back, n.front = nil, &node{cell: back, solid: n.solid}, &node{cell: front, solid: n.solid}
		} else {
			n.cell, fragments = append(back, front...), fragments[1:]
		}
	}
	switch {
	case n.cell != nil && n.solid == adds:
	case len(fragments) == 0: // all of it is inside the operand, or all outside
		leaf := n
		for leaf.cell == nil {
			leaf = leaf.front
		}
		if inside := t.operand.at(t.middle(leaf.cell)) > 0; inside != (t.operation == Intersect) {
			n.eachCell(func(leaf *node) { leaf.solid = adds })
		}
	default:
		behind := fragments[:0]
		var before []fragment
		for _, f := range fragments {
			back, front := f.split(&n.plane)
			if back != nil {
				behind = append(behind, fragment{f.patch, back})
			}
			if front != nil {
				before = append(before, fragment{f.patch, front})
			}
			if back == nil && front == nil {
				n.surfaces = append(n.surfaces, f.patch)
			}
		}
		t.insert(n.front, before)
		t.insert(n.back, behind)
	}
}

func (n *node) eachCell(visit func(*node)) {
	if n.cell != nil {
		visit(n)
		return
	}
	n.front.eachCell(visit)
	n.back.eachCell(visit)
}
