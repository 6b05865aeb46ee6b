package shell

import (
	"fmt"

	"plinth/editor/internal/ui"
	"plinth/engine/geom"
	"plinth/engine/play"
)

// playBarWidth is in points. Where there is less room, the buttons at its end are left to the Play menu.
const playBarWidth = 5*34 + 15 + 94 + 4 + 3*34

var playColor = geom.RGB(0x4fd18b)

// stateColor tells a running level from a paused one. Call it only during play.
func (s *Shell) stateColor() geom.Color {
	if s.Playing().Paused() {
		return ui.WarningColor
	}
	return playColor
}

func (s *Shell) playBar(r ui.Rect) {
	p := s.Playing()
	button := func(line, key string, look ui.Button) {
		if r.W >= 32 {
			look.Key = s.Keys.Label(key)
			s.keyedCommand(line, r.Left(32), look)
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
	s.Fill(r.Left(15).Inset(7, 4), ui.LineColor)
	s.step(&r, "timescale", "speed", s.Session.Workspace.TimeScale(), "×", "How fast the level runs, against real time.")
	r.Left(4)
	button("gameview", "gameview", ui.Button{On: s.inGame()})
	button("gamewindow", "gamewindow", ui.Button{On: s.GameWindow()})
	button("keep", "keep", ui.Button{Tip: "Keep your tweaks to the selection when play stops"})
}

// keyedCommand is Host.Command for a button whose key runs another command, which does the same here.
func (s *Shell) keyedCommand(line string, r ui.Rect, look ui.Button) {
	action, err := s.Action(line)
	if look.Disabled = err; look.Icon == "" {
		look.Icon = action.Icon
	}
	if look.Tip == "" {
		look.Tip = action.Title
	}
	if s.Button(line, r, look) {
		s.Run(line)
	}
}

// playFrame marks the viewport of a running level.
func (s *Shell) playFrame(r ui.Rect) {
	p := s.Playing()
	if p == nil {
		return
	}
	color, inner := s.stateColor(), r
	for _, edge := range []ui.Rect{inner.Top(2), inner.Bottom(2), inner.Left(2), inner.Right(2)} {
		s.Fill(edge, color)
	}
	state, icon := "Playing", "play"
	if p.Paused() {
		state, icon = "Paused", "pause"
	}
	seconds := float64(p.Level.Steps) * play.Seconds
	clock := fmt.Sprintf("%d:%04.1f", int(seconds)/60, seconds-float64(int(seconds)/60*60))
	width := s.Width(state, ui.Bold) + s.Width("00:00.0", ui.Regular) + 46
	tag := ui.Rect{X: r.X + (r.W-width)/2, Y: r.Y, W: width, H: 24}
	s.Plate(tag, color)
	s.Icon(tag.Left(28), icon, ui.ChromeColor)
	s.Label(tag.Left(s.Width(state, ui.Bold)+10), state, ui.Text{Color: ui.ChromeColor, Font: ui.Bold})
	s.Label(tag, clock, ui.Text{Color: ui.ChromeColor})
}

func (s *Shell) playItems() {
	s.Items("toggleplay", "playhere", "togglepause", "step", "-")
	s.ItemAs("gameview", ui.Item{Title: "Game's camera", Checked: s.inGame()})
	s.ItemAs("gamewindow", ui.Item{Checked: s.GameWindow()})
	s.Submenu("Time scale", func() {
		for _, scale := range []float64{0.1, 0.25, 0.5, 1, 2, 4} {
			s.ItemAs(fmt.Sprint("timescale ", scale), ui.Item{Title: fmt.Sprint(scale, "×"), Checked: s.project != nil && s.Session.Workspace.TimeScale() == scale})
		}
	})
	s.Items("-", "keep", "keep --pose", "-", "controls")
}
