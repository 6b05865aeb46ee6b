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
	if moves == 0 {
		return nil
	}
	w.begin(0)
	if moves < manyMoves || moves < len(w.flags)/32 {
		w.swapFew()
	} else {
		err = w.swapMany(q)
	}
	l.lagging = true
	w.Commit()
	if slot := scene.Slot(l.firstInvalid.Swap(0)); slot != scene.Root {
		err = fmt.Errorf("%s was moved out of range: %w", w.Scene.Path(slot), scene.TransformType.Check(l.next(slot)))
	}
	w.DiscardMoves()
	return err
}

// DiscardMoves forgets what has been moved since the last Swap.
func (w *World) DiscardMoves() {
	l := w.live
	for i := range l.dirty {
		if l.dirty[i].Swap(false) {
			clear(l.written[i*block : (i+1)*block])
			clear(l.teleported[i*block : (i+1)*block])
		}
	}
}

// take copies one entity's next transform.
func (l *live) take(slot scene.Slot) {
	if l.next(slot).Valid() {
		*l.now(slot), l.state[slot] = *l.next(slot), l.state[slot]|own|lagging
		return
	}
	for lowest := l.firstInvalid.Load(); (lowest == 0 || int32(slot) < lowest) && !l.firstInvalid.CompareAndSwap(lowest, int32(slot)); {
		lowest = l.firstInvalid.Load()
	}
}

func (l *live) eachWritten(visit func(scene.Slot)) {
	for i := range l.dirty {
		for slot := i * block; l.dirty[i].Load(); slot++ {
			skip := bytes.IndexByte(l.written[slot:(i+1)*block], 1)
			slot += skip
			if skip < 0 {
				break
			}
			visit(scene.Slot(slot))
		}
	}
}

func (w *World) swapFew() {
	w.live.eachWritten(func(slot scene.Slot) {
		w.live.take(slot)
		w.flags[slot] |= moved | turned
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
	followers := w.followers.Load()
	for _, u := range followers.serial {
		w.Moving(func(slot scene.Slot) { u.Update(slot, Moved) })
	}
	for _, m := range followers.movers {
		m.RefitTop()
	}
	for i := 0; l.odd.Load() && i < len(w.flags); i++ {
		if l.state[i]&unplaced != 0 {
			l.state[i] &^= unplaced
			w.notify(scene.Slot(i), Moved)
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
	l, m := w.live, w.Matrix(slot)
	if l.written[slot] != 0 {
		l.take(slot)
	}
	local := w.Local(slot).Matrix()
	*m = parent.Mul(&local)
	for _, mover := range w.followers.Load().movers {
		if !mover.Move(slot, m) {
			l.state[slot] |= unplaced
			l.odd.Store(true)
		}
	}
	for child := range w.Scene.Children(slot) {
		w.swapBelow(child, m)
	}
}

func (w *World) refitBranch(c *task.Context) {
	for _, m := range w.followers.Load().movers {
		m.RefitBranch(c.From)
	}
}
