package shell

import (
	"slices"

	"plinth/engine/geom"
	"plinth/engine/input"
)

// steering shares the mouse and keys between the editor and a game that the viewport shows.
// The game's keys work whenever nothing is being typed, so that a designer can walk while dragging a value.
type steering struct {
	captured   bool // the mouse is the game's
	whileRight bool // only until the right button comes up
	last       *geom.Vec2
	given      map[input.Control]bool // the keys that the game has been told are down
}

// Captured reports whether the mouse steers a camera, and so should be hidden and unbounded.
func (s *Shell) Captured() bool {
	v := s.Viewport()
	return v != nil && (v.Looking() || s.play.steering.captured)
}

// steerByMouse reports whether the game has taken an event.
func (s *Shell) steerByMouse(e input.Event) bool {
	st, p := &s.play.steering, s.Playing()
	if !st.captured || p == nil {
		return false
	}
	switch e.Kind {
	case input.Move:
		if st.last != nil && !p.Paused() {
			p.Input.Look(e.Position.Sub(*st.last).Mul(1 / s.Scale))
		}
		st.last = &e.Position
	case input.ButtonDown, input.ButtonUp, input.Wheel:
		if st.whileRight && e.Kind == input.ButtonUp && e.Button == input.Right {
			st.release(&p.Input)
			return false
		}
		p.Input.Handle(e)
	case input.KeyDown:
		if e.Key == "Esc" { // at once, or the game would get what follows it in a slow frame
			st.release(&p.Input)
		}
		return e.Key == "Esc"
	case input.Blur:
		st.release(&p.Input)
		return false
	default:
		return e.Kind == input.Leave
	}
	return true
}

func (st *steering) release(in *input.Actions) {
	if st.captured {
		st.captured, st.whileRight = false, false
		for b := range input.Buttons {
			in.Handle(input.Event{Kind: input.ButtonUp, Button: b})
		}
	}
}

// steerByKeys gives the game the keys that it has actions for, and keeps them from the editor. Call it before the panels are laid out.
func (s *Shell) steerByKeys() {
	st, p := &s.play.steering, s.Playing()
	if p == nil {
		return
	}
	active := s.inGame() && !s.Typing() && !s.AnyPopup && s.dialog == nil
	if !active || p.Paused() || st.captured && s.TakeKey("Esc") {
		st.release(&p.Input)
	}
	if st.given == nil {
		st.given = map[input.Control]bool{}
	}
	modifiers := map[input.Control]input.Mods{"Shift": input.Shift, "Ctrl": input.Ctrl, "Alt": input.Alt}
	for _, controls := range p.Input.Bindings {
		for _, c := range controls {
			down := active && (s.Held[input.Key(c)] && (s.Mods&input.Ctrl == 0 || st.captured) || s.Mods&modifiers[c] != 0)
			if down != st.given[c] {
				st.given[c] = down
				p.Input.Set(c, map[bool]float64{true: 1}[down])
			}
		}
		if active && s.Key.Mods&input.Ctrl == 0 && slices.Contains(controls, input.Control(s.Key.Place)) {
			s.Key = input.Event{}
		}
	}
}

// steerFromViewport lets a click in the game's picture take the mouse.
func (s *Shell) steerFromViewport() {
	if st := &s.play.steering; s.inGame() && !s.keysOnly() && !st.captured && !s.Playing().Paused() && (s.Panes.withMouse().Clicked || s.Panes.withMouse().RightPressed) {
		st.captured, st.whileRight, st.last = true, s.Panes.withMouse().RightPressed, nil
	}
}

// keysOnly reports whether the running level's player has no use for the mouse.
func (s *Shell) keysOnly() bool {
	p := s.Playing()
	return p != nil && p.Level.Led() && !p.Level.Steered()
}

func (s *Shell) steeringHint() string {
	switch {
	case s.keysOnly():
		return "The game's keys work   ·   " + s.Keys.Label("gameview") + ": editor's camera   ·   " + s.Keys.Label("toggleplay") + ": stop"
	case s.play.steering.whileRight:
		return "Looking round"
	case s.play.steering.captured:
		return "The mouse is the game's   ·   Esc: free it   ·   " + s.Keys.Label("toggleplay") + ": stop"
	}
	return "The game's keys work   ·   Click, or right drag: look round   ·   " + s.Keys.Label("gameview") + ": editor's camera   ·   " + s.Keys.Label("toggleplay") + ": stop"
}
