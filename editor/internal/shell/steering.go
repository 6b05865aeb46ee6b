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
	return v != nil && (v.Looking() || s.game.steering.captured)
}

// steerByMouse reports whether the game has taken an event.
func (g *gameView) steerByMouse(e input.Event) bool {
	st, p := &g.steering, g.shell.Playing()
	if !st.captured || p == nil {
		return false
	}
	switch e.Kind {
	case input.Move:
		if st.last != nil && !p.Paused() {
			p.Input.Look(e.Position.Sub(*st.last).Mul(1 / g.Scale))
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
func (g *gameView) steerByKeys() {
	st, p := &g.steering, g.shell.Playing()
	if p == nil {
		return
	}
	active := g.showing() && !g.Typing() && !g.AnyPopup && g.shell.dialog == nil
	if !active || p.Paused() || st.captured && g.TakeKey("Esc") {
		st.release(&p.Input)
	}
	if st.given == nil {
		st.given = map[input.Control]bool{}
	}
	modifiers := map[input.Control]input.Mods{"Shift": input.Shift, "Ctrl": input.Ctrl, "Alt": input.Alt}
	for _, controls := range p.Input.Bindings {
		for _, c := range controls {
			down := active && (g.Held[input.Key(c)] && (g.Mods&input.Ctrl == 0 || st.captured) || g.Mods&modifiers[c] != 0)
			if down != st.given[c] {
				st.given[c] = down
				var value float64
				if down {
					value = 1
				}
				p.Input.Set(c, value)
			}
		}
		if active && g.Key.Mods&input.Ctrl == 0 && slices.Contains(controls, input.Control(g.Key.Place)) {
			g.Key = input.Event{}
		}
	}
}

// steerFromViewport lets a click in the game's picture take the mouse.
func (g *gameView) steerFromViewport() {
	if st := &g.steering; g.showing() && !g.keysOnly() && !st.captured && !g.shell.Playing().Paused() && (g.shell.Panes.withMouse().Clicked || g.shell.Panes.withMouse().RightPressed) {
		st.captured, st.whileRight, st.last = true, g.shell.Panes.withMouse().RightPressed, nil
	}
}

// keysOnly reports whether the running level's player has no use for the mouse.
func (g *gameView) keysOnly() bool {
	p := g.shell.Playing()
	return p != nil && p.Level.Led() && !p.Level.Steered()
}

func (g *gameView) steeringHint() string {
	switch {
	case g.keysOnly():
		return "The game's keys work   ·   " + g.Keys.Label("gameview") + ": editor's camera   ·   " + g.Keys.Label("toggleplay") + ": stop"
	case g.steering.whileRight:
		return "Looking round"
	case g.steering.captured:
		return "The mouse is the game's   ·   Esc: free it   ·   " + g.Keys.Label("toggleplay") + ": stop"
	}
	return "The game's keys work   ·   Click, or right drag: look round   ·   " + g.Keys.Label("gameview") + ": editor's camera   ·   " + g.Keys.Label("toggleplay") + ": stop"
}
