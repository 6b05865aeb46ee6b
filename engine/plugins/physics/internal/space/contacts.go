package space

import (
	"iter"
	"math"

	b2 "github.com/ByteArena/box2d"

	"plinth/engine/geom"
)

// Contact is where another body bears on one.
type Contact struct {
	Other  *Body
	Normal geom.Vec2 // away from the other
	Points [2]geom.Vec2
	Count  int // of Points
	OneWay bool
}

// Contacts yields those that are solid and touch.
func (b *Body) Contacts() iter.Seq[Contact] {
	return func(yield func(Contact) bool) {
		for edge := b.body.M_contactList; edge != nil; edge = edge.Next {
			c := edge.Contact
			if !c.IsTouching() || !c.IsEnabled() || c.GetManifold().PointCount == 0 {
				continue
			}
			m := manifoldOf(c)
			if c.GetFixtureA().M_body == b.body {
				m.Normal = m.Normal.OperatorNegate()
			}
			if !yield(Contact{owner(edge.Other), point(m.Normal), [2]geom.Vec2{point(m.Points[0]), point(m.Points[1])}, c.GetManifold().PointCount, oneWay(c.GetFixtureA()) || oneWay(c.GetFixtureB())}) {
				return
			}
		}
	}
}

func manifoldOf(c b2.B2ContactInterface) (m b2.B2WorldManifold) {
	a, b := c.GetFixtureA(), c.GetFixtureB()
	m.Initialize(c.GetManifold(), a.M_body.M_xf, a.M_shape.GetRadius(), b.M_body.M_xf, b.M_shape.GetRadius())
	return m
}

// listener takes Box2D's callbacks.
type listener struct{ *Space }

func (listener) ShouldCollide(a, b *b2.B2Fixture) bool {
	if a.M_isSensor || b.M_isSensor {
		return a.M_isSensor != b.M_isSensor
	}
	p, q := owner(a.M_body), owner(b.M_body)
	return p.Layer&q.Ignores == 0 && q.Layer&p.Ignores == 0
}

func (listener) BeginContact(c b2.B2ContactInterface) { count(c, 1) }

func (l listener) EndContact(c b2.B2ContactInterface) {
	count(c, -1)
	a, b := bodiesOf(c)
	l.markWaking(a)
	l.markWaking(b)
}

func (listener) PostSolve(b2.B2ContactInterface, *b2.B2ContactImpulse) {}

func (l listener) PreSolve(c b2.B2ContactInterface, _ b2.B2Manifold) {
	a, b := bodiesOf(c)
	if l.Passes != nil && l.Passes(a, b) {
		c.SetEnabled(false)
	} else if a.Kind != Dynamic || b.Kind != Dynamic || a.Upright || b.Upright {
		m := manifoldOf(c)
		if oneWay(c.GetFixtureA()) && (b.Dropping || !rests(c, &m, 1)) || oneWay(c.GetFixtureB()) && (a.Dropping || !rests(c, &m, -1)) || grazes(c, &m) {
			c.SetEnabled(false)
		}
	}
}

// rests reports whether a contact is with the top of its first body, or for an up of -1 of its second.
func rests(c b2.B2ContactInterface, m *b2.B2WorldManifold, up float64) bool {
	const steepest, deepest = 0.5, 0.05
	return up*m.Normal.Y > steepest && min(m.Separations[0], m.Separations[c.GetManifold().PointCount-1]) > -deepest
}

// grazes reports whether two polygons meet only corner to corner. That is how a box that slides
// along a row of others meets the side of the next, which would stop it at the seam.
func grazes(c b2.B2ContactInterface, m *b2.B2WorldManifold) bool {
	along := b2.B2Vec2{X: -m.Normal.Y, Y: m.Normal.X}
	low, high := math.Inf(-1), math.Inf(1)
	for _, f := range [2]*b2.B2Fixture{c.GetFixtureA(), c.GetFixtureB()} {
		polygon, ok := f.M_shape.(*b2.B2PolygonShape)
		if !ok {
			return false
		}
		from, to := math.Inf(1), math.Inf(-1)
		for _, corner := range polygon.M_vertices[:polygon.M_count] {
			at := b2.B2Vec2Dot(along, b2.B2TransformVec2Mul(f.M_body.M_xf, corner))
			from, to = min(from, at), max(to, at)
		}
		low, high = max(low, from), min(high, to)
	}
	return high-low < b2.B2_linearSlop
}

// ledge marks a fixture that is one-way by itself.
type ledge struct{}

func oneWay(f *b2.B2Fixture) bool { return owner(f.M_body).OneWay || f.M_userData != nil }
