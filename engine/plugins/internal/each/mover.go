package each

import (
	"slices"

	"plinth/engine/play"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Move is where an entity is to be after a step.
type Move struct {
	scene.Transform
	Teleport bool // see [play.Step.Teleport]
}

// Mover decides the moves of all entities with a component, whose struct is C, before
// it makes any. Deciding may therefore read where earlier plugins have put things in this step.
type Mover[C, S any] struct {
	States[S]

	level        *play.Level
	t            *schema.Type
	perTask      int
	moves        []Move
	decide, make func(*play.Step)
}

// NewMover returns a system that calls decide for each entity, with a move that leaves it as it is.
func NewMover[C, S any](l *play.Level, t *schema.Type, perTask int, decide func(*play.Step, scene.Slot, *C, *S, *Move)) *Mover[C, S] {
	m := &Mover[C, S]{level: l, t: t, perTask: perTask}
	m.decide = func(s *play.Step) {
		for i := s.From; i < s.To; i++ {
			e := &m.Now[i]
			s.Subject, m.moves[i] = e.Slot, Move{Transform: *s.World.NextLocal(e.Slot)}
			decide(s, e.Slot, e.Data.(*C), &e.State, &m.moves[i])
		}
	}
	m.make = func(s *play.Step) {
		for i := s.From; i < s.To; i++ {
			switch slot, move := m.Now[i].Slot, &m.moves[i]; {
			case move.Transform == *s.World.NextLocal(slot) && !s.World.Blocked(slot):
			case move.Teleport:
				*s.Teleport(slot) = move.Transform
			default:
				*s.Move(slot) = move.Transform
			}
		}
	}
	return m
}

// Plan adds the tasks of one step.
func (m *Mover[C, S]) Plan(f *play.Frame) {
	m.Begin(f.World.Members(m.t), m.level.Steps)
	m.moves = slices.Grow(m.moves[:0], len(m.Now))[:len(m.Now)]
	f.Split(len(m.Now), m.perTask, m.decide)
	f.Then()
	f.Split(len(m.Now), 2048, m.make)
}
