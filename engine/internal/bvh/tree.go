// Package bvh is a bounding-volume tree over numbered items. A few changes are
// made in place, in logarithmic time; many at once refit or rebuild the tree.
package bvh

import (
	"math"
	"slices"

	"plinth/engine/geom"
)

type box struct{ min, max [3]float32 }

// enclose makes b a little wider than exact, so that rounding to float32 loses nothing.
func (b *box) enclose(exact *geom.Box) {
	for i := range 3 {
		b.min[i] = float32(exact.Min[i] - math.Abs(exact.Min[i])*0x1p-22 - 1e-30)
		b.max[i] = float32(exact.Max[i] + math.Abs(exact.Max[i])*0x1p-22 + 1e-30)
	}
}

func (b *box) join(other *box) {
	for i := range 3 {
		if other.min[i] < b.min[i] {
			b.min[i] = other.min[i]
		}
		if other.max[i] > b.max[i] {
			b.max[i] = other.max[i]
		}
	}
}

// girth is the cost of a box; unlike its area, it tells flat and thin ones apart too.
func (b *box) girth() float64 {
	return float64(b.max[0]-b.min[0]) + float64(b.max[1]-b.min[1]) + float64(b.max[2]-b.min[2])
}

// node 0 is none. A leaf has no left child, and its item in place of the right.
type node struct {
	box
	parent, left, right, height int32
}

// Tree is empty as it is declared. Queries see Set and Remove only after Commit.
type Tree struct {
	nodes   []node
	free    []int32
	root    int32
	leaves  []int32 // by item
	count   int
	pending []change
	built   float64 // the cost of the tree when it was last built
}

type change struct {
	box
	item   int32
	remove bool
}

// Expect makes room for n calls to Set or Remove.
func (t *Tree) Expect(n int) { t.pending = slices.Grow(t.pending, n) }

// Set adds an item or moves it. The box must be finite.
func (t *Tree) Set(item int32, b *geom.Box) {
	t.pending = append(t.pending, change{item: item})
	t.pending[len(t.pending)-1].enclose(b)
}

// Remove takes an item out, if it is in.
func (t *Tree) Remove(item int32) { t.pending = append(t.pending, change{item: item, remove: true}) }

// Bounds returns a box round all items, which may be slightly too large.
func (t *Tree) Bounds() geom.Box {
	if t.root == 0 {
		return geom.EmptyBox()
	}
	return t.nodes[t.root].wide()
}

func (b *box) wide() geom.Box { return geom.Box{Min: geom.Wide(b.min), Max: geom.Wide(b.max)} }

// Commit carries out the calls to Set and Remove, in their order.
func (t *Tree) Commit() {
	if len(t.nodes) == 0 {
		t.nodes = append(t.nodes, node{})
	}
	bulk, reshaped := len(t.pending) > 8+t.count/16, false
	if added := len(t.pending) - len(t.free); bulk && t.count == 0 {
		t.nodes, t.leaves = slices.Grow(t.nodes, max(added, 0)), slices.Grow(t.leaves, max(added, 0))
	}
	for i := range t.pending {
		c := &t.pending[i]
		for int(c.item) >= len(t.leaves) {
			t.leaves = append(t.leaves, 0)
		}
		switch leaf := t.leaves[c.item]; {
		case c.remove && leaf == 0:
		case c.remove:
			if !bulk {
				t.detach(leaf)
			}
			t.leaves[c.item], t.free, t.count, reshaped = 0, append(t.free, leaf), t.count-1, true
		case leaf == 0:
			leaf = t.allocate(node{box: c.box, right: c.item})
			t.leaves[c.item], t.count, reshaped = leaf, t.count+1, true
			if !bulk {
				t.attach(leaf)
			}
		case bulk:
			t.nodes[leaf].box = c.box
		default:
			t.move(leaf, &c.box)
		}
	}
	t.pending = t.pending[:0]
	if bulk && (reshaped || t.root != 0 && t.refit(t.root) > 1.5*t.built) {
		t.rebuild()
	}
}

func (t *Tree) allocate(n node) int32 {
	if last := len(t.free) - 1; last >= 0 {
		i := t.free[last]
		t.nodes[i], t.free = n, t.free[:last]
		return i
	}
	t.nodes = append(t.nodes, n)
	return int32(len(t.nodes) - 1)
}

// fit makes an inner node hold its children.
func (t *Tree) fit(n *node) {
	left, right := &t.nodes[n.left], &t.nodes[n.right]
	n.box, n.height = left.box, 1+max(left.height, right.height)
	n.join(&right.box)
}
