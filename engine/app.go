//go:build cgo

package engine

import (
	"log/slog"

	"plinth/engine/render"
	"plinth/engine/window"
)

// Config sets up an App.
type Config struct {
	Title         string
	Width, Height int // points
	Log           slog.Handler
}

// App is the running engine. Its fields are set by their managers, and are valid until Stop.
type App struct {
	Log      *slog.Logger
	Window   *window.Window
	Renderer *render.Renderer

	running managers
	screens []*Screen // but for the main window's
}

// Start starts the logger, the window, the renderer and then the caller's own
// managers. If one fails, those before it are stopped. Call it from the main goroutine.
func (a *App) Start(c Config, own ...Manager) error {
	return a.running.start(append([]Manager{
		{Name: "logger", Start: func() error {
			a.Log = slog.New(c.Log)
			return nil
		}},
		{Name: "window", Stop: func() { a.Window.Close() }, Start: func() (err error) {
			a.Window, err = window.Open(c.Title, c.Width, c.Height)
			return err
		}},
		{Name: "renderer", Stop: func() { a.Renderer.Close() }, Start: func() (err error) {
			a.Renderer, err = render.New()
			return err
		}},
		{Name: "screens", Stop: a.closeScreens, Start: func() error { return nil }},
	}, own...))
}

// Stop stops the managers in reverse.
func (a *App) Stop() { a.running.stop() }
