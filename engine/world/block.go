package world

import (
	"math"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/scene"
)

// blockedMove is where an entity would have gone.
type blockedMove struct {
	slot     scene.Slot
	to       scene.Transform
	teleport bool
}

// IsMoving reports whether an entity or an ancestor has been moved since the last Swap.
func (w *World) IsMoving(slot scene.Slot) bool {
	for slot != scene.Root && (w.live.written[slot] == 0 || *w.live.next(slot) == *w.Local(slot)) {
		slot = w.Scene.Parent(slot)
	}
	return slot != scene.Root
}

// Block takes back the moves of an entity and its ancestors, and reports whether there were any. No task may call it.
func (w *World) Block(slot scene.Slot) (moved bool) {
	for l := w.live; slot != scene.Root; slot = w.Scene.Parent(slot) {
		if l.written[slot] != 0 && *l.next(slot) != *w.Local(slot) {
			l.blocked = append(l.blocked, blockedMove{slot, *l.next(slot), l.teleported[slot]})
			*l.next(slot), l.teleported[slot], moved = *w.Local(slot), false, true
		}
	}
	return moved
}

// Blocked reports whether an entity's own last move was taken back. What moves it by the clock should then lose a step.
func (w *World) Blocked(slot scene.Slot) bool {
	return slices.ContainsFunc(w.live.blocked, func(b blockedMove) bool { return b.slot == slot })
}

// RetryBlocked makes each blocked move again, unless its entity has been given another, and forgets that it was blocked.
func (w *World) RetryBlocked() {
	l := w.live
	for _, b := range l.blocked {
		if l.written[b.slot] == 0 {
			*w.Move(b.slot), l.teleported[b.slot] = b.to, b.teleport
		}
	}
	l.blocked = l.blocked[:0]
}

// Between returns an entity's matrix after a share of its way from Matrix to NextMatrix. A teleport comes at the end.
func (w *World) Between(slot scene.Slot, share float64) geom.Affine {
	if share >= 1 {
		return w.NextMatrix(slot)
	} else if share <= 0 || !w.IsMoving(slot) {
		return *w.Matrix(slot)
	}
	at, to := *w.Local(slot), w.NextLocal(slot)
	for i := 0; i < 3 && !w.live.teleported[slot]; i++ {
		at.Position[i] += share * (to.Position[i] - at.Position[i])
		at.Rotation[i] += share * shortWay(to.Rotation[i]-at.Rotation[i])
		at.Scale[i] += share * (to.Scale[i] - at.Scale[i])
	}
	parent, local := w.Between(w.Scene.Parent(slot), share), at.Matrix()
	return parent.Mul(&local)
}

func shortWay(degrees float64) float64 {
	if math.Abs(degrees) <= 180 {
		return degrees
	}
	return math.Remainder(degrees, 360)
}

// Travel returns at least how far a point in some bounds of the world goes with an entity on that way, but for teleports.
func (w *World) Travel(slot scene.Slot, bounds *geom.Box) (metres float64) {
	for ; slot != scene.Root; slot = w.Scene.Parent(slot) {
		if w.live.written[slot] == 0 || w.live.teleported[slot] {
			continue
		}
		from, to, swing := w.Local(slot), w.NextLocal(slot), 0.0
		for i := range 3 {
			swing += math.Abs(shortWay(to.Rotation[i]-from.Rotation[i])) * math.Pi / 180
			if from.Scale[i] != to.Scale[i] && from.Scale[i] != 0 {
				swing += math.Abs(to.Scale[i]/from.Scale[i] - 1)
			}
		}
		if swing > 0 {
			metres += swing * (metres + bounds.Center().Sub(w.Matrix(slot).Origin).Len() + bounds.Size().Len()/2)
		}
		if from.Position != to.Position {
			metres += w.Matrix(w.Scene.Parent(slot)).Vector(to.Position.Sub(from.Position)).Len()
		}
	}
	return metres
}
