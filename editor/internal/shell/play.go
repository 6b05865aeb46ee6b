package shell

import (
	"errors"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/project/edit"
	"plinth/project/workspace"
)

// gameView is how the window shows a level that runs, and how that is steered.
type gameView struct {
	part
	of         *workspace.Play
	shown      *edit.Document
	inViewport bool // the viewport looks through the game's camera
	second     bool // the game has a window of its own
	steering   steering
	rewind     rewindBar
}

// Playing returns nil unless a level runs.
func (s *Shell) Playing() *workspace.Play {
	if s.project == nil {
		return nil
	}
	return s.Session.Workspace.Playing()
}

// Busy reports whether a command is waiting for something slow, so that the level must stand still.
func (s *Shell) Busy() bool { return s.work != nil }

// GameWindow reports whether the game should have a window of its own.
func (s *Shell) GameWindow() bool { return s.Playing() != nil && s.game.second }

// follow catches up with a play that has begun, ended or gone to another scene.
func (g *gameView) follow() {
	p := g.shell.Playing()
	if left := g.shown; left != nil && left != g.Doc() {
		if open := g.shell.project.scenes[left]; open != nil {
			source := g.shell.sceneOf(left.Source())
			for i, v := range g.shell.Panes.shown(source.views) {
				v.Camera = g.shell.Panes.shown(open.views)[i].Camera
			}
			delete(g.shell.project.scenes, left)
		}
		g.shown = nil
	}
	if p != g.of {
		*g = gameView{part: g.part, of: p, inViewport: p != nil && (p.Level.Steered() || p.Level.Led())}
	}
	if p == nil {
		return
	}
	g.shown = g.Doc()
	if v := g.shell.Viewports()[0]; g.inViewport {
		v.GameCamera = g.camera
	} else {
		v.GameCamera = nil
	}
}

func (g *gameView) camera(size geom.Vec2) (geom.View, bool) {
	if p := g.shell.Playing(); p != nil {
		return p.Level.View(size)
	}
	return geom.View{}, false
}

// showing reports whether the viewport shows what the game's camera sees.
func (g *gameView) showing() bool { return g.shell.Playing() != nil && g.shell.Viewport().ShowsGame() }

func (g *gameView) hasCamera(*command.Session) error {
	if g.shell.Playing() == nil {
		return workspace.ErrNotPlaying
	} else if _, ok := g.camera(geom.Vec2{1, 1}); !ok {
		return errors.New("the level has no Walker, no Platformer and no Camera to look through")
	}
	return nil
}

func (g *gameView) addCommands() {
	isPlaying := func(*command.Session) error {
		if g.shell.Playing() == nil {
			return workspace.ErrNotPlaying
		}
		return nil
	}
	g.shell.add(command.Command{
		Name: "toggleplay", Help: "Plays; or if the level is running, does what review does.", Needs: command.NeedsScene, Actions: action("Play or stop", "play"),
		Run: func(c *command.Call) error {
			if g.shell.Playing() == nil {
				return c.Run("play")
			}
			return c.Run("review")
		},
	})
	g.shell.add(command.Command{
		Name: "review", Help: "Ends play, and lists your tweaks to keep or drop one by one.", Needs: command.NeedsScene, Ready: isPlaying, Actions: action("Stop", "stop"),
		Run: func(*command.Call) error { return g.shell.stopAndReview(func() error { return nil }) },
	})
	g.shell.add(command.Command{
		Name: "gameview", Usage: "[on|off]", Help: "Looks through the game's camera, or the editor's.", Needs: command.NeedsScene, Ready: g.hasCamera,
		Actions: action("Game's or editor's camera", "gamepad"),
		Run: func(c *command.Call) (err error) {
			g.follow()
			g.inViewport, err = c.Switch(0, g.shell.Viewports()[0].ShowsGame())
			return err
		},
	})
	g.shell.add(command.Command{
		Name: "gamewindow", Usage: "[on|off]", Help: "Shows the running game in a second window, and gives the viewport the editor's camera.",
		Needs: command.NeedsScene, Ready: isPlaying, Actions: action("Game in a second window", "window"),
		Run: func(c *command.Call) (err error) {
			g.follow()
			g.second, err = c.Switch(0, g.second)
			g.inViewport = g.inViewport && !g.second
			return err
		},
	})
	g.shell.add(command.Command{
		Name: "controls", Help: "Shows the game's input actions, where a click rebinds one.", Needs: command.NeedsScene, Actions: action("Game controls…", "gamepad"),
		Run: always(func() { g.shell.dialog = &controlsDialog{} }),
	})
	g.shell.add(command.Command{
		Name: "profile", Help: "Prints the last frame's times in ms, its draw calls, the memory in bytes and each task's core, start and end, as JSON.",
		Needs: command.NeedsScene, Run: func(c *command.Call) error { return c.Print(g.shell.Profiler.JSON()) },
	})
}
