package bvh

// maxTilt is how much taller than its sibling a subtree may grow before it is rotated.
const maxTilt = 4

func (t *Tree) move(leaf int32, to *box) {
	n := &t.nodes[leaf]
	if n.parent != 0 {
		grown := t.nodes[n.parent].box
		before := grown.cost()
		grown.join(to)
		if grown.cost() <= before { // still within its parent
			n.box = *to
			t.refitUp(n.parent)
			return
		}
	}
	t.detach(leaf)
	n.box = *to
	t.attach(leaf)
}

func (t *Tree) attach(leaf int32) {
	if t.root == 0 {
		t.root, t.nodes[leaf].parent = leaf, 0
		return
	}
	b := t.nodes[leaf].box
	growth := func(i int32) float64 {
		grown := t.nodes[i].box
		before := grown.cost()
		grown.join(&b)
		return grown.cost() - before*0.99 // of two that need not grow, the smaller wins
	}
	sibling := t.root
	for n := &t.nodes[sibling]; n.left != 0; n = &t.nodes[sibling] {
		sibling = n.left
		if growth(n.right) < growth(n.left) {
			sibling = n.right
		}
	}
	pair := t.allocate(node{left: sibling, right: leaf})
	t.replace(sibling, pair, t.nodes[sibling].parent)
	t.nodes[sibling].parent, t.nodes[leaf].parent = pair, pair
	t.refitUp(pair)
}

func (t *Tree) detach(leaf int32) {
	pair := t.nodes[leaf].parent
	if pair == 0 {
		t.root = 0
		return
	}
	n := t.nodes[pair]
	t.replace(pair, n.left+n.right-leaf, n.parent)
	t.free = append(t.free, pair)
	t.refitUp(n.parent)
}

// replace hangs with where old hung under parent.
func (t *Tree) replace(old, with, parent int32) {
	t.nodes[with].parent = parent
	switch n := &t.nodes[parent]; {
	case parent == 0:
		t.root = with
	case n.left == old:
		n.left = with
	default:
		n.right = with
	}
}

// refitUp refits and balances from a node up, until nothing changes.
func (t *Tree) refitUp(i int32) {
	for i != 0 {
		n := &t.nodes[i]
		before := *n
		short, tall := n.left, n.right
		if t.nodes[short].height > t.nodes[tall].height {
			short, tall = tall, short
		}
		if inner := &t.nodes[tall]; inner.height-t.nodes[short].height > maxTilt {
			deep := inner.left
			if t.nodes[inner.right].height > t.nodes[deep].height {
				deep = inner.right
			}
			t.replace(deep, short, tall)
			t.replace(short, deep, i)
			t.fit(inner)
		}
		t.fit(n)
		if *n == before {
			return
		}
		i = n.parent
	}
}
