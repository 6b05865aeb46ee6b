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
	layers []render.Layer // of the frame that is being drawn
	mouse  mouse
	failed bool // a picture has, and that has been logged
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

// allScreens has the main one last, since its swap waits for the display.
func (a *App) allScreens() []*Screen { return slices.Concat(a.screens, []*Screen{a.main}) }

func (a *App) closeScreens() {
	for len(a.screens) > 0 {
		a.screens[0].Close()
	}
	a.main.target.Close()
	a.main = nil
}

// Show draws a picture, whose view should have the window's size, and swaps without waiting for the display.
func (s *Screen) Show(p render.Picture) render.Stats {
	return s.show(p.View.Size, p.View.Scale, []render.Layer{{Picture: p}}, nil)
}

// size is in pixels.
func (s *Screen) size() geom.Vec2 {
	width, height := s.Window.Size()
	return geom.Vec2{float64(width), float64(height)}
}

func (s *Screen) show(size geom.Vec2, scale float64, layers []render.Layer, overlay *debugdraw.Buffer) render.Stats {
	if size[0] < 1 || size[1] < 1 {
		return render.Stats{}
	}
	stats := s.app.Renderer.Compose(&s.target, size, scale, layers, overlay)
	if err := s.app.Renderer.TakeFailure(); err != nil && !s.failed {
		s.failed = true
		s.app.Log.Error(err.Error())
	}
	if s.Window == s.app.Window {
		s.target.Present()
		s.Window.Swap()
	} else {
		s.target.PresentIn(s.Window.InContext)
		s.Window.InContext(s.Window.Swap)
	}
	return stats
}

// Close closes the window, if it is open.
func (s *Screen) Close() {
	if i := slices.Index(s.app.screens, s); i >= 0 {
		s.app.screens = slices.Delete(s.app.screens, i, i+1)
		s.target.Close()
		s.Window.Close()
		s.Window = nil
	}
}
