package trigger

import (
	"math"

	"plinth/engine/action"
	"plinth/engine/collision"
	"plinth/engine/component"
	"plinth/engine/play"
	"plinth/engine/plugins/internal/each"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// Triggers move nothing, but take the last turn so as to see all that has moved in a step.
func init() { play.Register(play.Plugin{Name: "Trigger", Moves: math.MaxInt, Start: start}) }

type system struct {
	each.States[state]
	level                     *play.Level
	characterTypes, propTypes []*schema.Type
	members                   []world.Member    // the characters, and then the props
	bodies                    []body            // of the visible ones
	characters                int               // among those
	solids                    *collision.Solids // nil until there is a prop
	sensors                   play.Sensors      // or nil
	measure, coordinate       func(*play.Step)
}

type state struct {
	inside                  bool
	entered, switched, left bool     // what once has used up
	visitor                 scene.ID // who has entered
	lost                    bool     // By is missing, which has been told
}

func start(l *play.Level) play.System {
	sys := &system{level: l, characterTypes: schema.Implementing[component.Character](), propTypes: schema.Implementing[component.Prop]()}
	sys.sensors, _ = play.SystemOf[play.Sensors](l)
	sys.measure = func(s *play.Step) {
		sys.bodies, sys.characters = sys.bodies[:0], 0
		for _, m := range sys.members {
			if s.World.Flags(m.Slot)&world.Hidden != 0 {
				continue
			}
			sys.bodies = append(sys.bodies, bodyOf(s.World, sys.solids, m.Slot))
			if _, is := m.Data.(component.Character); is {
				sys.characters++
			}
		}
		sys.placeSensors(s.World)
	}
	sys.coordinate = func(s *play.Step) {
		for i := s.From; i < s.To; i++ {
			e := &sys.Now[i]
			s.Subject = e.Slot
			sys.watch(s, e.Data.(*Trigger), &e.State)
		}
	}
	return sys
}

func (sys *system) Plan(f *play.Frame) {
	sys.Begin(f.World.Members(Type), sys.level.Steps)
	if len(sys.Now) > 0 {
		sys.members = sys.members[:0]
		for _, t := range sys.characterTypes {
			sys.members = append(sys.members, f.World.Members(t)...)
		}
		for _, t := range sys.propTypes {
			if props := f.World.Members(t); len(props) > 0 {
				sys.members, sys.solids = append(sys.members, props...), collision.Of(f.World)
			}
		}
		f.Add(sys.measure)
		f.Then()
		f.Split(len(sys.Now), 512, sys.coordinate)
	}
}

func (sys *system) watch(s *play.Step, t *Trigger, st *state) {
	if !t.Enabled {
		st.inside = false
		return
	}
	w, bodies := s.World, sys.bodies
	if !t.AnyBody {
		bodies = bodies[:sys.characters]
	}
	if t.By != 0 {
		by := w.Scene.Slot(t.By)
		lost := by == scene.Root || w.Scene.At(by) == nil
		if lost && !st.lost && t.By == schema.NoTarget {
			s.Warn("it needs a target to set it off")
		} else if lost && !st.lost {
			s.Warn("the entity that sets it off has been deleted")
		}
		st.lost, bodies = lost, nil
		if !lost && !hasBody2D(w, by) {
			bodies = []body{bodyOf(w, sys.solids, by)}
		}
	}
	v := volumeOf(w, s.Subject, t)
	seen, first := sys.meetBodies2D(s, t)
	for i := range bodies {
		seen |= v.meet(&bodies[i])
		if seen != 0 && first == scene.Root {
			first = bodies[i].slot
		}
	}
	if !st.inside && seen != 0 {
		fromTheStart := sys.level.Steps == 0 && seen&atFirst != 0
		st.visitor = w.Scene.At(first).ID
		fire(s, action.Enter, st.visitor, t.Enter, !t.Once || !st.entered, !fromTheStart && (!t.Once || !st.switched))
		st.inside, st.entered, st.switched = true, true, st.switched || !fromTheStart
	}
	if st.inside && seen&atLast == 0 {
		again := !t.Once || !st.left
		fire(s, action.Leave, st.visitor, t.Leave, again, again && sys.level.Steps > 0)
		st.inside, st.left = false, true
	}
}

// fire runs the actions that change the level, those that end it, or both.
func fire(s *play.Step, kind action.EventKind, visitor scene.ID, actions []action.Action, changes, switches bool) {
	if len(actions) == 0 && !scene.Has[action.Hearer](s.World.Scene.At(s.Subject)) {
		return
	}
	id := s.World.Scene.At(s.Subject).ID
	only := func(a *action.Action) bool {
		if a.Do == action.Switch || a.Do == action.Restart {
			return switches
		}
		return changes
	}
	play.Emit(s, action.Request{
		List:  action.List{Entity: id, Other: visitor, Component: Type.Name, Path: string(kind), Actions: actions, Only: only},
		Event: action.Event{Kind: kind, Entity: id, Other: visitor}, Quiet: !changes,
	})
}
