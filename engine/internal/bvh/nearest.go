package bvh

import (
	"container/heap"

	"plinth/engine/geom"
)

// Nearest visits the items in f strictly by their boxes' distance from an eye, and passes over all within a box that is not worth it.
// An item is visited right after its own box has been found so. Neither function may keep a box.
func (t *Tree) Nearest(f *geom.Frustum, eye geom.Vec3, worth func(*geom.Box) bool, visit func(item int32, b *geom.Box)) {
	q, queue := frustumQuery{nodes: t.nodes, f: f}, new(byDistance)
	push := func(i int32, planes uint8) {
		n := &t.nodes[i]
		if planes, touches := q.straddled(n, planes); touches {
			var distance float64
			for axis, at := range eye {
				gap := max(float64(n.min[axis])-at, at-float64(n.max[axis]), 0)
				distance += gap * gap
			}
			heap.Push(queue, queued{distance, i, planes})
		}
	}
	if t.root != 0 {
		push(t.root, allPlanes)
	}
	for box := new(geom.Box); queue.Len() > 0; {
		next := heap.Pop(queue).(queued)
		n := &t.nodes[next.node]
		*box = n.wide()
		switch {
		case !worth(box):
		case n.left == 0:
			visit(n.right, box)
		default:
			push(n.left, next.planes)
			push(n.right, next.planes)
		}
	}
}

type queued struct {
	distance float64 // squared
	node     int32
	planes   uint8
}

type byDistance []queued

func (h *byDistance) Len() int           { return len(*h) }
func (h *byDistance) Less(i, j int) bool { return (*h)[i].distance < (*h)[j].distance }
func (h *byDistance) Swap(i, j int)      { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }
func (h *byDistance) Push(x any)         { *h = append(*h, x.(queued)) }

func (h *byDistance) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
