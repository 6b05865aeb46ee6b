// Package shell lays the panels out in the window, and owns what lies between
// them: menus, keys, dialogs and the open project. It runs without OpenGL; a
// Platform does the drawing.
package shell

import (
	"cmp"
	"log/slog"
	"strings"
	"time"

	"plinth/editor/command"
	"plinth/editor/internal/native"
	"plinth/editor/internal/panel"
	"plinth/editor/internal/settings"
	"plinth/editor/internal/ui"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/internal/console"
	"plinth/internal/logging"
	"plinth/project/edit"
	"plinth/project/workspace"
	"plinth/viewport"
)

// Platform is the window round a Shell.
type Platform interface {
	ui.Clipboard
	// Display returns the window's size in pixels, the system's scale, and the time.
	Display() (pixels geom.Vec2, scale float64, now time.Time)
	// Present runs a frame, shows it and waits for the GPU.
	Present() viewport.FrameStats
	// Pump waits a moment for events, hands them on, and shows a frame.
	Pump()
	// Wake makes the window run a frame. Any goroutine may call it.
	Wake()
	Screenshot(file string, wholeWindow bool) error
	// Ask shows a file dialog, and calls answer later on any goroutine.
	Ask(r native.Request, answer func(path string, err error))
	// Software reports whether the CPU does the drawing, so that what is costly is off by default.
	Software() bool
}

// Shell is the editor's user interface.
type Shell struct {
	*panel.Host
	Settings *settings.Settings
	Panes    Panes
	Profiler *panel.Profiler
	// ForcedScale, unless it is 0, takes the place of the user's and the system's.
	ForcedScale float64

	platform Platform
	project  *openProject    // nil on the start page
	shown    *edit.Document  // in the frame before
	dialog   dialog          // or nil
	work     *progressDialog // or nil
	files    fileDialog
	faults   map[string]bool // the panics in drawing that have been told of

	menus        menuBar
	toolbar      toolbar
	dock         dock
	banners      banners
	start        startPage
	game         gameView
	surveying    surveying
	keyboard     keyboard
	assetDialogs assetDialogs

	inspector panel.Inspector
	assets    *panel.Assets
	console   *panel.Console
	problems  *panel.Problems
	changes   *panel.Changes
	palette   panel.Palette
	toasts    panel.Toasts
	tools     panel.Tools
	arrange   panel.Arrange
	tabs      panel.Tabs
	closed    int
}

// part is what each part of the window draws and acts with.
type part struct {
	*panel.Host
	shell *Shell
}

// New returns a shell on its start page. Log must write to scrollback.
func New(p Platform, prefs *settings.Settings, scrollback *console.Scrollback, log *slog.Logger) *Shell {
	s := &Shell{platform: p, Settings: prefs, files: newFileDialog(p, prefs), faults: map[string]bool{}}
	s.Host = &panel.Host{UI: ui.New(p), Session: command.NewSession(scrollback, log), Keys: prefs.Keys, Scrollback: scrollback}
	each := part{s.Host, s}
	s.menus, s.toolbar, s.dock, s.banners = menuBar{each}, toolbar{each}, dock{part: each}, banners{each}
	s.start, s.game, s.keyboard, s.assetDialogs = startPage{each}, gameView{part: each}, keyboard{part: each}, assetDialogs{each}
	s.surveying = surveying{part: each}
	s.tabs = panel.NewTabs()
	s.assets, s.console, s.problems = panel.Find[*panel.Assets](s.tabs), panel.Find[*panel.Console](s.tabs), panel.Find[*panel.Problems](s.tabs)
	s.changes, s.Profiler = panel.Find[*panel.Changes](s.tabs), panel.Find[*panel.Profiler](s.tabs)
	s.Session.Window = window{p, s}
	s.addProjectCommands()
	s.addLayoutCommands()
	s.keyboard.addCommands()
	s.game.addCommands()
	s.addDefinitionCommands()
	s.assetDialogs.addCommands()
	s.addArrangeCommand()
	s.Panes.reset()
	s.add(s.Panes.command())
	return s
}

// Close remembers how things were left. It saves no scene.
func (s *Shell) Close() {
	s.surveying.stop()
	s.closeProject()
	s.saveSettings()
	s.UI.Close()
}

// window is the shell as commands see it.
type window struct {
	Platform
	s *Shell
}

func (w window) Viewport() (*viewport.Viewport, geom.Vec2) {
	w.s.game.follow()
	return w.s.Viewport(), w.s.Panes.All[w.s.Panes.current].Corner
}

// Aimed gives the viewport back to the editor's camera, which a command has just moved.
func (w window) Aimed() {
	w.s.game.inViewport = w.s.game.inViewport && w.s.Panes.current != 0
	w.s.Panes.Aimed++
}

// Viewport returns the view of the current scene that commands act on, or nil.
func (s *Shell) Viewport() *viewport.Viewport {
	if s.project == nil {
		return nil
	}
	return s.Viewports()[s.Panes.current]
}

// Viewports returns the view of each pane. There must be a project.
func (s *Shell) Viewports() []*viewport.Viewport { return s.Panes.shown(s.current().views) }

// Handle takes an event of the window.
func (s *Shell) Handle(e input.Event) {
	if s.game.steerByMouse(e) {
		return
	}
	switch e.Kind {
	case input.Focus:
		if s.project != nil {
			s.project.outside.add(everything)
		}
	case input.Redraw, input.Blur:
	default:
		s.Queue(e)
	}
}

// RunFrames runs frames until one is worth showing.
func (s *Shell) RunFrames() {
	for spare := 6; ; spare-- {
		if s.Waiting() > 0 {
			spare = 6
		}
		if !s.frame() || spare == 0 || s.Session.Quitting {
			return
		}
	}
}

// frame lays out the window, then runs what that asked for. It reports whether another frame should follow.
func (s *Shell) frame() bool {
	pixels, scale, now := s.platform.Display()
	scale = cmp.Or(s.ForcedScale, s.Settings.Scale, scale)
	hadInput := s.Waiting() > 0
	s.Begin(pixels, min(max(scale, 0.5), 4), now)
	s.game.follow()
	s.forgetStaleDrag()
	s.Root(s.layout)
	s.End()
	s.Report(s.Fault())
	switch request := s.Request; request.Kind {
	case input.Close:
		s.Run("exit")
	case input.Drop:
		s.Later(func() error { return s.dropped(request.Paths) })
	default:
	}
	if s.work != nil { // a command is running, and this frame only shows its progress
		return s.NeedsFrame()
	}
	s.keyboard.dispatch()
	select {
	case answer := <-s.files.answers:
		s.Later(answer)
	default:
	}
	s.followFiles()
	s.followAssets()
	s.assetDialogs.followImports()
	doc := s.Doc()
	s.arrange.Yield(s.Host, s.Panes.withMouse())
	ran := s.Flush()
	if doc != nil && doc == s.Doc() {
		v := s.Viewports()[s.Panes.mouse]
		if err := s.Session.Guard(func() error { return s.Panes.withMouse().Apply(s.Host, v) }); err != nil {
			s.Session.Log.Error(err.Error())
		}
	}
	s.arrange.Follow(s.Host, s.Panes.withMouse())
	s.preview(now)
	s.Report(logging.Catch(s.surveying.follow))
	if !s.Down[input.Left] {
		s.Dragged = nil
	}
	if ran && !s.Down[input.Left] {
		s.saveSettings()
	}
	if ran {
		s.Again()
	}
	return hadInput || s.NeedsFrame()
}

// preview moves what is to be seen in motion without Play.
func (s *Shell) preview(now time.Time) {
	if s.project == nil {
		return
	}
	due, moving, err := s.Doc().Preview(&s.Session.Settings.Editing.Preview, now)
	s.Report(err)
	if moving {
		s.WakeAt(due)
	}
}

// Report logs a panic or a failure in drawing, which is likely to come again in every frame, once. It ignores nil.
func (s *Shell) Report(fault error) {
	if fault != nil && !s.faults[fault.Error()] {
		s.faults[fault.Error()] = true
		s.Later(func() error { return fault })
		s.Again()
	}
}

// Idle does a little of the work that can wait. Call it when there is no input, and again at once if it reports that there is more.
func (s *Shell) Idle() (more bool) {
	if s.project != nil {
		s.Report(logging.Catch(func() error {
			_, _, now := s.platform.Display()
			more = s.problems.Scan(s.Host, now) || s.surveying.replay(now)
			return nil
		}))
	}
	return more
}

func (s *Shell) saveSettings() {
	if s.project != nil {
		s.Settings.Overlay = new(s.Session.Settings.Overlay)
		s.Settings.Overlay.Shown = false // its switches are remembered, but the editor starts without it
	}
	if err := s.Settings.Save(); err != nil {
		s.Session.Log.Warn(err.Error())
	}
}

// Profiling reports whether the profiler is in view.
func (s *Shell) Profiling() bool { return s.project != nil && s.dock.shows("profiler") }

// Smooth reports whether the viewport's edges should be smoothed.
func (s *Shell) Smooth() bool {
	if s.Settings.Smooth != nil {
		return *s.Settings.Smooth
	}
	return !s.platform.Software()
}

// Title returns the window's title.
func (s *Shell) Title() string {
	w := s.Session.Workspace
	if w == nil {
		return "Plinth"
	}
	name := w.Current.Title()
	if len(w.Unsaved()) > 0 {
		name += "*"
	}
	if w.Playing() != nil {
		name += " (playing)"
	} else if w.ReadOnly() {
		name += " (read-only)"
	}
	return strings.Join([]string{name, projectName(w), "Plinth"}, " - ")
}

func projectName(w *workspace.Workspace) string {
	if name := strings.TrimSpace(w.Project.Info.Name); name != "" {
		return name
	}
	return "Untitled"
}
