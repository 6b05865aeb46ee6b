package physics

import (
	"math"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/plugins/physics/internal/form"
	"plinth/engine/plugins/physics/internal/space"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// The furthest that a kinematic body travels in a step, in metres. Beyond that it teleports, and carries nothing along.
const (
	longestStride = 2   // which is Box2D's limit
	longestDrag   = 0.5 // for one that is dragged, or found to have moved
)

// actor is what is kept for a visible entity with a Body2D.
type actor struct {
	slot    scene.Slot
	body    *space.Body // nil if it is refused
	key     bodyKey
	matrix  geom.Affine // of the entity, as the body last saw or left it
	angle   float64     // of a dynamic body, at that time
	held    bool
	steered bool      // by a Platformer
	due     bool      // is in that list
	thrown  geom.Vec2 // the Velocity that it has been given
	warned  bool      // why it is refused
	runner  controller
}

func (a *actor) is(kind space.Kind) bool { return a.body != nil && a.body.Kind == kind }

// follow gives the bodies what edits and the plugins before this one have done to their entities.
func (sys *system) follow(s *play.Step) {
	w := s.World
	for _, a := range sys.driven {
		if a.is(space.Kinematic) {
			a.body.SetVelocity(geom.Vec2{}, 0)
		}
	}
	sys.driven = sys.driven[:0]
	sys.held = slices.DeleteFunc(sys.held, func(a *actor) bool {
		if sys.actorAt(a.slot) != a || w.Scene.At(a.slot) == nil {
			return true
		} else if w.Dragged(a.slot) {
			return false
		}
		sys.changed = append(sys.changed, change{a.slot, true})
		return true
	})
	for _, c := range sys.changed { // first, since a removal costs Box2D as much as all that has been added before it
		if a, e := sys.actorAt(c.slot), w.Scene.At(c.slot); a != nil && !present(w, c.slot, e) {
			a.drop()
			sys.actors[c.slot] = nil
		}
	}
	for _, c := range sys.changed {
		if e := w.Scene.At(c.slot); present(w, c.slot, e) {
			sys.catchUp(s, c, e)
		}
	}
	sys.changed = sys.changed[:0]
	w.Moving(func(slot scene.Slot) {
		switch a := sys.actorAt(slot); {
		case a == nil:
		case a.is(space.Dynamic) && !w.Teleported(slot):
			sys.queueWriteBack(a)
		case w.Teleported(slot):
			sys.conform(s, a, w.Scene.At(slot), w.NextMatrix(slot), 0)
		default:
			sys.conform(s, a, w.Scene.At(slot), w.NextMatrix(slot), longestStride)
		}
	})
}

func present(w *world.World, slot scene.Slot, e *scene.Entity) bool {
	return e != nil && e.Component(BodyType) != nil && w.Flags(slot)&world.Hidden == 0
}

func (a *actor) drop() {
	if a.body != nil {
		a.body.Remove()
		a.body = nil
	}
}

// catchUp follows what has happened to an entity since the last step's task.
func (sys *system) catchUp(s *play.Step, c change, e *scene.Entity) {
	a := sys.actorAt(c.slot)
	if a == nil {
		sys.actors = append(sys.actors, make([]*actor, max(int(c.slot)+1-len(sys.actors), 0))...)
		a = &actor{slot: c.slot}
		sys.actors[c.slot] = a
	}
	held, stride := s.World.Dragged(c.slot), longestDrag
	if held && !a.held {
		sys.held = append(sys.held, a)
	}
	a.held = held
	if c.edited && !held {
		stride = 0
	}
	sys.conform(s, a, e, *s.World.Matrix(c.slot), stride)
}

// conform makes a body what its entity is with the matrix m. A kinematic one travels there, if that is within stride.
func (sys *system) conform(s *play.Step, a *actor, e *scene.Entity, m geom.Affine, stride float64) {
	body, steered := scene.Get[Body2D](e), e.Component(PlatformerType) != nil
	displaced, turned := !near(m.Origin.Vec2().Vec3(0), a.matrix.Origin.Vec2().Vec3(0), 1), !sameAxes(&m, &a.matrix)
	same := body == a.key.body && steered == a.steered && a.is(a.kind())
	if same && !displaced && !turned && body.Shape != Tiles {
		return
	}
	r, pose := bodyKeyOf(body, sys.cells[a.slot], &m)
	if a.is(space.Dynamic) && !turned {
		pose.Angle, r.stretch = a.body.Pose().Angle, a.key.stretch
	}
	a.matrix = m
	if !pose.Valid() {
		a.abandon(s, errFar)
		return
	}
	if !r.like(a.key) || a.body != nil && !same {
		a.steered = steered
		sys.build(s, a, r, pose, stride)
	}
	switch {
	case a.body == nil:
		return
	case a.is(space.Kinematic):
		sys.drive(a, pose, stride)
	case a.body.Pose() != pose:
		a.body.Put(pose)
	}
	a.angle = pose.Angle
	if a.is(space.Dynamic) {
		a.throw(displaced)
	} else {
		sys.lowest = min(sys.lowest, a.body.Bottom())
	}
}

// throw stops a dynamic body that has been put somewhere else, and gives it its Velocity if that is new.
func (a *actor) throw(displaced bool) {
	if displaced {
		a.body.SetVelocity(geom.Vec2{}, 0)
		a.runner.drift = 0
	}
	if v := a.key.body.Velocity; v != a.thrown {
		_, turning := a.body.Velocity()
		a.body.SetVelocity(v, turning)
		a.thrown = v
	}
}

func near(a, b geom.Vec3, scale float64) bool { return a.Sub(b).Len() <= 1e-7*scale }

func sameAxes(a, b *geom.Affine) bool {
	return a.Axes == b.Axes || near(a.Axes[0], b.Axes[0], a.Axes[0].Len()) && near(a.Axes[1], b.Axes[1], a.Axes[1].Len())
}

// kind makes a dynamic body kinematic while the designer holds it.
func (a *actor) kind() space.Kind {
	switch b := a.key.body; {
	case b == nil || b.Kind == Static:
		return space.Static
	case b.Kind == Kinematic || a.held:
		return space.Kinematic
	}
	return space.Dynamic
}

// build puts a new body in the place of the old, whose motion it keeps.
func (sys *system) build(s *play.Step, a *actor, r bodyKey, pose form.Pose, stride float64) {
	var velocity geom.Vec2
	var turning float64
	if a.is(space.Dynamic) {
		velocity, turning = a.body.Velocity()
	} else if a.is(space.Kinematic) && r.body.Kind == Kinematic && stride > 0 {
		pose = a.body.Pose()
	}
	a.drop()
	a.key = r
	shape, err := r.form()
	if err != nil {
		a.refuse(s, err)
		return
	}
	spec := r.body.spec(a.slot, a.kind(), shape, a.steered)
	a.body, a.warned = sys.space.Add(spec, pose), false
	if spec.Upright {
		turning = 0
	}
	if a.is(space.Dynamic) {
		a.body.SetVelocity(velocity, turning)
	}
}

func (a *actor) refuse(s *play.Step, why error) {
	a.drop()
	if !a.warned {
		s.Subject, a.warned = a.slot, true
		s.Warn("%w", why)
	}
}

// abandon refuses a body for where it is, so any change to its entity is worth another try.
func (a *actor) abandon(s *play.Step, why error) {
	a.refuse(s, why)
	a.key = bodyKey{}
}

// drive gives a kinematic body the velocity that takes it to a pose in one step.
func (sys *system) drive(a *actor, to form.Pose, stride float64) {
	from := a.body.Pose()
	way, turn := to.At.Sub(from.At), form.Turn(from.Angle, to.Angle)
	if way.Len() >= stride || math.Abs(turn) >= math.Pi/2 {
		a.body.Put(to)
		way, turn = geom.Vec2{}, 0
	}
	a.body.SetVelocity(way.Mul(1/play.Seconds), turn/play.Seconds)
	sys.driven = append(sys.driven, a)
}

func (b *Body2D) spec(slot scene.Slot, kind space.Kind, shape *form.Fixture, steered bool) space.Spec {
	spec := space.Spec{
		Slot: slot, Kind: kind, Form: shape, Density: b.Density, Friction: b.Friction, Bounce: b.Bounce,
		Gravity: b.Gravity, Damping: b.Damping, AngularDamping: b.AngularDamping,
		Upright: b.FixedRotation, Bullet: b.Bullet, OneWay: b.OneWay && b.Kind != Dynamic, Layer: 1 << b.Layer,
	}
	for _, layer := range b.Ignores {
		spec.Ignores |= 1 << layer
	}
	if steered && b.Kind == Dynamic { // which grips by its own means, and so not on walls
		spec.Friction, spec.Upright = 0, true
	}
	return spec
}
