package bvh

import (
	"math"

	"plinth/engine/geom"
)

// Frustum visits the items whose boxes may touch f, roughly nearest first,
// until visit returns false. Inside says that the box lies wholly in f.
func (t *Tree) Frustum(f *geom.Frustum, visit func(item int32, inside bool) bool) {
	if t.root != 0 {
		q := frustumQuery{nodes: t.nodes, f: f, forward: geom.Narrow(f[4].Normal), visit: visit}
		q.descend(t.root, allPlanes)
	}
}

const allPlanes = 1<<len(geom.Frustum{}) - 1

type frustumQuery struct {
	nodes   []node
	f       *geom.Frustum
	forward [3]float32
	visit   func(int32, bool) bool
}

func (q *frustumQuery) descend(i int32, planes uint8) bool {
	n := &q.nodes[i]
	planes, touches := q.straddled(n, planes)
	if !touches {
		return true
	}
	if n.left == 0 {
		return q.visit(n.right, planes == 0)
	}
	first, second := q.ordered(n)
	return q.descend(first, planes) && q.descend(second, planes)
}

// straddled tests only the planes that the node's parent straddles, and returns those that the node does.
func (q *frustumQuery) straddled(n *node, planes uint8) (_ uint8, touches bool) {
	for p := 0; planes>>p != 0; p++ {
		if planes>>p&1 == 0 {
			continue
		}
		plane := &q.f[p]
		least, most := plane.Offset, plane.Offset
		for axis, along := range plane.Normal {
			low, high := along*float64(n.min[axis]), along*float64(n.max[axis])
			if along < 0 {
				low, high = high, low
			}
			least, most = least+low, most+high
		}
		if most < 0 {
			return 0, false
		}
		if least >= 0 {
			planes &^= 1 << p
		}
	}
	return planes, true
}

func (q *frustumQuery) ordered(n *node) (nearer, farther int32) {
	if n.height > 4 && q.depth(n.right) < q.depth(n.left) {
		return n.right, n.left
	}
	return n.left, n.right
}

func (q *frustumQuery) depth(i int32) float32 {
	n, f := &q.nodes[i], &q.forward
	return f[0]*(n.min[0]+n.max[0]) + f[1]*(n.min[1]+n.max[1]) + f[2]*(n.min[2]+n.max[2])
}

// Ray visits the items whose boxes r enters within limit, roughly nearest
// first. Visit returns the limit to go on with.
func (t *Tree) Ray(r geom.Ray, limit float64, visit func(item int32) float64) {
	if t.root != 0 {
		q := rayQuery{t.nodes, r, limit, visit}
		q.descend(t.root, q.entry(t.root))
	}
}

type rayQuery struct {
	nodes []node
	ray   geom.Ray
	limit float64
	visit func(int32) float64
}

func (q *rayQuery) descend(i int32, entry float64) {
	n := &q.nodes[i]
	switch {
	case !(entry <= q.limit):
	case n.left == 0:
		q.limit = q.visit(n.right)
	default:
		if left, right := q.entry(n.left), q.entry(n.right); right < left {
			q.descend(n.right, right)
			q.descend(n.left, left)
		} else {
			q.descend(n.left, left)
			q.descend(n.right, right)
		}
	}
}

// entry returns where the ray enters a node's box, or NaN if it misses.
func (q *rayQuery) entry(i int32) float64 {
	n, enter, leave := &q.nodes[i], 0.0, math.Inf(1)
	for axis, dir := range q.ray.Dir {
		low, high := float64(n.min[axis])-q.ray.Origin[axis], float64(n.max[axis])-q.ray.Origin[axis]
		switch {
		case dir > 0:
			enter, leave = max(enter, low/dir), min(leave, high/dir)
		case dir < 0:
			enter, leave = max(enter, high/dir), min(leave, low/dir)
		case low > 0 || high < 0:
			return math.NaN()
		}
	}
	enter *= 1 - 1e-12
	if enter > leave {
		return math.NaN()
	}
	return enter
}

// Beyond visits the items whose boxes stick out of b, which visit may grow.
func (t *Tree) Beyond(b *geom.Box, visit func(item int32)) {
	var descend func(i int32)
	descend = func(i int32) {
		switch n := &t.nodes[i]; {
		case b.Holds(n.wide()):
		case n.left == 0:
			visit(n.right)
		default:
			descend(n.left)
			descend(n.right)
		}
	}
	if t.root != 0 {
		descend(t.root)
	}
}

// Box visits the items whose boxes touch b until visit returns false, and reports whether it never did.
func (t *Tree) Box(b *geom.Box, visit func(item int32) bool) bool {
	return t.root == 0 || t.box(t.root, b, visit)
}

func (t *Tree) box(i int32, b *geom.Box, visit func(int32) bool) bool {
	n := &t.nodes[i]
	for axis := range 3 {
		if !(float64(n.min[axis]) <= b.Max[axis] && float64(n.max[axis]) >= b.Min[axis]) {
			return true
		}
	}
	if n.left == 0 {
		return visit(n.right)
	}
	return t.box(n.left, b, visit) && t.box(n.right, b, visit)
}
