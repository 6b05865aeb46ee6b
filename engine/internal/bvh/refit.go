package bvh

import (
	"slices"

	"plinth/engine/geom"
)

// Branches is the most parts in which a tree is refitted.
const Branches = 1 << branchDepth

const branchDepth = 5

// Clone returns a tree of its own.
func (t *Tree) Clone() Tree {
	return Tree{nodes: slices.Clone(t.nodes), free: slices.Clone(t.free), root: t.root, leaves: slices.Clone(t.leaves), count: t.count, built: t.built, grafted: t.grafted}
}

// Nudge gives an item another box, and reports false if it is not in the tree.
// Several goroutines may nudge different items. Queries are wrong until each
// branch has been refitted, and then the top.
func (t *Tree) Nudge(item int32, b *geom.Box) bool {
	if int(item) >= len(t.leaves) || t.leaves[item] == 0 {
		return false
	}
	t.nodes[t.leaves[item]].enclose(b)
	return true
}

// RefitBranch refits one of the Branches. Several goroutines may refit different ones.
func (t *Tree) RefitBranch(branch int) {
	i := t.root
	for bit := 0; i != 0 && bit < branchDepth; bit++ {
		if n := &t.nodes[i]; n.left == 0 || branch>>bit&1 == 0 { // above the branches, a leaf leads to none
			i = n.left
		} else {
			i = n.right
		}
	}
	t.costs[branch] = 0
	if i != 0 {
		t.costs[branch] = t.refit(i)
	}
}

// RefitTop refits what lies above the branches, and builds the tree anew if its items have strayed too far.
func (t *Tree) RefitTop() {
	if t.root == 0 {
		return
	}
	cost := t.refitTop(t.root, branchDepth)
	for _, branch := range t.costs {
		cost += branch
	}
	if cost > 2*t.built {
		t.rebuild(nil)
	}
}

func (t *Tree) refitTop(i int32, depth int) float64 {
	n := &t.nodes[i]
	if depth == 0 || n.left == 0 {
		return 0
	}
	cost := t.refitTop(n.left, depth-1) + t.refitTop(n.right, depth-1)
	t.fit(n)
	return cost + n.cost()
}

// Bytes estimates the memory that the tree holds.
func (t *Tree) Bytes() int { return 40*len(t.nodes) + 4*len(t.leaves) + 28*cap(t.spare) }
