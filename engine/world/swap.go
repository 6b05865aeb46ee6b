package world

import (
	"bytes"
	"fmt"

	"plinth/engine/geom"
	"plinth/engine/internal/bvh"
	"plinth/engine/scene"
	"plinth/engine/task"
)

// manyMoves is the fewest moved entities for which the trees are refitted whole, on all cores.
const manyMoves = 1024

// Swap makes what has been moved the present, at a cost in proportion to that.
// A transform that is out of range is left as it was, and is an error.
func (w *World) Swap(q *task.Queue) (err error) {
	l, moves := w.live, 0
	for i := range l.dirty {
		if l.dirty[i].Load() {
			moves += bytes.Count(l.written[i*block:(i+1)*block], []byte{1})
		}
	}
	switch {
	case moves == 0:
		return nil
	case moves < manyMoves || moves < len(w.entities)/32:
		w.swapFew()
	default:
		err = w.swapMany(q)
	}
	l.lagging = true
	w.commit()
	if slot := scene.Slot(l.spoiled.Swap(0)); slot != scene.Root {
		err = fmt.Errorf("%s was moved out of range: %w", w.Scene.Path(slot), scene.TransformType.Check(l.next(slot)))
	}
	w.Drop()
	return err
}

// Drop forgets what has been moved since the last Swap.
func (w *World) Drop() {
	l := w.live
	for i := range l.dirty {
		if l.dirty[i].Swap(false) {
			clear(l.written[i*block : (i+1)*block])
			clear(l.leapt[i*block : (i+1)*block])
		}
	}
}

// take copies one entity's next transform.
func (l *live) take(slot scene.Slot) {
	if l.next(slot).Valid() {
		*l.now(slot), l.state[slot] = *l.next(slot), l.state[slot]|own|lagging
		return
	}
	for lowest := l.spoiled.Load(); (lowest == 0 || int32(slot) < lowest) && !l.spoiled.CompareAndSwap(lowest, int32(slot)); {
		lowest = l.spoiled.Load()
	}
}

func (l *live) eachWritten(visit func(scene.Slot)) {
	for i := range l.dirty {
		for slot := i * block; l.dirty[i].Load(); slot++ {
			skip := bytes.IndexByte(l.written[slot:(i+1)*block], 1)
			if slot += skip; skip < 0 {
				break
			}
			visit(scene.Slot(slot))
		}
	}
}

func (w *World) swapFew() {
	w.live.eachWritten(func(slot scene.Slot) {
		w.live.take(slot)
		w.live.solids.outdate(slot)
		w.entities[slot].flags |= moved | turned
	})
	w.live.eachWritten(w.refresh)
}

func (w *World) swapMany(q *task.Queue) error {
	const swapping = "Transforms"
	l := w.live
	for i := range l.dirty {
		if l.dirty[i].Load() {
			q.Add(task.Task{Name: swapping, Run: l.swap, From: i * block, To: (i + 1) * block})
		}
	}
	for branch := range bvh.Branches {
		q.AfterAll(q.Add(task.Task{Name: "Bounds", Run: l.refit, From: branch}), swapping)
	}
	err := q.Run()
	if len(w.feeds) > 0 {
		w.Moving(w.tell)
	}
	w.objects.tree.RefitTop()
	w.markers.RefitTop()
	l.solids.tree.RefitTop()
	for i := 0; l.odd.Load() && i < len(w.entities); i++ {
		if l.state[i]&unplaced != 0 {
			l.state[i] &^= unplaced
			w.present(scene.Slot(i), false, true)
			l.solids.outdate(scene.Slot(i))
		}
	}
	l.odd.Store(false)
	return err
}

// swapBlock leaves an entity whose ancestor is written to the task that has that ancestor.
func (w *World) swapBlock(c *task.Context) {
	written := w.live.written
	for slot := scene.Slot(c.From); slot < scene.Slot(c.To); slot++ {
		if written[slot] == 0 {
			continue
		}
		parent := w.Scene.Parent(slot)
		above := parent
		for above != scene.Root && written[above] == 0 {
			above = w.Scene.Parent(above)
		}
		if above == scene.Root {
			w.swapBelow(slot, w.Matrix(parent))
		}
	}
}

func (w *World) swapBelow(slot scene.Slot, parent *geom.Affine) {
	l, m, state := w.live, w.Matrix(slot), w.entities[slot]
	if l.written[slot] != 0 {
		l.take(slot)
	}
	local := w.Local(slot).Matrix()
	*m = parent.Mul(&local)
	placed := l.solids.nudge(slot, m)
	for i := state.object; i != 0; i = w.objects.all.at(i).next {
		var bounds geom.Box
		placed = w.objects.all.at(i).stand(m, &bounds) && w.objects.tree.Nudge(i, &bounds) && placed
	}
	if state.marked || state.object == 0 && state.flags&Hidden == 0 {
		placed = m.Within(reach) && w.markers.Nudge(int32(slot), &geom.Box{Min: m.Origin, Max: m.Origin}) && placed
	}
	if !placed {
		l.state[slot] |= unplaced
		l.odd.Store(true)
	}
	for child := range w.Scene.Children(slot) {
		w.swapBelow(child, m)
	}
}

func (w *World) refitBranch(c *task.Context) {
	w.objects.tree.RefitBranch(c.From)
	w.markers.RefitBranch(c.From)
	w.live.solids.tree.RefitBranch(c.From)
}
