package bvh

import "slices"

// refit mends the boxes below a node and returns the sum of the inner ones' girths.
func (t *Tree) refit(i int32) float64 {
	n := &t.nodes[i]
	if n.left == 0 {
		return 0
	}
	cost := t.refit(n.left) + t.refit(n.right)
	t.fit(n)
	return cost + n.girth()
}

// seed is an item while the tree is built.
type seed struct {
	center [3]float32
	leaf   int32
}

func (t *Tree) rebuild() {
	seeds := make([]seed, 0, t.count)
	for _, leaf := range t.leaves {
		if b := &t.nodes[leaf].box; leaf != 0 {
			seeds = append(seeds, seed{[3]float32{b.min[0] + b.max[0], b.min[1] + b.max[1], b.min[2] + b.max[2]}, leaf})
		}
	}
	old := t.nodes
	t.nodes, t.free, t.root, t.built = make([]node, 1, 1+2*len(seeds)+len(seeds)/8), nil, 0, 0
	if len(seeds) > 0 {
		t.root = t.build(seeds, spread(seeds), old, 0)
	}
}

func spread(seeds []seed) box {
	b := box{seeds[0].center, seeds[0].center}
	for i := range seeds {
		b.join(&box{seeds[i].center, seeds[i].center})
	}
	return b
}

// build halves cell, which holds the seeds' centres, across its longest side.
func (t *Tree) build(seeds []seed, cell box, old []node, parent int32) int32 {
	i := int32(len(t.nodes))
	if len(seeds) == 1 {
		leaf := old[seeds[0].leaf]
		leaf.parent, t.leaves[leaf.right] = parent, i
		t.nodes = append(t.nodes, leaf)
		return i
	}
	t.nodes = append(t.nodes, node{parent: parent})
	n, low, high := split(seeds, cell)
	if n == 0 || n == len(seeds) { // the cell was too loose
		if n, low, high = split(seeds, spread(seeds)); n == 0 || n == len(seeds) {
			n = len(seeds) / 2
		}
	}
	left := t.build(seeds[:n], low, old, i)
	right := t.build(seeds[n:], high, old, i)
	inner := &t.nodes[i]
	inner.left, inner.right = left, right
	t.fit(inner)
	t.built += inner.girth()
	return i
}

// split moves the seeds in the lower half of cell to the front, and counts them.
func split(seeds []seed, cell box) (n int, low, high box) {
	sides := [3]float32{cell.max[0] - cell.min[0], cell.max[1] - cell.min[1], cell.max[2] - cell.min[2]}
	axis := max(0, slices.Index(sides[:], max(sides[0], sides[1], sides[2])))
	middle := cell.min[axis] + sides[axis]/2
	for i := range seeds {
		s := seeds[i]
		seeds[i], seeds[n] = seeds[n], s
		if s.center[axis] < middle {
			n++
		}
	}
	low, high = cell, cell
	low.max[axis], high.min[axis] = middle, middle
	return n, low, high
}
