package world

import (
	"slices"
	"sync/atomic"

	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/task"
)

// live is the transforms of a running world, in two buffers: tasks read the
// last frame's and write the next. Until a system moves an entity, its record has its transform.
type live struct {
	revisions map[*schema.Type]int // for each [Roster]

	buffers    []atomic.Pointer[buffers] // by block; empty until something in it moves
	state      []liveState
	written    []byte        // 1 where next is valid
	teleported []bool        // where next is not reached by the way between
	dirty      []atomic.Bool // by block: some of it is written
	lagging    bool          // some record's Transform is behind
	dragged    dragged
	blocked    []blockedMove

	swap, refit  func(*task.Context) // bound once, so that a frame allocates nothing
	odd          atomic.Bool         // some entity's state has unplaced
	firstInvalid atomic.Int32        // the lowest slot whose next transform was not valid, or 0
}

type buffers struct{ now, next [block]scene.Transform }

func (l *live) now(slot scene.Slot) *scene.Transform {
	return &l.buffers[slot/block].Load().now[slot%block]
}
func (l *live) next(slot scene.Slot) *scene.Transform {
	return &l.buffers[slot/block].Load().next[slot%block]
}

type liveState uint8

const (
	own      liveState = 1 << iota // now has its transform
	lagging                        // and its record does not
	unplaced                       // it has entered or left the reach of the trees
)

// block is the slots that one task swaps.
const block = 2048

// Run lets systems move the world's entities.
func (w *World) Run() {
	w.live = &live{swap: w.swapBlock, refit: w.refitBranch}
	w.live.grow(w.Scene.Slots())
}

// Running reports whether Run has been called.
func (w *World) Running() bool { return w.live != nil }

func (l *live) grow(n int) {
	if n > len(l.state) {
		n = (n/block + 1) * block
		l.buffers, l.state = grown(l.buffers, n/block), grown(l.state, n)
		l.written, l.teleported, l.dirty = grown(l.written, n), grown(l.teleported, n), grown(l.dirty, n/block)
	}
}

func grown[T any](old []T, n int) []T {
	larger := make([]T, n)
	copy(larger, old)
	return larger
}

// Local returns an entity's transform as it is now, which is the last frame's while tasks run. The caller must not change it.
func (w *World) Local(slot scene.Slot) *scene.Transform {
	if w.live != nil && w.live.state[slot]&own != 0 {
		return w.live.now(slot)
	}
	return &w.Scene.At(slot).Transform
}

// Entity returns an entity's record as it is now. For one that a system has moved, that is a copy.
func (w *World) Entity(slot scene.Slot) *scene.Entity {
	e := w.Scene.At(slot)
	if w.live != nil && e != nil && w.live.state[slot]&lagging != 0 {
		e = e.Copy()
		e.Transform = w.live.rounded(slot, &e.Transform)
	}
	return e
}

// rounded leaves alone the axes that are as the record has them.
func (l *live) rounded(slot scene.Slot, record *scene.Transform) scene.Transform {
	t := geom.Transform(*record)
	t.SetRounded((*geom.Transform)(l.now(slot)))
	return scene.Transform(t)
}

// WriteBack brings the records of all that systems have moved up to date, for an edit to start from. No transaction may be open.
func (w *World) WriteBack() {
	l := w.live
	if l == nil || !l.lagging {
		return
	}
	for i, state := range l.state {
		if slot := scene.Slot(i); state&lagging != 0 {
			w.Scene.Restate(slot, l.rounded(slot, &w.Scene.At(slot).Transform))
			l.state[slot] &^= lagging
		}
	}
	l.lagging = false
}

// Move returns an entity's transform for the next frame, for the caller to
// change. Tasks that run at the same time must move different entities.
func (w *World) Move(slot scene.Slot) *scene.Transform {
	l := w.live
	if l.written[slot] == 0 {
		if dirty, b := &l.dirty[slot/block], &l.buffers[slot/block]; !dirty.Load() {
			if b.Load() == nil {
				b.CompareAndSwap(nil, new(buffers))
			}
			dirty.Store(true)
		}
		*l.next(slot), l.written[slot] = *w.Local(slot), 1
	}
	return l.next(slot)
}

// Teleport is Move for an entity that does not pass through the places on the way.
func (w *World) Teleport(slot scene.Slot) *scene.Transform {
	w.live.teleported[slot] = true
	return w.Move(slot)
}

// Teleported reports whether an entity or an ancestor has been moved by Teleport since the last Swap.
func (w *World) Teleported(slot scene.Slot) bool {
	for slot != scene.Root && !w.live.teleported[slot] {
		slot = w.Scene.Parent(slot)
	}
	return slot != scene.Root
}

// NextLocal is Local with what has been moved since the last Swap. Nothing may move the entity meanwhile.
func (w *World) NextLocal(slot scene.Slot) *scene.Transform {
	if l := w.live; l.written[slot] != 0 && l.next(slot).Valid() {
		return l.next(slot)
	}
	return w.Local(slot)
}

// NextMatrix is Matrix with what has been moved since the last Swap. Nothing may move the entity or its ancestors meanwhile.
func (w *World) NextMatrix(slot scene.Slot) geom.Affine {
	above := slot
	for above != scene.Root && w.live.written[above] == 0 {
		above = w.Scene.Parent(above)
	}
	if above == scene.Root {
		return *w.Matrix(slot)
	}
	return w.nextBelow(above, slot)
}

func (w *World) nextBelow(top, slot scene.Slot) geom.Affine {
	var parent geom.Affine
	if slot == top {
		parent = w.NextMatrix(w.Scene.Parent(slot))
	} else {
		parent = w.nextBelow(top, w.Scene.Parent(slot))
	}
	local := w.NextLocal(slot).Matrix()
	return parent.Mul(&local)
}

// follow gives a moving entity only those axes that an edit has changed.
func (l *live) follow(c scene.Change) {
	if c.After == nil { // a task may have moved it in the step that destroys it
		l.written[c.Slot], l.teleported[c.Slot] = 0, false
	}
	if c.Before == nil || c.After == nil || c.Before.Transform != c.After.Transform {
		l.blocked = slices.DeleteFunc(l.blocked, func(b blockedMove) bool { return b.slot == c.Slot })
	}
	switch {
	case l.state[c.Slot]&own == 0:
	case c.Before == nil || c.After == nil || c.Before.Parent != c.After.Parent:
		l.state[c.Slot] = 0
	default:
		l.now(c.Slot).Carry(&c.Before.Transform, &c.After.Transform)
	}
}
