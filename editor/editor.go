// Package editor is Plinth's window: the frame loop round the ImGui shell. A
// game can build an editor of its own, with its components and commands
// registered, by calling Run.
package editor

import (
	"image"
	"io"
	"os"
	"time"

	"plinth/editor/internal/settings"
	"plinth/editor/internal/shell"
	"plinth/editor/internal/ui"
	_ "plinth/editor/plugins" // an editor has all that is built in
	"plinth/engine"
	"plinth/engine/input"
	"plinth/engine/task"
	"plinth/engine/window"
	"plinth/internal/console"
	"plinth/internal/logging"
	"plinth/project/workspace"
)

// Options say what the editor opens with.
type Options struct {
	Project string    // its folder or project.json; if empty, the start page shows
	Scene   string    // if empty, the one that the user left
	Script  io.Reader // console commands to run, one to a frame, as they arrive; or nil
	Scale   float64   // the display scale; 0 is the user's or the system's
}

// editor joins the engine's window and renderer to the shell.
type editor struct {
	app     engine.App
	options Options
	shell   *shell.Shell
	screen  screen
	game    gameWindow
	waker   waker
	spans   []task.Span // of the last frame
}

// Run shows the editor until the user or the script quits, or a command of the
// script fails. Call it from the main goroutine.
func Run(o Options) error {
	engine.PlayIfBuilt()
	e, scrollback := &editor{options: o}, new(console.Scrollback)
	err := e.app.Start(
		engine.Config{Title: "Plinth", Width: 1600, Height: 900, Log: logging.To(scrollback.Log, logging.Printer(os.Stderr))},
		engine.Manager{Name: "user interface", Stop: e.screen.close, Start: func() (err error) {
			e.screen.painter, err = ui.NewPainter()
			return err
		}},
		engine.Manager{Name: "shell", Start: func() error { return e.startShell(scrollback) }, Stop: func() {
			e.waker.stop()
			e.game.close()
			e.shell.Close()
		}},
	)
	if err != nil {
		return err
	}
	defer e.app.Stop()
	if o.Project != "" {
		if err := e.shell.OpenProject(o.Project, o.Scene, o.Script == nil); err != nil {
			return err
		}
	}
	return e.loop()
}

func (e *editor) startShell(scrollback *console.Scrollback) error {
	prefs, err := settings.Load(settings.Path())
	if err != nil {
		e.app.Log.Warn(err.Error())
	}
	e.waker.window, e.app.Renderer.Wake = e.app.Window, e.waker.wake
	e.shell = shell.New(platform{e}, prefs, scrollback, e.app.Log)
	e.shell.Session.Audio = e.app.Audio
	e.shell.ForcedScale = e.options.Scale
	for i := range e.screen.views {
		e.shell.Panes.All[i].Texture = e.screen.views[i].target.Texture()
	}
	var icons []image.Image
	for _, size := range []int{16, 32, 64, 128} {
		icons = append(icons, windowIcon(size))
	}
	e.app.Window.SetIcon(icons...)
	return nil
}

func (e *editor) loop() error {
	script := startScript(e.options.Script, e.waker.wake)
	e.pump(0)
	for !e.shell.Session.Quitting {
		wait := time.Duration(0)
		if !script.ready() && !e.shell.Idle() {
			wait = window.Forever
			if due, ok := e.due(); ok {
				wait = max(time.Until(due), 0)
			}
		}
		e.pump(wait)
		if err := script.step(e.shell); err != nil {
			return err
		}
	}
	return nil
}

// due returns when the next frame is needed without input; false if never.
func (e *editor) due() (time.Time, bool) {
	if p := e.shell.Playing(); p != nil && !p.Paused() {
		e.shell.WakeAt(p.Clock.Due())
	}
	return e.shell.Due()
}

// pump waits for events, hands them to the shell, and shows a frame if it differs from the last.
func (e *editor) pump(wait time.Duration) {
	uncovered := false
	for _, event := range e.app.Window.Events(wait) {
		uncovered = uncovered || event.Kind == input.Redraw
		e.shell.Handle(event)
	}
	e.game.update(e)
	start := time.Now()
	e.show(start, uncovered, e.catchUp())
}

// show runs the shell until a frame is worth showing, and shows the frame. Unless always, it draws only
// if something has changed. If a play is given, its next step runs meanwhile.
func (e *editor) show(start time.Time, always bool, stepping *workspace.Play) {
	w := e.app.Window
	e.shell.RunFrames()
	if e.shell.Session.Quitting {
		return
	}
	e.shell.FollowSounds()
	if e.shell.GameWindow() != (e.game.screen != nil) {
		e.shell.WakeAt(e.shell.Now())
	}
	e.screen.prepare(e)
	second := e.game.prepare(e)
	draw := func() {
		if second {
			e.game.screen.Show(e.game.picture)
		}
		if e.screen.draw(e, always) {
			w.Swap()
		}
	}
	var spans []task.Span
	cores := 0
	if stepping != nil && stepping == e.shell.Playing() && !stepping.Paused() {
		spans, cores = e.overlap(stepping, draw), stepping.Level.Tasks.UsedCores()
	} else {
		draw()
	}
	if e.screen.redrawn || spans != nil {
		e.screen.stats.Time = time.Since(start)
		e.shell.Profiler.Record(e.screen.stats, spans, cores)
	}
	w.SetTitle(e.shell.Title())
	w.SetCursor(cursors[e.shell.Cursor()])
	w.Capture(e.shell.Captured())
}

var cursors = map[ui.Cursor]window.Cursor{ui.TextCursor: window.TextCursor, ui.XCursor: window.ResizeX, ui.YCursor: window.ResizeY}
