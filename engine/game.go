//go:build cgo

package engine

import (
	"cmp"

	"plinth/engine/debugdraw"
	"plinth/engine/internal/dropdown"
	"plinth/engine/stage"
)

// game is the part of an App that Run works on.
type game struct {
	states    []*State
	lastState int // the last ID that was given out

	quitting bool
	frames   frames

	stopWatching func() // nil unless assets are reloaded

	commands  *dropdown.Commands
	sheet     dropdown.Sheet
	overlay   debugdraw.Buffer
	showStats bool // are shown
	freed     bool // the mouse, by Esc
}

func (a *App) startGame(c *Config) (err error) {
	if c.Project == nil {
		return nil
	}
	if a.Scenes, err = stage.Open(c.Project, a.Log); err != nil {
		return err
	}
	a.Scenes.Audio = a.Audio
	a.Scenes.WillBeDrawn()
	a.Scenes.Freed = func() {
		if a.main != nil {
			a.Renderer.Retain(a.Scenes.Assets)
		}
	}
	first, err := a.Scenes.Start(c.Scene)
	if err != nil {
		return err
	}
	if c.Reload {
		if a.stopWatching, err = a.Scenes.Watch(); err != nil {
			a.Log.Warn("assets are not reloaded: " + err.Error())
		}
	}
	a.AddState(first)
	a.addCommands()
	c.Title = cmp.Or(c.Title, a.Scenes.Project.Name, first.Name())
	return nil
}

func (a *App) stopGame() {
	if a.stopWatching != nil {
		a.stopWatching()
	}
	if a.Scenes != nil {
		for _, s := range a.Scenes.Active() {
			a.Scenes.Stop(s)
		}
	}
	a.Scenes, a.states = nil, nil
}

// Pause stops time in all scenes, or lets it go on.
func (a *App) Pause(paused bool) {
	if a.Scenes != nil {
		a.Scenes.Pause(paused)
	}
}

// Paused reports whether time stands still, by Pause or because a task has panicked.
func (a *App) Paused() bool { return a.Scenes != nil && a.Scenes.Paused() }

// Quit makes Run return after this frame.
func (a *App) Quit() { a.quitting = true }
