package space

import (
	"errors"
	"math"

	b2 "github.com/ByteArena/box2d"

	"plinth/internal/logging"
)

const velocityIterations, positionIterations = 8, 3

// Step moves the bodies on. It calls steer once their contacts are up to date, which may set the velocities
// of those that are awake. After an error, which is NaN or an assertion of Box2D's, the space is of no more use.
func (s *Space) Step(seconds float64, steer func()) error {
	return logging.Catch(func() error {
		s.findContacts()
		s.link()
		s.world.M_contactManager.Collide()
		steer()
		if len(s.active) > 0 {
			s.solve(seconds)
		}
		s.unlink()
		for _, b := range s.active {
			if p := b.Pose(); math.IsNaN(p.At[0] + p.At[1] + p.Angle) { // which spreads to the static bodies that it touches
				return errors.New("a position is not a number")
			}
		}
		return nil
	})
}

// Active lists the bodies that the last step may have moved. It is valid until the next.
func (s *Space) Active() []*Body { return s.active }

// link fills Box2D's lists with what is awake, and all that is in contact with that, which it may wake.
func (s *Space) link() {
	s.turn++
	s.active = s.active[:0]
	w, manager := &s.world, &s.world.M_contactManager
	w.M_bodyCount, manager.M_contactCount = 0, 0
	take := func(b *Body) {
		if b.linked != s.turn {
			b.linked, b.body.M_next, w.M_bodyList = s.turn, w.M_bodyList, b.body
			w.M_bodyCount++
			if b.Kind != Static {
				s.active, b.from = append(s.active, b), b.body.M_xf.P
			}
		}
	}
	for _, b := range s.waking {
		b.waking = false
		if b.body != nil && b.Awake() {
			take(b)
		}
	}
	clear(s.waking)
	s.waking = s.waking[:0]
	for i := 0; i < len(s.active); i++ {
		b := s.active[i]
		b.listed = s.turn
		for joint := b.body.M_jointList; joint != nil; joint = joint.Next {
			take(owner(joint.Other))
		}
		for edge := b.body.M_contactList; edge != nil; edge = edge.Next {
			if other := owner(edge.Other); other.Kind != Sensor && other.listed != s.turn {
				take(other)
				edge.Contact.SetNext(manager.M_contactList)
				if manager.M_contactList != nil {
					manager.M_contactList.SetPrev(edge.Contact)
				}
				manager.M_contactList = edge.Contact
				manager.M_contactCount++
			}
		}
	}
}

func (s *Space) solve(seconds float64) {
	step := b2.B2TimeStep{
		Dt: seconds, Inv_dt: 1 / seconds, DtRatio: 1, WarmStarting: true,
		VelocityIterations: velocityIterations, PositionIterations: positionIterations,
	}
	s.world.Solve(step)
	counters.Lock()
	defer counters.Unlock()
	s.world.SolveTOI(step)
}

func (s *Space) unlink() {
	for b := s.world.M_bodyList; b != nil; {
		next := b.M_next
		b.M_next, b.M_sweep.Alpha0 = nil, 0
		b = next
	}
	s.world.M_bodyList = nil
	s.unlinkContacts()
	for _, b := range s.waking { // a fast kinematic body may have struck one that was asleep
		if b.linked != s.turn && b.body != nil && b.Awake() {
			s.active, b.from = append(s.active, b), b.body.M_xf.P
		}
	}
	for _, b := range s.active {
		s.markWaking(b)
		s.recordMove(b)
	}
}
