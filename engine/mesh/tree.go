package mesh

import (
	"plinth/engine/geom"
	"plinth/engine/internal/bvh"
)

const (
	// ManyFaces is the fewest whose Tree takes a noticeable time, and so has several in each leaf.
	ManyFaces = 20_000
	leafFaces = 8
)

// Tree finds a mesh's faces by their place: its triangles, lines or points, by their numbers. It never changes.
type Tree struct {
	Mesh   *Mesh
	leaves bvh.Tree
	order  []int32 // of the faces along a space-filling curve; nil if each leaf is one face
}

// NewTree takes about a tenth of a second for a million faces.
func NewTree(m *Mesh) *Tree {
	t, leaves := &Tree{Mesh: m}, len(m.Indices)/m.Mode.Corners()
	if leaves >= ManyFaces {
		t.order = m.alongCurve()
		leaves = (leaves + leafFaces - 1) / leafFaces
	}
	t.leaves.Expect(leaves)
	for leaf := range int32(leaves) {
		b := geom.EmptyBox()
		t.each(leaf, func(face int32) bool {
			for i, n := 0, m.Mode.Corners(); i < n; i++ {
				b.Add(m.Corner(n*int(face) + i))
			}
			return true
		})
		t.leaves.Set(leaf, &b)
	}
	t.leaves.Commit()
	t.leaves.Trim()
	return t
}

// alongCurve sorts the faces by the Morton codes of their first corners, with a radix sort.
func (m *Mesh) alongCurve() []int32 {
	const bits, digits = 10, 3 // to an axis, which is also a digit's size
	var spread [1 << bits]uint64
	for i := range spread {
		spread[i] = spread[i>>1]<<3 | uint64(i&1)
	}
	size, n := m.Bounds.Size(), m.Mode.Corners()
	scale := (1<<bits - 1) / max(size[0], size[1], size[2], 1e-30)
	keyed, spare := make([]uint64, len(m.Indices)/n), make([]uint64, len(m.Indices)/n)
	for face := range keyed {
		var code uint64
		for axis, x := range m.Positions[m.Indices[n*face]] {
			code |= spread[int((float64(x)-m.Bounds.Min[axis])*scale)&(1<<bits-1)] << axis
		}
		keyed[face] = code<<32 | uint64(face)
	}
	for digit := range digits {
		var starts [1<<bits + 1]int
		shift := 32 + bits*digit
		for _, key := range keyed {
			starts[key>>shift&(1<<bits-1)+1]++
		}
		for i := range 1 << bits {
			starts[i+1] += starts[i]
		}
		for _, key := range keyed {
			at := &starts[key>>shift&(1<<bits-1)]
			spare[*at] = key
			*at++
		}
		keyed, spare = spare, keyed
	}
	order := make([]int32, len(keyed))
	for i, key := range keyed {
		order[i] = int32(key)
	}
	return order
}

func (t *Tree) each(leaf int32, visit func(face int32) bool) bool {
	if t.order == nil {
		return visit(leaf)
	}
	for _, face := range t.order[leafFaces*int(leaf) : min(leafFaces*int(leaf+1), len(t.order))] {
		if !visit(face) {
			return false
		}
	}
	return true
}

// Ray visits the faces that r may meet within limit, roughly nearest first. Visit returns the limit to go on with.
func (t *Tree) Ray(r geom.Ray, limit float64, visit func(face int32) float64) {
	t.leaves.Ray(r, limit, func(leaf int32) float64 {
		t.each(leaf, func(face int32) bool {
			limit = visit(face)
			return true
		})
		return limit
	})
}

// Box visits the faces that may touch b, until visit returns false.
func (t *Tree) Box(b *geom.Box, visit func(face int32) bool) {
	t.leaves.Box(b, func(leaf int32) bool { return t.each(leaf, visit) })
}

// Branch is some faces that lie together.
type Branch struct {
	*Tree
	node bvh.Node
}

// Root returns all of them. The mesh must have some.
func (t *Tree) Root() Branch { return Branch{t, t.leaves.Root()} }

// Bounds may be slightly too large.
func (b Branch) Bounds() geom.Box { return b.leaves.BoundsOf(b.node) }

// Halves is false for a leaf.
func (b Branch) Halves() (halves [2]Branch, ok bool) {
	left, right, ok := b.leaves.Children(b.node)
	return [2]Branch{{b.Tree, left}, {b.Tree, right}}, ok
}

// Faces visits those of a leaf, until visit returns false.
func (b Branch) Faces(visit func(face int32) bool) { b.each(b.leaves.Item(b.node), visit) }
