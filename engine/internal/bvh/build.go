package bvh

import (
	"slices"
	"sync"
)

// parallelSeeds is the fewest items that are worth another core.
const parallelSeeds = 4096

// refit updates the boxes below a node and returns the sum of the inner ones' costs.
func (t *Tree) refit(i int32) float64 {
	n := &t.nodes[i]
	if n.left == 0 {
		return 0
	}
	cost := t.refit(n.left) + t.refit(n.right)
	t.fit(n)
	return cost + n.cost()
}

// seed is an item while the tree is built.
type seed struct {
	box
	item int32
}

// center is doubled.
func (s *seed) center(axis int) float32 { return s.min[axis] + s.max[axis] }

// rebuild builds the tree anew from its leaves and more.
func (t *Tree) rebuild(more []seed) {
	if more == nil {
		t.spare = slices.Grow(t.spare, t.count)
		more = t.spare
	}
	seeds := slices.Grow(more, t.count-len(more))
	for item, leaf := range t.leaves {
		if leaf > 0 {
			seeds = append(seeds, seed{t.nodes[leaf].box, int32(item)})
		}
	}
	t.nodes, t.free, t.root, t.built, t.grafted = t.nodes[:1], t.free[:0], 0, 0, false
	t.graft(seeds)
}

// graft builds a tree of seeds, and hangs it beside the root.
func (t *Tree) graft(seeds []seed) {
	if len(seeds) == 0 {
		return
	}
	top := int32(len(t.nodes))
	needed := len(t.nodes) + 2*len(seeds)
	if needed > cap(t.nodes) { // with room for as many again, which costs nothing until it is written
		t.nodes = append(make([]node, 0, 2*needed+64), t.nodes...)
	}
	t.nodes = t.nodes[:needed-1]
	t.built += t.build(seeds, spread(seeds), top, 0)
	if old := t.root; old != 0 {
		t.root, t.grafted = t.allocate(node{left: old, right: top}), true
		t.nodes[old].parent, t.nodes[top].parent = t.root, t.root
		t.fit(&t.nodes[t.root])
		t.built += t.nodes[t.root].cost()
	} else {
		t.root = top
	}
}

func spread(seeds []seed) (b box) {
	for axis := range 3 {
		low := seeds[0].center(axis)
		high := low
		for i := range seeds {
			if x := seeds[i].center(axis); x < low {
				low = x
			} else if x > high {
				high = x
			}
		}
		b.min[axis], b.max[axis] = low, high
	}
	return b
}

// build fills the nodes from i on, of which it needs one fewer than twice the
// seeds, and returns their cost. It halves cell, which holds the seeds' centres, across its longest side.
func (t *Tree) build(seeds []seed, cell box, i, parent int32) (cost float64) {
	if len(seeds) == 1 {
		t.nodes[i], t.leaves[seeds[0].item] = node{box: seeds[0].box, parent: parent, right: seeds[0].item}, i
		return 0
	}
	n, low, high := 1, cell, cell
	if len(seeds) > 2 {
		n = split(seeds, &low, &high)
		if n == 0 || n == len(seeds) { // the cell was too loose
			low = spread(seeds)
			high = low
			n = split(seeds, &low, &high)
			if n == 0 || n == len(seeds) {
				n = len(seeds) / 2
			}
		}
	}
	inner := &t.nodes[i]
	*inner = node{parent: parent, left: i + 1, right: i + 2*int32(n)}
	if min(n, len(seeds)-n) < parallelSeeds {
		cost = t.build(seeds[:n], low, inner.left, i) + t.build(seeds[n:], high, inner.right, i)
	} else {
		cost = t.buildBoth(seeds[:n], seeds[n:], low, high, i)
	}
	t.fit(inner)
	return cost + inner.cost()
}

func (t *Tree) buildBoth(left, right []seed, low, high box, i int32) float64 {
	var other sync.WaitGroup
	var leftCost float64
	other.Go(func() { leftCost = t.build(left, low, t.nodes[i].left, i) })
	rightCost := t.build(right, high, t.nodes[i].right, i)
	other.Wait()
	return leftCost + rightCost
}

// split cuts a cell, of which it is given two copies, in half. It moves the seeds in the lower half to the front, and counts them.
func split(seeds []seed, low, high *box) (n int) {
	axis := 0
	for other := 1; other < 3; other++ {
		if low.max[other]-low.min[other] > low.max[axis]-low.min[axis] {
			axis = other
		}
	}
	middle := low.min[axis] + (low.max[axis]-low.min[axis])/2
	low.max[axis], high.min[axis] = middle, middle
	for end := len(seeds); n < end; {
		if seeds[n].center(axis) < middle {
			n++
		} else {
			end--
			if seeds[end].center(axis) < middle {
				seeds[n], seeds[end] = seeds[end], seeds[n]
				n++
			}
		}
	}
	return n
}
