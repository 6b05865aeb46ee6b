package shell

import (
	"errors"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/project/edit"
	"plinth/project/workspace"
)

// playState is how the window shows a level that runs.
type playState struct {
	of       *workspace.Play
	shown    *edit.Document
	gameView bool // the viewport looks through the game's camera
	second   bool // the game has a window of its own
	steering steering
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
func (s *Shell) GameWindow() bool { return s.Playing() != nil && s.play.second }

// followPlay catches up with a play that has begun, ended or gone to another scene.
func (s *Shell) followPlay() {
	p, state := s.Playing(), &s.play
	if left := state.shown; left != nil && left != s.Doc() {
		if open := s.project.scenes[left]; open != nil {
			source := s.sceneOf(left.Source())
			for i, v := range s.Panes.shown(source.views) {
				v.Camera = s.Panes.shown(open.views)[i].Camera
			}
			delete(s.project.scenes, left)
		}
		state.shown = nil
	}
	if p != state.of {
		*state = playState{of: p, gameView: p != nil && (p.Level.Steered() || p.Level.Led())}
	}
	if p == nil {
		return
	}
	state.shown = s.Doc()
	if v := s.Viewports()[0]; state.gameView {
		v.GameCamera = s.gameCamera
	} else {
		v.GameCamera = nil
	}
}

func (s *Shell) gameCamera(size geom.Vec2) (geom.View, bool) {
	if p := s.Playing(); p != nil {
		return p.Level.View(size)
	}
	return geom.View{}, false
}

// inGame reports whether the viewport shows what the game's camera sees.
func (s *Shell) inGame() bool { return s.Playing() != nil && s.Viewport().ShowsGame() }

func (s *Shell) hasGameCamera(*command.Session) error {
	if s.Playing() == nil {
		return workspace.ErrNotPlaying
	} else if _, ok := s.gameCamera(geom.Vec2{1, 1}); !ok {
		return errors.New("the level has no Walker, no Platformer and no Camera to look through")
	}
	return nil
}

func (s *Shell) addPlayCommands() {
	isPlaying := func(*command.Session) error {
		if s.Playing() == nil {
			return workspace.ErrNotPlaying
		}
		return nil
	}
	s.add(command.Command{
		Name: "toggleplay", Help: "Plays; or if the level is running, does what review does.", Needs: command.NeedsScene, Actions: action("Play or stop", "play"),
		Run: func(c *command.Call) error {
			if s.Playing() == nil {
				return c.Run("play")
			}
			return c.Run("review")
		},
	})
	s.add(command.Command{
		Name: "review", Help: "Ends play, and lists your tweaks to keep or drop one by one.", Needs: command.NeedsScene, Ready: isPlaying, Actions: action("Stop", "stop"),
		Run: func(*command.Call) error { return s.stopAndReview(func() error { return nil }) },
	})
	s.add(command.Command{
		Name: "gameview", Usage: "[on|off]", Help: "Looks through the game's camera, or the editor's.", Needs: command.NeedsScene, Ready: s.hasGameCamera,
		Actions: action("Game's or editor's camera", "gamepad"),
		Run: func(c *command.Call) (err error) {
			s.followPlay()
			s.play.gameView, err = c.Switch(0, s.Viewports()[0].ShowsGame())
			return err
		},
	})
	s.add(command.Command{
		Name: "gamewindow", Usage: "[on|off]", Help: "Shows the running game in a second window, and gives the viewport the editor's camera.",
		Needs: command.NeedsScene, Ready: isPlaying, Actions: action("Game in a second window", "window"),
		Run: func(c *command.Call) (err error) {
			s.followPlay()
			s.play.second, err = c.Switch(0, s.play.second)
			s.play.gameView = s.play.gameView && !s.play.second
			return err
		},
	})
	s.add(command.Command{
		Name: "controls", Help: "Shows the game's input actions, where a click rebinds one.", Needs: command.NeedsScene, Actions: action("Game controls…", "gamepad"),
		Run: always(func() { s.dialog = &controlsDialog{} }),
	})
	s.add(command.Command{
		Name: "profile", Help: "Prints the last frame's times in ms, its draw calls, the memory in bytes and each task's core, start and end, as JSON.",
		Needs: command.NeedsScene, Run: func(c *command.Call) error { return c.Print(s.Profiler.JSON()) },
	})
}
