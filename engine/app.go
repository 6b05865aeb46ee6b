//go:build cgo

package engine

import (
	"cmp"
	"io/fs"
	"log/slog"
	"os"

	"plinth/engine/audio"
	"plinth/engine/internal/dropdown"
	"plinth/engine/internal/speaker"
	"plinth/engine/render"
	"plinth/engine/stage"
	"plinth/engine/window"
	"plinth/internal/logging"
)

// Config sets up an App.
type Config struct {
	Title         string       // by default, the project's name
	Width, Height int          // points; by default 1280 by 720
	Log           slog.Handler // by default, warnings and errors go to standard error

	// Project is the folder with a game's project.json. Without it there are no scenes to Run.
	Project fs.FS
	Scene   string // to begin in; by default, the project's start scene
	Reload  bool   // show assets again when their files are saved
}

// App is the running engine. Its fields are set by their managers, and are valid until Stop.
type App struct {
	Log      *slog.Logger
	Window   *window.Window
	Renderer *render.Renderer
	Audio    *audio.Manager // it opens the sound device when a sound is first played
	Scenes   *stage.Manager // nil without a project

	running managers
	main    *Screen
	screens []*Screen // but for the main one
	game
}

// Start starts the logger, audio, a project's first scene, the window, the renderer and then the
// caller's own managers. If one fails, those before it are stopped. Call it from the main goroutine.
func (a *App) Start(c Config, own ...Manager) error {
	return a.running.start(append([]Manager{
		{Name: "logger", Start: func() error {
			if c.Log == nil {
				c.Log = logging.To(logging.Printer(os.Stderr))
			}
			a.Log, a.game = slog.New(c.Log), game{commands: dropdown.NewCommands()}
			if c.Project != nil {
				a.Log = slog.New(logging.Also(c.Log, a.sheet.Log))
			}
			return nil
		}},
		{Name: "audio", Stop: func() { a.Audio.Close() }, Start: func() error {
			a.Audio = audio.New(new(speaker.Speaker), a.Log)
			return nil
		}},
		{Name: "game", Stop: a.stopGame, Start: func() error { return a.startGame(&c) }},
		{Name: "window", Stop: func() { a.Window.Close() }, Start: func() (err error) {
			a.Window, err = window.Open(c.Title, cmp.Or(c.Width, 1280), cmp.Or(c.Height, 720))
			return err
		}},
		{Name: "renderer", Stop: func() { a.Renderer.Close() }, Start: func() (err error) {
			a.Renderer, err = render.New()
			return err
		}},
		{Name: "screens", Stop: a.closeScreens, Start: func() error {
			a.main = a.newScreen(a.Window)
			return nil
		}},
	}, own...))
}

// Stop stops the managers in reverse.
func (a *App) Stop() { a.running.stop() }
