package bvh

import "plinth/engine/geom"

// Node is a place in a tree, for a walk of one's own. It is valid until the next Commit.
type Node int32

// Root returns the top of a tree that is not empty.
func (t *Tree) Root() Node { return Node(t.root) }

// BoundsOf may be slightly too large.
func (t *Tree) BoundsOf(n Node) geom.Box { return t.nodes[n].wide() }

// Children is false for a leaf.
func (t *Tree) Children(n Node) (left, right Node, ok bool) {
	return Node(t.nodes[n].left), Node(t.nodes[n].right), t.nodes[n].left != 0
}

// Item returns a leaf's.
func (t *Tree) Item(leaf Node) int32 { return t.nodes[leaf].right }

// Trim lets go of the room that the tree keeps for changes.
func (t *Tree) Trim() { t.pending, t.spare = nil, nil }
