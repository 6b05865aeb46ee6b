package upright

import (
	"slices"

	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/plugins/internal/aim"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// KillDepth is how many metres below the level a body is put back where it began.
const KillDepth = 30

// Push asks a [component.Prop] to go a level way in the next step. It is an event for [play.Emit].
type Push struct {
	Slot scene.Slot
	By   geom.Vec3
}

// State is what is kept of an entity's body from step to step. In its turn a plugin calls Resume, moves the body and calls
// Rest and Write; and once all the step's moves are known, [Stage.Resolve].
type State struct {
	Shape    Shape
	Offset   geom.Vec3 // from the entity's origin to the feet, in the world
	Feet     geom.Vec3
	Standing bool
	On       Footing
	Rising   float64   // m/s
	Drift    geom.Vec3 // of its last footing in one step, which it keeps in the air
	// Turn is how far it turns itself in this step, in degrees about the world's +Y. Carried is how far its footing does.
	Turn, Carried float64

	begun   bool
	home    geom.Vec3
	own     stance          // after its own move in this step
	due     bool            // it has had its turn in this step
	written scene.Transform // any other is an edit's or a rule's
	floor   geom.Affine     // of its footing, after the last step
}

type stance struct {
	feet     geom.Vec3
	standing bool
	on       Footing
	yaw      float64 // the entity's own, before the step
}

// Resume finds where a step starts from. It reports whether something else has put the entity there, so that it is at rest.
func (st *State) Resume(w *world.World, slot scene.Slot) (placed bool) {
	st.Feet, st.Turn, st.due = w.Matrix(slot).Origin.Add(st.Offset), 0, false
	switch {
	case !st.begun:
		st.begun, st.home = true, st.Feet
		return true
	case w.Local(slot).Position != st.written.Position:
		st.stop()
		return true
	case st.FloorMoved(w) && !w.Scene.Under(slot, st.On.Slot):
		st.Feet, st.Turn = Carry(&st.floor, w.Matrix(st.On.Slot), st.Feet)
	}
	return false
}

// FloorMoved reports whether an edit has moved its footing since the last step.
func (st *State) FloorMoved(w *world.World) bool {
	return st.On.Slot != scene.Root && w.Scene.At(st.On.Slot) != nil && *w.Matrix(st.On.Slot) != st.floor
}

// Turned reports whether something else has turned the entity since the last step.
func (st *State) Turned(w *world.World, slot scene.Slot) bool {
	return w.Local(slot).Rotation != st.written.Rotation
}

func (st *State) stop() { st.Standing, st.On, st.Rising, st.Drift = false, Footing{}, 0, geom.Vec3{} }

// Skip is for a step in which it has no turn.
func (st *State) Skip() { st.On, st.due = Footing{}, false }

// Rest takes the body as its own move has left it, and carries it with its footing, as far as that is known to move.
// It reports whether it teleports: with that, or back to where it began, having fallen out of the level.
func (st *State) Rest(s *Stage, b *Body, yaw float64) (teleports bool) {
	st.Feet, st.Standing, st.On = b.Feet, b.Standing, b.On
	fellOut := !b.Standing && b.Feet[1] < st.home[1]-KillDepth && s.BelowAll(b.Feet[1]+KillDepth)
	if fellOut {
		st.Feet = st.home
		st.stop()
	}
	st.own, st.due = stance{st.Feet, st.Standing, st.On, yaw}, !fellOut
	st.Feet, st.Carried = st.On.Carry(s.world, st.Feet, 0, 1)
	return fellOut || s.world.Teleported(st.On.Slot)
}

// Write gives the entity's next transform the body's place and turn.
func (st *State) Write(w *world.World, slot scene.Slot, t *scene.Transform) {
	above := w.Scene.Parent(slot)
	parent := w.NextMatrix(above)
	if inverse, solid := parent.Inverse(); solid {
		offset := st.Offset
		if turn := st.Turn + st.Carried; turn != 0 {
			offset = new(geom.Euler(geom.Vec3{0, turn, 0})).Vector(offset)
		}
		if origin := st.Feet.Sub(offset); origin != parent.Point(t.Position) {
			t.Position = geom.RoundChanged(t.Position, inverse.Point(origin))
		}
		_, parentTurn := Carry(w.Matrix(above), &parent, st.Feet)
		t.Rotation[1] = aim.Wrap(st.own.yaw + Spin(&parent)*(st.Turn+st.Carried-parentTurn))
	}
	st.written, st.floor = *t, w.NextMatrix(st.On.Slot)
}

// isDue reports whether it is to be resolved in this step: it has had its turn, and no rule has put it elsewhere since.
func (st *State) isDue(w *world.World, slot scene.Slot) bool {
	return st.due && w.Scene.At(slot) != nil && (w.NextLocal(slot).Position == st.written.Position || w.Blocked(slot))
}

// bounds holds the body during this step, unless it is pushed far.
func (st *State) bounds() geom.Box {
	bounds := geom.Box{Min: st.own.feet, Max: st.own.feet.Add(geom.Vec3{0, st.Shape.Height, 0})}
	return bounds.Grown(st.Shape.Core.Half.Len() + 5*st.Shape.Radius + st.Shape.Step + 1)
}

// Member is an entity with its body.
type Member struct {
	Slot  scene.Slot
	State *State
}

// Resolve lets what moves in this step carry and push some bodies, one after another. It is for a [play.Resolver], and reports as that does.
func (s *Stage) Resolve(step *play.Step, bodies []Member) (blocked bool) {
	w, region := step.World, geom.EmptyBox()
	for _, m := range bodies {
		if m.State.isDue(w, m.Slot) {
			region.Join(m.State.bounds())
		}
	}
	if region.Empty() {
		return false
	}
	s.findMovers(region)
	for _, m := range bodies {
		if !m.State.isDue(w, m.Slot) {
			continue
		}
		before := w.NextLocal(m.Slot).Position
		for m.State.resolve(s, step, m.Slot) {
			blocked = true
		}
		if w.NextLocal(m.Slot).Position.Sub(before).Len() > 1e-6 { // it is another mover to the rest now
			s.all = slices.DeleteFunc(s.all, func(each mover) bool { return w.Scene.Under(each.slot, m.Slot) })
			s.subtree = w.Scene.Subtree(s.subtree[:0], m.Slot)
			for _, slot := range s.subtree {
				s.consider(slot, s.solids.Bounds(slot), false)
			}
		}
	}
	return blocked
}

func (st *State) resolve(s *Stage, step *play.Step, slot scene.Slot) (blocked bool) {
	w, from, pinned := s.world, st.own, s.world.Blocked(slot)
	if pinned {
		from.feet, st.Rising, st.Turn = w.Matrix(slot).Origin.Add(st.Offset), 0, 0
	}
	b := s.Enter(slot, &st.Shape, from.feet, from.standing)
	b.On = from.on
	r, blocked := s.sweep(pinned)
	if blocked {
		return true
	}
	st.Feet, st.Standing, st.On, st.Carried = b.Feet, b.Standing, b.On, r.turn
	if b.Standing {
		st.Rising, st.Drift = 0, geom.Vec3{r.carried[0], 0, r.carried[2]}
	}
	next := *w.NextLocal(slot)
	if pinned {
		st.written, st.floor = next, w.NextMatrix(st.On.Slot)
		return false
	}
	if next.Rotation[1] != st.written.Rotation[1] { // a rule has turned it
		defer func(by geom.Vec3) { step.Move(slot).Rotation = by }(next.Rotation)
	}
	st.Write(w, slot, &next)
	if next != *w.NextLocal(slot) {
		*step.Move(slot) = next
	}
	return false
}
