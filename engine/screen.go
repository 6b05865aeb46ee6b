//go:build cgo

package engine

import (
	"slices"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/render"
	"plinth/engine/window"
)

// Screen is a window that shows pictures. They are drawn in the main window's context, and copied.
type Screen struct {
	Window *window.Window // nil once it is closed

	app    *App
	target render.Target
}

// OpenScreen opens one more window, of a size in points. Its events end a wait
// in the main window's Events, and go on doing so until they are taken.
func (a *App) OpenScreen(title string, width, height int) (*Screen, error) {
	w, err := a.Window.OpenAnother(title, width, height)
	if err != nil {
		return nil, err
	}
	s := a.newScreen(w)
	a.screens = append(a.screens, s)
	return s, nil
}

func (a *App) newScreen(w *window.Window) *Screen {
	return &Screen{Window: w, app: a, target: render.Target{Smooth: !a.Renderer.Software()}}
}

func (a *App) closeScreens() {
	for len(a.screens) > 0 {
		a.screens[0].Close()
	}
}

// Show draws a picture, whose view should have the window's size, and swaps without waiting for the display.
func (s *Screen) Show(p render.Picture) render.Stats {
	stats := s.draw(p.View.Size, p.View.Scale, []render.Layer{{Picture: p}}, nil)
	s.swap()
	return stats
}

func (s *Screen) draw(size geom.Vec2, scale float64, layers []render.Layer, overlay *debugdraw.Buffer) render.Stats {
	if size[0] < 1 || size[1] < 1 {
		return render.Stats{}
	}
	stats := s.app.Renderer.Compose(&s.target, size, scale, layers, overlay)
	if s.Window == s.app.Window {
		s.target.Present()
	} else {
		s.target.PresentIn(s.Window.InContext)
	}
	return stats
}

func (s *Screen) swap() { s.Window.InContext(s.Window.Swap) }

// Close closes the window, if it is open.
func (s *Screen) Close() {
	if i := slices.Index(s.app.screens, s); i >= 0 {
		s.app.screens = slices.Delete(s.app.screens, i, i+1)
		s.target.Close()
		s.Window.Close()
		s.Window = nil
	}
}
