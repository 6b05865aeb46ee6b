// Package space is the only importer of Box2D. It keeps the library's globals
// safe from other goroutines, and makes a step cost only what is awake.
//
// Box2D walks all its bodies and contacts several times in each step. Here its two
// lists are empty between steps, and for a step hold only what is awake or in touch with that.
package space

import (
	"sync"

	b2 "github.com/ByteArena/box2d"

	"plinth/engine/geom"
)

// counters guards the statistics that Box2D's distance and time of impact keep in globals.
var counters sync.Mutex

// Box2D fills a global table when it makes its first contact.
func init() {
	circle := &b2.B2Fixture{M_shape: b2.NewB2CircleShape()}
	b2.B2ContactFactory(circle, 0, circle, 0)
}

// Space is a Box2D world. One goroutine uses it at a time.
type Space struct {
	// Passes, if it is not nil, says that two bodies go through each other.
	Passes func(a, b *Body) bool

	world   b2.B2World
	waking  []*Body // that may be awake
	active  []*Body // in the last step
	moved   []*Body // since the last Sense
	crossed []*Body // sensors
	turn    int
}

// New returns an empty space.
func New(gravity geom.Vec2) *Space {
	s := &Space{world: b2.MakeB2World(vec(gravity))}
	s.world.SetContactListener(listener{s})
	s.world.SetContactFilter(listener{s})
	return s
}

func vec(v geom.Vec2) b2.B2Vec2   { return b2.B2Vec2{X: v[0], Y: v[1]} }
func point(v b2.B2Vec2) geom.Vec2 { return geom.Vec2{v.X, v.Y} }
func owner(b *b2.B2Body) *Body    { return b.M_userData.(*Body) }

func bodiesOf(c b2.B2ContactInterface) (a, b *Body) {
	return owner(c.GetFixtureA().M_body), owner(c.GetFixtureB().M_body)
}

func (s *Space) markWaking(b *Body) {
	if !b.waking && b.Kind != Static && b.Kind != Sensor {
		b.waking, s.waking = true, append(s.waking, b)
	}
}

func (s *Space) recordMove(b *Body) {
	if !b.moved {
		b.moved, s.moved = true, append(s.moved, b)
	}
}

// findContacts makes those of what has been added or put somewhere.
func (s *Space) findContacts() {
	manager := &s.world.M_contactManager
	if manager.M_broadPhase.M_moveCount == 0 {
		return
	}
	manager.M_broadPhase.UpdatePairs(func(a, b any) {
		if owner(b.(*b2.B2FixtureProxy).Fixture.M_body).Kind == Sensor { // AddPair walks all the contacts of its second
			a, b = b, a
		}
		manager.AddPair(a, b)
	})
	s.unlinkContacts()
}

// unlinkContacts empties Box2D's list, and notes whom its new contacts may have woken.
func (s *Space) unlinkContacts() {
	manager := &s.world.M_contactManager
	for c := manager.M_contactList; c != nil; {
		a, b := bodiesOf(c)
		s.markWaking(a)
		s.markWaking(b)
		next := c.GetNext()
		c.SetPrev(nil)
		c.SetNext(nil)
		c = next
	}
	manager.M_contactList, manager.M_contactCount = nil, 0
}
