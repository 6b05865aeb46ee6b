package shell

import (
	"plinth/editor/internal/ui"
	"plinth/engine/geom"
)

// playBarWidth is in points. Where there is less room, the buttons at its end are left to the Play menu.
const playBarWidth = 5*34 + 15 + 94 + 4 + 3*34

var playColor = geom.RGB(0x4fd18b)

// stateColor tells a running level from a paused one. Call it only during play.
func (g *gameView) stateColor() geom.Color {
	if g.shell.Playing().Paused() {
		return ui.WarningColor
	}
	return playColor
}

func (t *toolbar) playBar(r ui.Rect) {
	p := t.shell.Playing()
	button := func(line, key string, look ui.Button) {
		if r.W >= 32 {
			look.Key = t.Keys.Label(key)
			t.keyedCommand(line, r.Left(32), look)
			r.Left(2)
		}
	}
	button("play", "toggleplay", ui.Button{On: p != nil && !p.Paused(), Color: playColor})
	button("togglepause", "togglepause", ui.Button{On: p != nil && p.Paused()})
	button("step", "step", ui.Button{})
	button("review", "toggleplay", ui.Button{})
	button("playhere", "playhere", ui.Button{})
	if r.W < 15+94 {
		return
	}
	t.Fill(r.Left(15).Inset(7, 4), ui.LineColor)
	t.numberField(&r, "timescale", "speed", t.Session.Workspace.TimeScale(), "×", "How fast the level runs, against real time.")
	r.Left(4)
	button("gameview", "gameview", ui.Button{On: t.shell.game.showing()})
	button("gamewindow", "gamewindow", ui.Button{On: t.shell.GameWindow()})
	button("keep", "keep", ui.Button{Tip: "Keep your tweaks to the selection when play stops"})
}

// keyedCommand is Host.Command for a button whose key runs another command, which does the same here.
func (t *toolbar) keyedCommand(line string, r ui.Rect, look ui.Button) {
	action, err := t.Action(line)
	look.Disabled = err
	if look.Icon == "" {
		look.Icon = action.Icon
	}
	if look.Tip == "" {
		look.Tip = action.Title
	}
	if t.Button(line, r, look) {
		t.Run(line)
	}
}

// drawFrame marks the viewport of a running level.
func (g *gameView) drawFrame(r ui.Rect) {
	p := g.shell.Playing()
	if p == nil {
		return
	}
	color, inner := g.stateColor(), r
	for _, edge := range []ui.Rect{inner.Top(2), inner.Bottom(2), inner.Left(2), inner.Right(2)} {
		g.Fill(edge, color)
	}
	state, icon := "Playing", "play"
	switch {
	case p.Rewound():
		state, icon = "Rewound", "rewind"
	case p.Paused():
		state, icon = "Paused", "pause"
	case p.History.Now() < p.History.End():
		state = "Replaying"
	case p.Recording != "":
		state, icon = "Recording", "record"
	}
	width := g.Width(state, ui.Bold) + g.Width("00:00.0", ui.Regular) + 46
	tag := ui.Rect{X: r.X + (r.W-width)/2, Y: r.Y, W: width, H: 24}
	g.Plate(tag, color)
	g.Icon(tag.Left(28), icon, ui.ChromeColor)
	g.Label(tag.Left(g.Width(state, ui.Bold)+10), state, ui.Text{Color: ui.ChromeColor, Font: ui.Bold})
	g.Label(tag, clock(p.Level.Steps), ui.Text{Color: ui.ChromeColor})
}
