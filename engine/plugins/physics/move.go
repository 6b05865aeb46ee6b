package physics

import (
	"errors"
	"math"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/plugins/internal/aim"
	"plinth/engine/plugins/physics/internal/form"
	"plinth/engine/plugins/physics/internal/space"
	"plinth/engine/scene"
)

// queueWriteBack records that a dynamic body's entity is to be put where the body is.
func (sys *system) queueWriteBack(a *actor) {
	if !a.due {
		a.due, sys.due = true, append(sys.due, a)
	}
}

// moveEntities puts the entities where their dynamic bodies have gone, parents first.
func (sys *system) moveEntities(s *play.Step) {
	for _, b := range sys.space.Active() {
		if b.Kind == space.Dynamic {
			sys.queueWriteBack(sys.actors[b.Slot])
			sys.queueWriteBackBelow(b.Slot)
		}
	}
	tree := s.World.Scene
	slices.SortStableFunc(sys.due, func(a, b *actor) int { return depth(tree, a.slot) - depth(tree, b.slot) })
	for _, a := range sys.due {
		a.due = false
		if a.is(space.Dynamic) {
			s.Subject = a.slot
			a.moveEntity(s)
		}
	}
	sys.due = sys.due[:0]
}

// queueWriteBackBelow keeps dynamic descendants where they are, even asleep.
func (sys *system) queueWriteBackBelow(slot scene.Slot) {
	for child := range sys.world.Scene.Children(slot) {
		if a := sys.actorAt(child); a != nil && a.is(space.Dynamic) {
			sys.queueWriteBack(a)
		}
		sys.queueWriteBackBelow(child)
	}
}

func depth(s *scene.Scene, slot scene.Slot) (n int) {
	for ; slot != scene.Root; slot = s.Parent(slot) {
		n++
	}
	return n
}

// moveEntity changes the entity's X and Y in the world, and its rotation about its Z.
func (a *actor) moveEntity(s *play.Step) {
	w, pose := s.World, a.body.Pose()
	above, local := w.Scene.Parent(a.slot), *w.NextLocal(a.slot)
	parent, turn := w.NextMatrix(above), pose.Angle-a.angle
	if before := w.Matrix(above); before.Axes != parent.Axes {
		from, _ := form.Flatten(before)
		to, _ := form.Flatten(&parent)
		turn -= form.Turn(from.Angle, to.Angle)
	}
	solid := parent
	if solid.Axes[2] == (geom.Vec3{}) { // a scale of 0 in Z does no harm in 2D
		solid.Axes[2] = geom.Axis(2)
	}
	inverse, ok := solid.Inverse()
	local.Position = geom.RoundChanged(local.Position, inverse.Point(pose.At.Vec3(solid.Point(local.Position)[2])))
	if turn != 0 {
		tilt := geom.Euler(geom.Vec3{local.Rotation[0], local.Rotation[1], 0})
		if parent.Vector(tilt.Axes[0]).Cross(parent.Vector(tilt.Axes[1]))[2] < 0 { // it is seen from behind, or in a mirror
			turn = -turn
		}
		local.Rotation[2] = aim.Wrap(local.Rotation[2] + turn*180/math.Pi)
	}
	if !ok {
		a.abandon(s, errors.New("its parent has a scale of 0, so it cannot move"))
		return
	} else if !pose.Valid() || !local.Valid() {
		a.abandon(s, errors.New("it has been thrown further than 1,000 km, and is simulated no more"))
		return
	}
	if local != *w.NextLocal(a.slot) {
		*s.Move(a.slot) = local
	}
	own := local.Matrix()
	a.matrix, a.angle = parent.Mul(&own), pose.Angle
}
