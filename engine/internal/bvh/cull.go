package bvh

import "plinth/engine/geom"

// Verdict is what a [Judge] makes of a box.
type Verdict uint8

// The verdicts.
const (
	Hidden Verdict = iota // and so is all within it
	Open                  // what is within it is to be judged too
	Shown                 // and so is all within it
)

// Judge may not keep the box.
type Judge func(*geom.Box) Verdict

// Cull is Frustum for the items that a judge, which may be nil, lets through. They keep their order, whatever it hides.
func (t *Tree) Cull(f *geom.Frustum, judge Judge, visit func(item int32, b *geom.Box)) {
	q, verdict := cullQuery{frustumQuery: frustumQuery{nodes: t.nodes, f: f, forward: geom.Narrow(f[4].Normal)}, judge: judge, visit: visit}, Open
	if judge == nil {
		verdict = Shown
	}
	if t.root != 0 {
		q.descend(t.root, allPlanes, verdict)
	}
}

type cullQuery struct {
	frustumQuery
	judge Judge
	visit func(int32, *geom.Box)
	box   geom.Box
}

func (q *cullQuery) descend(i int32, planes uint8, verdict Verdict) {
	n, touches := &q.nodes[i], true
	if planes != 0 {
		planes, touches = q.straddled(n, planes)
	}
	if !touches {
		return
	}
	if verdict == Open || n.left == 0 {
		for axis := range 3 {
			q.box.Min[axis], q.box.Max[axis] = float64(n.min[axis]), float64(n.max[axis])
		}
	}
	if verdict == Open {
		verdict = q.judge(&q.box)
	}
	switch {
	case verdict == Hidden:
	case n.left == 0:
		q.visit(n.right, &q.box)
	default:
		first, second := q.ordered(n)
		q.descend(first, planes, verdict)
		q.descend(second, planes, verdict)
	}
}
