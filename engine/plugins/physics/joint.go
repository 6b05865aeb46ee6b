package physics

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/plugins/physics/internal/form"
	"plinth/engine/plugins/physics/internal/space"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// Joint2D ties the Body2D of its entity, or of the nearest ancestor that has one, to another. Its origin is where they are tied.
type Joint2D struct {
	Kind    space.JointKind `choices:"hinge,slider,spring" help:"A hinge turns about the entity's origin. A slider goes along its axis. A spring pulls toward its end."`
	Other   schema.EntityID `unset:"The world" help:"The entity whose Body2D it is tied to."`
	Axis    float64         `unit:"°" range:"-360,360" step:"0.5" when:"kind=slider" help:"The way that it slides: 0 is the entity's X, and 90 its Y."`
	Limited bool            `when:"kind=hinge,slider" help:"Keeps it between min and max."`
	Min     float64         `range:"-10000,10000" when:"kind=hinge,slider" help:"From where it starts: in degrees counter-clockwise for a hinge, and in metres for a slider."`
	Max     float64         `range:"-10000,10000" when:"kind=hinge,slider" help:"Likewise."`
	Speed   float64         `range:"-10000,10000" when:"kind=hinge,slider" help:"Of its motor, in degrees or metres a second."`
	Force   float64         `range:"0,1e9" step:"0.1" when:"kind=hinge,slider" help:"The most that its motor gives, in N m or N. With 0 it has none."`

	End       geom.Vec2 `unit:"m" when:"kind=spring" help:"Its other end: from the other entity's origin, or else from this one's."`
	Length    float64   `unit:"m" range:"0,10000" when:"kind=spring" help:"At which it does not pull. 0 is as long as it starts."`
	Frequency float64   `unit:"/s" range:"0,30" step:"0.01" when:"kind=spring" help:"How often it swings. With 0 it is a rod."`
	Damping   float64   `range:"0,10" step:"0.005" when:"kind=spring" help:"With 0 it swings for long, and with 1 it comes straight to rest."`
	Collide   bool      `help:"The two bodies still collide with each other."`
}

// JointType is the schema of [Joint2D].
var JointType = schema.Register(Joint2D{Kind: space.Hinge, Frequency: 2, Damping: 0.3},
	schema.Info{Help: "A hinge, a slider or a spring between two 2D bodies.", Icon: "joint", Kind: true, Group: "2D"})

// tied returns the entities that have the two bodies. The first is the Root for the world.
func (j *Joint2D) tied(s *scene.Scene, slot scene.Slot) (bodies [2]scene.Slot, err error) {
	for i, from := range [2]scene.Slot{s.Slot(j.Other), slot} {
		for from != scene.Root && s.At(from) != nil && s.At(from).Component(BodyType) == nil {
			from = s.Parent(from)
		}
		bodies[i] = from
	}
	switch {
	case bodies[1] == scene.Root:
		return bodies, errors.New("it needs a Body2D, on its entity or on one above")
	case j.Other != 0 && (bodies[0] == scene.Root || s.At(bodies[0]) == nil):
		return bodies, errors.New("its other entity has no Body2D")
	case bodies[0] == bodies[1]:
		return bodies, errors.New("it ties a body to itself")
	case j.Limited && j.Min > j.Max && j.Kind != space.Spring:
		return bodies, errors.New("its min is above its max")
	}
	return bodies, nil
}

// Check makes it [component.Checked].
func (j *Joint2D) Check(c scene.Context) (err error) {
	if c.Scene != nil && c.Scene.Get(c.Entity.ID) != nil {
		_, err = j.tied(c.Scene, c.Scene.Slot(c.Entity.ID))
	}
	return err
}

// Sketch draws a hinge's pin, a slider's way, or a spring that ends in the world.
func (j *Joint2D) Sketch(b *debugdraw.Buffer, m *geom.Affine, s debugdraw.Style) {
	b.Circle(m.Origin, geom.Vec3{0.12}, geom.Vec3{0, 0.12}, s)
	from, to, along := -1.0, 1.0, j.axis(m).Vec3(0)
	if j.Limited {
		from, to = j.Min, j.Max
	}
	if j.Kind == space.Slider {
		b.Line(m.Origin.Add(along.Mul(from)), m.Origin.Add(along.Mul(to)), s)
	} else if j.Kind == space.Spring && j.Other == 0 {
		b.Line(m.Origin, m.Origin.Add(j.End.Vec3(0)), s)
	}
}

// axis is in the world.
func (j *Joint2D) axis(m *geom.Affine) geom.Vec2 {
	sin, cos := geom.SinCos(j.Axis + geom.Atan2(m.Axes[0][1], m.Axes[0][0]))
	return geom.Vec2{cos, sin}
}

// tie is what is kept for an entity with a Joint2D.
type tie struct {
	slot    scene.Slot
	id      scene.ID
	of      *Joint2D
	placing placing
	rest    space.JointSpec // as the bodies lay when that last changed
	joint   *space.Joint    // or nil
	seen    int             // the last step that had it
}

// placing is all that decides where a joint sits on its bodies.
type placing struct {
	kind   space.JointKind
	bodies [2]scene.Slot
	axis   float64
	end    geom.Vec2
}

// followJoints makes each again when it or one of its bodies has been.
func (sys *system) followJoints(s *play.Step) {
	w := s.World
	for _, m := range sys.joints {
		j, id := m.Data.(*Joint2D), w.Scene.At(m.Slot).ID
		i, found := slices.BinarySearchFunc(sys.ties, m.Slot, func(t *tie, slot scene.Slot) int { return int(t.slot) - int(slot) })
		slots, err := j.tied(w.Scene, m.Slot)
		bodies := [2]*space.Body{sys.bodyAt(slots[0]), sys.bodyAt(slots[1])}
		if err != nil || bodies[0] == nil || bodies[1] == nil || w.Flags(m.Slot)&world.Hidden != 0 || found && sys.ties[i].id != id {
			continue
		}
		if !found {
			sys.ties = slices.Insert(sys.ties, i, &tie{slot: m.Slot, id: id})
		}
		t := sys.ties[i]
		if now := (placing{j.Kind, slots, j.Axis, j.End}); now != t.placing {
			t.placing, t.rest, t.of = now, j.place(w, m.Slot, bodies), nil
		}
		if t.of != j || t.joint == nil || t.joint.Bodies != bodies {
			t.joint.Remove()
			t.of, t.joint = j, sys.space.Join(j.tune(t.rest, bodies))
		}
		t.seen = sys.planned
	}
	sys.ties = slices.DeleteFunc(sys.ties, func(t *tie) bool {
		if t.seen != sys.planned {
			t.joint.Remove()
		}
		return t.seen != sys.planned
	})
}

// bodyAt takes the Root for the world.
func (sys *system) bodyAt(slot scene.Slot) *space.Body {
	if slot == scene.Root && sys.ground == nil {
		sys.ground = sys.space.Add(space.Spec{Form: new(form.Fixture)}, form.Pose{})
	}
	if a := sys.actorAt(slot); a != nil {
		return a.body
	} else if slot == scene.Root {
		return sys.ground
	}
	return nil
}

func (j *Joint2D) place(w *world.World, slot scene.Slot, bodies [2]*space.Body) space.JointSpec {
	first, second, at := bodies[0].Pose(), bodies[1].Pose(), w.Matrix(slot).Origin.Vec2()
	end := at
	if j.Kind == space.Spring && j.Other != 0 {
		end = w.Matrix(w.Scene.Slot(j.Other)).Origin.Vec2().Add(j.End)
	} else if j.Kind == space.Spring {
		end = at.Add(j.End)
	}
	return space.JointSpec{
		Kind: j.Kind, Anchors: [2]geom.Vec2{first.Local(end), second.Local(at)}, Angle: second.Angle - first.Angle,
		Axis: first.Local(first.At.Add(j.axis(w.Matrix(slot)))), Length: end.Sub(at).Len(),
	}
}

func (j *Joint2D) tune(spec space.JointSpec, bodies [2]*space.Body) space.JointSpec {
	unit := 1.0
	if j.Kind == space.Hinge {
		unit = math.Pi / 180
	}
	spec.Bodies, spec.Limited, spec.Collide, spec.Force, spec.Frequency, spec.Damping = bodies, j.Limited, j.Collide, j.Force, j.Frequency, j.Damping
	spec.Min, spec.Max, spec.Speed, spec.Length = j.Min*unit, j.Max*unit, j.Speed*unit, max(cmp.Or(j.Length, spec.Length), form.Smallest)
	return spec
}
