//go:build cgo

package engine

import (
	"strings"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/window"
	"plinth/internal/console"
)

// mouse is the mouse in one window.
type mouse struct {
	wanted   bool // a state there has a Walker's camera
	captured bool
	seen     bool // at, since it was captured
	at       geom.Vec2
}

func (a *App) takeEvents(own func(*Screen, input.Event) bool) {
	for _, s := range a.allScreens() {
		if s.Window == nil {
			continue
		}
		for _, e := range s.Window.Events(0) {
			if s.Window != nil && !a.forConsole(e) && (own == nil || !own(s, e)) && s.Window != nil {
				a.handle(s, e)
			}
		}
	}
	window.Gamepad(&a.Scenes.Input)
	a.capture()
}

func (a *App) forConsole(e input.Event) bool {
	if e.Kind == input.KeyDown && e.Key == "F3" {
		return false
	}
	taken, line := a.sheet.Handle(e)
	if taken {
		a.Scenes.Input.Release()
	}
	if line != "" {
		var out strings.Builder
		err := a.Do(line, &out)
		if out.Len() > 0 {
			a.sheet.Add(console.Answer, out.String())
		}
		if err != nil {
			a.sheet.Add(console.Error, err.Error())
		}
	}
	return taken
}

func (a *App) handle(s *Screen, e input.Event) {
	switch m, actions := &s.mouse, &a.Scenes.Input; {
	case e.Kind == input.Close && s == a.main:
		a.Quit()
	case e.Kind == input.Close:
		s.Close()
	case e.Kind == input.Blur:
		actions.Release()
		m.seen = false
	case e.Kind == input.Move:
		if m.seen {
			actions.Look(e.Position.Sub(m.at).Mul(1 / s.Window.Scale()))
		}
		m.at, m.seen = e.Position, m.captured
	case e.Kind == input.KeyDown && e.Key == "F3" && !e.Repeat:
		a.showStats = !a.showStats
		a.Renderer.Timing = a.showStats
	case e.Kind == input.KeyDown && e.Key == "Esc" && m.captured:
		a.freed = true
	case e.Kind == input.ButtonDown && m.wanted && a.freed:
		a.freed = false
	default:
		actions.Handle(e)
	}
}

func (a *App) capture() {
	screens := a.allScreens()
	for _, s := range screens {
		s.mouse.wanted = false
	}
	a.each(func(s *State) {
		if s.Camera == nil && !s.Scene.Paused && s.Scene.Level().Steered() {
			a.screenOf(s).mouse.wanted = true
		}
	})
	for _, s := range screens {
		m := &s.mouse
		m.captured = m.wanted && !a.freed && !a.Paused() && !a.sheet.Open
		m.seen = m.seen && m.captured
		s.Window.Capture(m.captured)
	}
}
