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

// cost is the cost of a box; unlike its area, it tells flat and thin ones apart too.
func (b *box) cost() float64 {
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
	grafted bool    // since then
	costs   [Branches]float64
	spare   []seed // for the next rebuild, since items that keep moving need one now and then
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
	items := len(t.leaves)
	for i := range t.pending {
		items = max(items, int(t.pending[i].item)+1)
	}
	t.leaves = append(t.leaves, make([]int32, items-len(t.leaves))...)
	if len(t.pending) > 8+t.count/16 {
		t.commitMany()
	} else {
		t.commitEach()
	}
	t.pending = t.pending[:0]
}

func (t *Tree) commitEach() {
	for i := range t.pending {
		switch c, leaf := &t.pending[i], t.leaves[t.pending[i].item]; {
		case c.remove && leaf == 0:
		case c.remove:
			t.detach(leaf)
			t.leaves[c.item], t.free, t.count = 0, append(t.free, leaf), t.count-1
		case leaf == 0:
			leaf = t.allocate(node{box: c.box, right: c.item})
			t.leaves[c.item], t.count = leaf, t.count+1
			t.attach(leaf)
		default:
			t.move(leaf, &c.box)
		}
	}
}

// commitMany refits for what has moved, as long as the tree stays good, and
// grafts on what is new, once. Anything more builds it anew.
func (t *Tree) commitMany() {
	var added []seed // meanwhile, the leaf of added[i] is -1-i
	moved, removed := false, false
	for i := range t.pending {
		switch c, leaf := &t.pending[i], t.leaves[t.pending[i].item]; {
		case c.remove && leaf == 0:
		case c.remove:
			if last := len(added) - 1; leaf < 0 {
				added[-1-leaf], t.leaves[added[last].item], added = added[last], leaf, added[:last]
			}
			t.leaves[c.item], t.count, removed = 0, t.count-1, removed || leaf > 0
		case leaf == 0:
			if added == nil {
				added = make([]seed, 0, len(t.pending)-i)
			}
			added, t.leaves[c.item], t.count = append(added, seed{c.box, c.item}), int32(-1-len(added)), t.count+1
		case leaf < 0:
			added[-1-leaf].box = c.box
		default:
			t.nodes[leaf].box, moved = c.box, true
		}
	}
	if removed || t.grafted && len(added) > 0 || moved && t.refit(t.root) > 1.5*t.built {
		t.rebuild(added)
	} else {
		t.graft(added)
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
