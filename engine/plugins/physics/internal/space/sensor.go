package space

import (
	b2 "github.com/ByteArena/box2d"
)

// sensed is what overlaps a sensor, as the contact callbacks have told.
type sensed struct {
	bodies  []*Body
	entries map[*Body]entry
	crossed []*Body
}

type entry struct{ index, contacts int }

// Overlapping lists the bodies in a sensor as of the last Sense, without those that have been removed since.
func (b *Body) Overlapping() []*Body { return b.sensed.bodies }

// Crossed lists the bodies that the last Sense found to have gone right through a sensor in one step.
func (b *Body) Crossed() []*Body { return b.sensed.crossed }

func count(c b2.B2ContactInterface, by int) {
	sensor, other := bodiesOf(c)
	if other.Kind == Sensor {
		sensor, other = other, sensor
	} else if sensor.Kind != Sensor {
		return
	}
	s := &sensor.sensed
	e, known := s.entries[other]
	if !known {
		e.index, s.bodies = len(s.bodies), append(s.bodies, other)
		if s.entries == nil {
			s.entries = map[*Body]entry{}
		}
	}
	e.contacts += by
	if e.contacts > 0 {
		s.entries[other] = e
		return
	}
	last := s.bodies[len(s.bodies)-1]
	s.entries[last] = entry{e.index, s.entries[last].contacts}
	s.bodies[e.index], s.bodies = last, s.bodies[:len(s.bodies)-1]
	delete(s.entries, other)
}

// Sense brings the sensors up to date, at a cost that follows what has moved. Unlike Box2D's own
// step, it tells them of static, kinematic and sleeping bodies too, and of where the last step ended.
func (s *Space) Sense() {
	for _, sensor := range s.crossed {
		sensor.sensed.crossed = sensor.sensed.crossed[:0]
	}
	s.crossed = s.crossed[:0]
	s.findContacts()
	for _, b := range s.moved {
		b.moved = false
		if b.body == nil {
			continue
		}
		for edge := b.body.M_contactList; edge != nil; {
			c, other := edge.Contact, owner(edge.Other)
			edge = edge.Next
			if b.Kind == Sensor && !other.moved {
				s.update(c, b, other)
			} else if other.Kind == Sensor && !other.moved {
				s.update(c, other, b)
			}
		}
	}
	clear(s.moved)
	s.moved = s.moved[:0]
}

func (s *Space) update(c b2.B2ContactInterface, sensor, other *Body) {
	manager := &s.world.M_contactManager
	if !manager.M_broadPhase.TestOverlap(c.GetFixtureA().M_proxies[0].ProxyId, c.GetFixtureB().M_proxies[0].ProxyId) {
		manager.Destroy(c)
		return
	}
	counters.Lock()
	defer counters.Unlock()
	was := c.IsTouching()
	b2.B2ContactUpdate(c, manager.M_contactListener)
	if !was && !c.IsTouching() && other.linked == s.turn && other.from != other.body.M_xf.P && met(c, other) {
		sensor.sensed.crossed, s.crossed = append(sensor.sensed.crossed, other), append(s.crossed, sensor)
	}
}

// met reports whether the fixtures of a contact touched on one body's straight way through the last step.
func met(c b2.B2ContactInterface, mover *Body) bool {
	sweep := func(b *b2.B2Body) b2.B2Sweep {
		way := b2.B2Sweep{C0: b.M_xf.P, C: b.M_xf.P, A0: b.M_sweep.A, A: b.M_sweep.A}
		if b == mover.body {
			way.C0 = mover.from
		}
		return way
	}
	a, b := c.GetFixtureA(), c.GetFixtureB()
	in, out := b2.B2TOIInput{SweepA: sweep(a.M_body), SweepB: sweep(b.M_body), TMax: 1}, b2.B2TOIOutput{}
	in.ProxyA.Set(a.M_shape, 0)
	in.ProxyB.Set(b.M_shape, 0)
	b2.B2TimeOfImpact(&out, &in)
	return out.State == b2.B2TOIOutput_State.E_touching
}
