package space

import (
	"slices"

	b2 "github.com/ByteArena/box2d"

	"plinth/engine/geom"
	"plinth/engine/plugins/physics/internal/form"
	"plinth/engine/scene"
)

// Kind is how a body moves.
type Kind uint8

// The kinds.
const (
	Static Kind = iota
	Kinematic
	Dynamic
	Sensor // it stays where it is put, and lists the bodies of all other kinds that overlap it
)

// Spec is what a body is made of. It does not change.
type Spec struct {
	Slot scene.Slot
	Kind Kind
	Form *form.Fixture

	Density, Friction, Bounce        float64
	Gravity, Damping, AngularDamping float64
	Upright, Bullet, OneWay          bool
	Layer, Ignores                   uint16 // a bit for each collision layer
}

// Body is one in a space. After Remove only its Spec may be read.
type Body struct {
	Spec
	// Dropping lets it fall through what is one-way.
	Dropping bool

	space          *Space
	body           *b2.B2Body
	from           b2.B2Vec2 // where the last step found it
	waking, moved  bool
	linked, listed int // the last turns in which it, and its contacts, were put in Box2D's lists
	sensed         sensed
}

// Add makes a body, at rest and awake.
func (s *Space) Add(spec Spec, pose form.Pose) *Body {
	b, def := &Body{Spec: spec, space: s, from: vec(pose.At)}, b2.MakeB2BodyDef()
	// A sensor is dynamic to Box2D, which makes no contact without such a body.
	def.Type = [...]uint8{b2.B2BodyType.B2_staticBody, b2.B2BodyType.B2_kinematicBody, b2.B2BodyType.B2_dynamicBody, b2.B2BodyType.B2_dynamicBody}[spec.Kind]
	def.Position, def.Angle, def.UserData = vec(pose.At), pose.Angle, b
	def.GravityScale, def.LinearDamping, def.AngularDamping = spec.Gravity, spec.Damping, spec.AngularDamping
	def.FixedRotation, def.Bullet = spec.Upright, spec.Bullet
	b.body = b2.NewB2Body(&def, &s.world)
	b.addShapes()
	if spec.Kind == Dynamic {
		b.weigh()
	}
	s.markWaking(b)
	s.recordMove(b)
	return b
}

// addShapes fills polygons in itself, since Box2D's way asserts on thin ones.
func (b *Body) addShapes() {
	def := b2.B2FixtureDef{Friction: b.Friction, Restitution: b.Bounce, IsSensor: b.Kind == Sensor}
	add := func(shape b2.B2ShapeInterface) *b2.B2Fixture {
		def.Shape = shape
		return b.body.CreateFixtureFromDef(&def)
	}
	if b.Form.Radius > 0 {
		circle := b2.NewB2CircleShape()
		circle.M_p, circle.M_radius = vec(b.Form.Center), b.Form.Radius
		add(circle)
	}
	for _, piece := range b.Form.Convex {
		polygon := b2.NewB2PolygonShape()
		_, middle, _ := form.Measure(piece)
		polygon.M_count, polygon.M_centroid = len(piece), vec(middle)
		for i, corner := range piece {
			side := piece[(i+1)%len(piece)].Sub(corner)
			polygon.M_vertices[i], polygon.M_normals[i] = vec(corner), b2.B2Vec2{X: side[1], Y: -side[0]}
			polygon.M_normals[i].Normalize()
		}
		if fixture := add(polygon); b.Kind == Sensor {
			fixture.M_shape.(*b2.B2PolygonShape).M_radius = 0
		}
	}
	for i, e := range slices.Concat(b.Form.Edges, b.Form.Ledges) {
		if i == len(b.Form.Edges) {
			def.UserData = ledge{}
		}
		edge := b2.NewB2EdgeShape()
		edge.M_vertex0, edge.M_vertex1, edge.M_vertex2, edge.M_vertex3 = vec(e.Before), vec(e.From), vec(e.To), vec(e.After)
		edge.M_hasVertex0, edge.M_hasVertex3 = true, true
		add(edge)
	}
}

// weigh does without Box2D's sum, which asserts on a small shape far from its origin.
func (b *Body) weigh() {
	area, middle, inertia := b.Form.Mass()
	body := b.body
	body.M_mass, body.M_invMass = area*b.Density, 1/(area*b.Density)
	if !b.Upright && inertia > 0 {
		body.M_I, body.M_invI = inertia*b.Density, 1/(inertia*b.Density)
	}
	body.M_sweep.LocalCenter = vec(middle)
	body.M_sweep.C = b2.B2TransformVec2Mul(body.M_xf, vec(middle))
	body.M_sweep.C0 = body.M_sweep.C
}

// Remove ends a body's contacts, and wakes what it touched.
func (b *Body) Remove() {
	b.wakeOthers()
	b.space.world.M_bodyCount = 1
	b.space.world.DestroyBody(b.body)
	b.body = nil
}

// Bottom returns the least Y that it reaches down to, or a little less.
func (b *Body) Bottom() float64 {
	y := b.body.M_xf.P.Y
	for f := b.body.M_fixtureList; f != nil; f = f.M_next {
		y = min(y, f.M_proxies[0].Aabb.LowerBound.Y)
	}
	return y
}

// Pose returns where it is.
func (b *Body) Pose() form.Pose { return form.Pose{At: point(b.body.M_xf.P), Angle: b.body.M_sweep.A} }

// Put takes it somewhere at once, and wakes it and its neighbours.
func (b *Body) Put(pose form.Pose) {
	b.body.SetTransform(vec(pose.At), pose.Angle)
	b.from = vec(pose.At)
	b.space.recordMove(b)
	if b.Kind != Sensor {
		b.Wake()
		b.wakeOthers()
	}
}

func (b *Body) wakeOthers() {
	for edge := b.body.M_contactList; edge != nil && b.Kind != Sensor; edge = edge.Next {
		owner(edge.Other).Wake()
	}
	for joint := b.body.M_jointList; joint != nil; joint = joint.Next {
		owner(joint.Other).Wake()
	}
}

// Wake makes it take part in the next step.
func (b *Body) Wake() {
	b.body.SetAwake(true)
	b.space.markWaking(b)
}

// Awake reports whether it takes part in steps.
func (b *Body) Awake() bool {
	return b.Kind != Static && b.body.M_flags&b2.B2Body_Flags.E_awakeFlag != 0
}

// Velocity returns that of its middle in m/s, and its turning in radians a second.
func (b *Body) Velocity() (geom.Vec2, float64) {
	return point(b.body.M_linearVelocity), b.body.M_angularVelocity
}

// SetVelocity wakes it, unless both are zero.
func (b *Body) SetVelocity(v geom.Vec2, turning float64) {
	b.body.SetLinearVelocity(vec(v))
	b.body.SetAngularVelocity(turning)
	b.space.markWaking(b)
}

// VelocityAt returns that of the part of it which is at a point of the world.
func (b *Body) VelocityAt(p geom.Vec2) geom.Vec2 {
	return point(b.body.GetLinearVelocityFromWorldPoint(vec(p)))
}
