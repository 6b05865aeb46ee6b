//go:build cgo

package engine

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"plinth/engine/debugdraw"
	"plinth/engine/input"
	"plinth/engine/internal/dropdown"
	"plinth/engine/play"
	"plinth/engine/render"
)

// Loop says how a game runs. The zero Loop shows a frame for each step, in time with the display, until it is quit.
type Loop struct {
	Frames  int     // to show before Run returns; 0 is no end
	MaxFPS  float64 // by default 60; may be infinite
	NoVSync bool

	// Commands, unless nil, has lines for the console, which run as they arrive. Its end does not end the game.
	Commands        io.Reader
	Answers, Errors io.Writer // of those lines; by default, standard output and standard error

	// Event, unless nil, sees each event that is not the console's, and reports whether to keep it from the engine.
	Event func(from *Screen, e input.Event) (taken bool)
}

// Run shows the states until the main window is closed or the game quits. A
// step is always [play.Seconds] long, and a frame takes as many as are due. It is an error
// if the Loop's Frames run out while a task's panic has the game paused.
func (a *App) Run(l Loop) error {
	switch {
	case a.Scenes == nil:
		return errors.New("there is no game to run; start the App with a Project")
	case !(l.MaxFPS >= 0):
		return errors.New("the frame cap must not be negative")
	}
	var lines <-chan string
	if done, log := make(chan struct{}), a.Log; l.Commands != nil {
		defer close(done)
		lines = dropdown.Feed(l.Commands, done, func(err error) { log.Warn("no more commands can be read: " + err.Error()) })
	}
	a.Window.SetVSync(!l.NoVSync)
	a.Scenes.Clock.Stop()
	a.quitting = false
	pace := pacer{period: time.Duration(float64(time.Second) / cmp.Or(l.MaxFPS, 1/play.Seconds))}
	for frame := 0; !a.quitting && (l.Frames <= 0 || frame < l.Frames); frame++ {
		time.Sleep(pace.wait(time.Now()))
		a.frames.begin(time.Now())
		a.takeEvents(l.Event)
		a.Scenes.FollowAssets()
		for n := len(lines); n > 0 && !a.quitting; n-- {
			a.answer(<-lines, cmp.Or[io.Writer](l.Answers, os.Stdout), cmp.Or[io.Writer](l.Errors, os.Stderr))
		}
		a.frame()
	}
	if failure := a.Scenes.Failure(); failure != nil && !a.quitting {
		return fmt.Errorf("the level did not run to its last frame: %w", failure)
	}
	return nil
}

// frame draws what the last step but one has left, while the last one's tasks run.
func (a *App) frame() {
	stepping, err := a.Scenes.CatchUp(time.Now(), a.update)
	a.report(err)
	if stepping {
		a.update()
	}
	a.each(a.preRender)
	a.placeListeners()
	a.drawOverlay()
	if stepping {
		a.step(a.render)
	} else {
		a.render()
	}
	if a.Paused() {
		a.Scenes.Input.EndStep() // what is pressed meanwhile must not all happen when it goes on
	}
	debugdraw.Global.Clear()
	a.each(func(s *State) {
		if s.PostRender != nil {
			s.PostRender()
		}
	})
}

// placeListeners makes a scene heard from the Camera of the first state that shows it, if that has one.
func (a *App) placeListeners() {
	for _, s := range slices.Backward(a.States()) {
		sound := &s.Scene.Level().Sound
		sound.Listener = nil
		if s.Camera != nil && s.layer.World != nil {
			sound.Listener = new(s.layer.View.Pose)
		}
	}
}

func (a *App) update() {
	a.each(func(s *State) {
		if s.Update != nil && !s.Scene.Paused {
			s.Update()
		}
	})
}

func (a *App) step(meanwhile func()) { a.report(a.Scenes.Step(meanwhile)) }

// report logs the failure of a step, or nothing.
func (a *App) report(err error) {
	if err != nil {
		a.Log.Error("play is paused: " + err.Error())
	}
}

func (a *App) render() {
	a.each(func(s *State) {
		if s.layer.World == nil {
			return
		}
		if s.Render != nil {
			s.Render()
		}
		screen := a.screenOf(s)
		screen.layers, s.layer = append(screen.layers, s.layer), render.Layer{}
	})
	a.frames.drawn = render.Stats{}
	for _, s := range a.allScreens() {
		var overlay *debugdraw.Buffer
		if s == a.main {
			overlay = &a.overlay
		} else if len(s.layers) == 0 { // the game may Show pictures of its own there
			continue
		}
		a.frames.drawn.Add(s.show(s.size(), s.Window.Scale(), s.layers, overlay))
		clear(s.layers) // or they would keep the worlds alive
		s.layers = s.layers[:0]
	}
}
