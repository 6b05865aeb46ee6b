package shell

import (
	"fmt"

	"plinth/editor/internal/ui"
	"plinth/engine/play"
)

// rewindWindow is the steps that the slider spans at first: the last half minute.
const rewindWindow = 30 * 60

// rewindHeight is the points that it takes at the bottom of the viewport.
const rewindHeight = 42

// rewindBar is the slider that takes a running level back in time.
type rewindBar struct {
	whole bool // it spans all of the play
}

func clock(steps int) string {
	tenths := int(float64(steps) * play.Seconds * 10)
	return fmt.Sprintf("%d:%04.1f", tenths/600, float64(tenths%600)/10)
}

func (g *gameView) drawRewind(view ui.Rect) {
	p := g.shell.Playing()
	if p == nil || g.steering.captured || view.W < 300 {
		return
	}
	width := min(view.W-40, 620)
	bar := ui.Rect{X: view.X + (view.W-width)/2, Y: view.Y + view.H - rewindHeight, W: width, H: 32}
	g.Pane("Rewind", bar, func() {
		g.Plate(bar, ui.ChromeColor)
		r := bar.Inset(4, 4)
		g.Command("rewind 2", r.Left(28), ui.Button{Icon: "rewind"})
		look := ui.Button{Icon: "pause", Key: g.Keys.Label("togglepause"), Tip: "Pause"}
		if p.Paused() {
			look.Icon, look.Tip = "play", "Go on from here, with the same input until you touch the controls"
		}
		g.Command("togglepause", r.Left(28), look)
		now, end := p.History.Now(), p.History.End()
		first := min(max(end-rewindWindow, 0), now)
		if first > 0 || g.rewind.whole {
			if g.Button("whole", r.Right(44), ui.Button{Label: "All", On: g.rewind.whole, Tip: "Span all of this play, or only its last half minute"}) {
				g.rewind.whole = !g.rewind.whole
			}
		}
		if g.rewind.whole {
			first = 0
		}
		r, text := r.Inset(4, 1), "Drag back to rewind"
		if now < end {
			text = fmt.Sprintf("%s of %s", clock(now), clock(end))
		}
		part, held := g.Slider("time", r, float64(now-first)/float64(max(end-first, 1)), text)
		if to := first + int(part*float64(end-first)+0.5); held && (to != now || !p.Paused()) {
			g.Later(func() error { return p.Seek(to) })
		}
	})
}
