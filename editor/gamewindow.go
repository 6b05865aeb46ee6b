package editor

import (
	"plinth/editor/internal/ui"
	"plinth/engine"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/render"
	"plinth/project/workspace"
)

// gameWindow shows a running level in a window of its own, and gives the level what the user does there.
type gameWindow struct {
	screen   *engine.Screen // nil while it is closed
	captured bool
	last     *geom.Vec2
	picture  render.Picture
	version  int // of the World, when it was last drawn; -1 to draw it again
}

func (g *gameWindow) close() {
	if g.screen != nil {
		g.screen.Close()
	}
	*g = gameWindow{}
}

// update opens or closes the window as the shell wants, and takes its events.
func (g *gameWindow) update(e *editor) {
	if !e.shell.GameWindow() {
		g.close()
		return
	}
	if g.screen == nil {
		var err error
		if g.screen, err = e.app.OpenScreen("Game - Plinth", 960, 540); err != nil {
			e.shell.Later(func() error { return err })
			e.shell.Run("gamewindow off")
			return
		}
		g.version = -1
	}
	p := e.shell.Playing()
	for _, event := range g.screen.Window.Events(0) {
		g.handle(e, p, event)
	}
	g.captured = g.captured && !p.Paused()
	g.screen.Window.Capture(g.captured)
}

func (g *gameWindow) handle(e *editor, p *workspace.Play, event input.Event) {
	switch line := e.shell.PlayKey(event); {
	case line != "":
		e.shell.Run(line)
	case event.Kind == input.Close:
		e.shell.Run("gamewindow off")
	case event.Kind == input.Redraw:
		g.version = -1
	case event.Kind == input.Blur:
		g.captured = false
		p.Input.Release()
	case event.Kind == input.KeyDown && event.Key == "Esc" && g.captured:
		g.captured = false
	case event.Kind == input.ButtonDown && !g.captured && p.Level.Steered():
		g.captured, g.last = true, nil
	case event.Kind == input.Move:
		if g.captured && g.last != nil {
			p.Input.Look(event.Position.Sub(*g.last).Mul(1 / g.screen.Window.Scale()))
		}
		g.last = &event.Position
	default:
		p.Input.Handle(event)
	}
}

// prepare reads the game's camera, which cannot be done while tasks run, and reports whether there is anything new to show.
func (g *gameWindow) prepare(e *editor) bool {
	p := e.shell.Playing()
	if g.screen == nil || p == nil {
		return false
	}
	width, height := g.screen.Window.Size()
	size := geom.Vec2{float64(max(width, 1)), float64(max(height, 1))}
	view, ok := p.Level.View(size)
	if !ok {
		view = e.shell.Viewport().View()
		view.Size = size
	}
	view.Scale = g.screen.Window.Scale()
	picture, version := render.Picture{World: p.Level.World, View: view, ViewID: gameViewID, Background: ui.ViewColor, Game: true, FullDetail: e.shell.Session.Settings.FullDetail, Shading: *e.shell.Panes.All[0].Shadings.For(p.Level.World, true), Time: p.Level.Time()}, p.Level.Steps+p.Level.World.Version()+p.Game.Variables.Version()
	changed := picture != g.picture || version != g.version
	g.picture, g.version = picture, version
	return changed
}
