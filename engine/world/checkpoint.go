package world

import (
	"slices"
	"unsafe"

	"plinth/engine/scene"
)

// Rewinder is a Follower that keeps something of a running world which the records do not tell, such as how far a clip has played.
type Rewinder interface {
	// Checkpoint returns what puts that back, once the records and the transforms are back. It may be called many times.
	Checkpoint() (restore func())
}

// Checkpoint is all of a running world but its records.
type Checkpoint struct {
	moved     []movedEntity
	blocked   []blockedMove
	followers []func()
}

type movedEntity struct {
	slot  scene.Slot
	state liveState
	now   scene.Transform
}

// Bytes estimates its memory.
func (c *Checkpoint) Bytes() int { return len(c.moved) * int(unsafe.Sizeof(movedEntity{})) }

// Checkpoint costs as much as all that has ever moved. Call it between steps.
func (w *World) Checkpoint() Checkpoint {
	c := Checkpoint{blocked: slices.Clone(w.live.blocked)}
	w.live.eachMoved(func(slot scene.Slot) {
		c.moved = append(c.moved, movedEntity{slot, w.live.state[slot], *w.live.now(slot)})
	})
	for r := range implementing[Rewinder](w) {
		c.followers = append(c.followers, r.Checkpoint())
	}
	return c
}

func (l *live) eachMoved(visit func(scene.Slot)) {
	for i := range l.buffers {
		for slot := scene.Slot(i * block); l.buffers[i].Load() != nil && slot < scene.Slot((i+1)*block); slot++ {
			if l.state[slot]&own != 0 {
				visit(slot)
			}
		}
	}
}

// Restore goes back to a checkpoint. RestoreRecords must take the scene back to that time, and have the world follow.
func (w *World) Restore(c *Checkpoint, restoreRecords func()) {
	l := w.live
	var stale []scene.Slot
	l.eachMoved(func(slot scene.Slot) { stale, l.state[slot] = append(stale, slot), 0 })
	w.DiscardMoves()
	restoreRecords()
	for _, m := range c.moved {
		stale, l.state[m.slot], *l.now(m.slot) = append(stale, m.slot), m.state, m.now
	}
	stale = slices.DeleteFunc(stale, func(slot scene.Slot) bool { return int(slot) >= len(w.flags) || w.Scene.At(slot) == nil })
	for _, slot := range stale {
		w.flags[slot] |= moved | turned
	}
	w.begin(0)
	for _, slot := range stale {
		w.refresh(slot)
	}
	l.lagging, l.blocked = true, slices.Clone(c.blocked)
	for _, restore := range c.followers {
		restore()
	}
	w.Commit()
}
