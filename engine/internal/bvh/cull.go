package bvh

import (
	"container/heap"

	"plinth/engine/geom"
)

// Verdict is what a [Culler] makes of a box.
type Verdict uint8

// The verdicts.
const (
	Hidden Verdict = iota // and so is all within it
	Open                  // what is within it is to be judged too
	Later                 // it is to be judged again, once all that is near has been visited
	Shown                 // and so is all within it
)

// Culler decides what shows, by what it has been shown so far. It may not keep a box.
type Culler interface {
	// Near is asked first, strictly nearest first. It says Hidden, Open or Later.
	Near(*geom.Box) Verdict
	// Turn is called between the two.
	Turn()
	// Far is then asked about what was put off, in a rough order. It says Hidden, Open or Shown.
	Far(*geom.Box) Verdict
}

// Cull is Frustum for the items that a Culler lets through, which may be nil.
func (t *Tree) Cull(f *geom.Frustum, eye geom.Vec3, c Culler, visit func(item int32, b *geom.Box)) {
	if t.root == 0 {
		return
	}
	q := cullQuery{frustumQuery: frustumQuery{nodes: t.nodes, f: f, forward: geom.Narrow(f[4].Normal)}, eye: eye, culler: c, visit: visit}
	if c == nil {
		q.far(t.root, 1<<len(f)-1, Shown)
		return
	}
	var later []queued
	for q.push(t.root, 1<<len(f)-1); len(q.queue) > 0; {
		next := q.pop()
		n := &t.nodes[next.node]
		q.box = n.wide()
		switch verdict := c.Near(&q.box); {
		case verdict == Later:
			later = append(later, next)
		case verdict == Hidden:
		case n.left == 0:
			visit(n.right, &q.box)
		default:
			q.push(n.left, next.planes)
			q.push(n.right, next.planes)
		}
	}
	c.Turn()
	for _, each := range later {
		q.far(each.node, each.planes, Open)
	}
}

type cullQuery struct {
	frustumQuery
	eye    geom.Vec3
	culler Culler
	visit  func(int32, *geom.Box)
	queue  byDistance
	box    geom.Box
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

// Push takes the one that has been appended, and Pop leaves its own to be read, so that neither allocates.
func (h *byDistance) Push(any) {}
func (h *byDistance) Pop() any { return nil }

func (q *cullQuery) push(i int32, planes uint8) {
	n := &q.nodes[i]
	planes, touches := q.straddled(n, planes)
	if !touches {
		return
	}
	var distance float64
	for axis, at := range q.eye {
		gap := max(float64(n.min[axis])-at, at-float64(n.max[axis]), 0)
		distance += gap * gap
	}
	q.queue = append(q.queue, queued{distance, i, planes})
	heap.Push(&q.queue, nil)
}

func (q *cullQuery) pop() (nearest queued) {
	heap.Pop(&q.queue)
	last := len(q.queue) - 1
	nearest, q.queue = q.queue[last], q.queue[:last]
	return nearest
}

func (q *cullQuery) far(i int32, planes uint8, verdict Verdict) {
	n, touches := &q.nodes[i], true
	if planes != 0 {
		planes, touches = q.straddled(n, planes)
	}
	if !touches {
		return
	}
	if verdict == Open || n.left == 0 {
		q.box = n.wide()
	}
	if verdict == Open {
		verdict = q.culler.Far(&q.box)
	}
	switch {
	case verdict == Hidden:
	case n.left == 0:
		q.visit(n.right, &q.box)
	default:
		first, second := q.ordered(n)
		q.far(first, planes, verdict)
		q.far(second, planes, verdict)
	}
}
