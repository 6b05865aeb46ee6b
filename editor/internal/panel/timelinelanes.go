package panel

import (
	"fmt"
	"math"
	"strings"

	"plinth/editor/internal/ui"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/timeline"
	"plinth/project/edit"
)

const (
	trackLabelWidth = 190
	laneHeight      = 22
	keyWidth        = 12
)

// timeAxis maps seconds to points across the window.
type timeAxis struct{ left, perSecond float64 }

func (a timeAxis) x(seconds float64) float64 { return a.left + seconds*a.perSecond }

// underMouse snaps to a round time, or with Ctrl to a hundredth.
func (a timeAxis) underMouse(h *Host) float64 {
	step := roundStep(5 / a.perSecond)
	if h.Mods&input.Ctrl != 0 {
		step = 0.01
	}
	return max(geom.Snap((h.Mouse[0]-a.left)/a.perSecond, step), 0)
}

// roundStep returns the first of 0.05, 0.1, 0.5, 1, 5 and so on that is at least some seconds.
func roundStep(least float64) float64 {
	power := math.Pow(10, math.Ceil(math.Log10(max(least, 0.05))))
	if power/2 >= least {
		return power / 2
	}
	return power
}

func (p *Timeline) lanes(h *Host, r ui.Rect) {
	if !h.Down[input.Left] {
		p.span = max(math.Ceil(max(p.data.Length(), p.seconds)*1.25), 5)
	}
	axis := timeAxis{r.X + trackLabelWidth + keyWidth, max(r.W-trackLabelWidth-3*keyWidth, 1) / max(p.span, 1)}
	whole, ruler := r, r.Top(20)
	ruler.Left(trackLabelWidth)
	p.ruler(h, ruler, axis)
	rows := len(p.tracks) + min(len(p.data.Cues), 1)
	if rows == 0 {
		h.Empty(r, "Press the red button, move the playhead, and change something. Or select something and press Key.")
	}
	h.Scrolled("tracks", r, &p.scroll, float64(rows)*laneHeight, func(content ui.Rect) {
		h.Rows(content, rows, laneHeight, func(i int, row ui.Rect) {
			label := row.Left(trackLabelWidth).Inset(ui.Gap, 0)
			h.Fill(row.Inset(0, 1), ui.FieldColor)
			if i < len(p.tracks) {
				p.track(h, label, row, axis, &p.tracks[i], i)
				return
			}
			h.Label(label, "Cues", ui.Text{Color: ui.DimColor})
			for _, id := range p.data.CueIDs() {
				p.key(h, row, axis, id, p.data.Cues[id].Time, ui.WarningColor)
			}
		})
		h.Fill(ui.Rect{X: math.Round(axis.x(p.seconds)), Y: whole.Y, W: 1, H: whole.H}, p.headColor())
	})
	if p.gesture != nil && !h.Down[input.Left] {
		h.Soon(p.gesture.End)
		p.gesture = nil
	}
}

func (p *Timeline) headColor() geom.Color {
	if p.recording() {
		return ui.ErrorColor
	}
	return ui.AccentColor
}

func (p *Timeline) ruler(h *Host, r ui.Rect, axis timeAxis) {
	h.Fill(r, ui.RaisedColor)
	step := roundStep(50 / axis.perSecond)
	for i := 0.0; i*step <= p.span; i++ {
		x := math.Round(axis.x(i * step))
		h.Fill(ui.Rect{X: x, Y: r.Y + 12, W: 1, H: 8}, ui.FaintColor)
		h.Label(ui.Rect{X: x + 4, Y: r.Y, W: min(44, r.X+r.W-x-4), H: r.H}, fmt.Sprint(geom.Round(i*step)), ui.Text{Color: ui.DimColor})
	}
	h.Plate(ui.Rect{X: math.Round(axis.x(p.seconds)) - 3, Y: r.Y + 6, W: 7, H: 14}, p.headColor())
	if touch, to := h.Touch("ruler", r), axis.underMouse(h); touch.Pressed || touch.Held && to != p.seconds {
		p.running = false
		p.seek(h, to, p.recording())
	}
	h.Tip(r, "Drag to preview. That changes nothing.")
}

func (p *Timeline) track(h *Host, label, lane ui.Rect, axis timeAxis, t *timeline.Track, number int) {
	title, style := t.Field, ui.Text{}
	if t.Err == nil {
		title = p.doc.Scene.Get(t.Target).Name + " · " + strings.TrimPrefix(t.Path.Label(), "Transform ")
	} else {
		style.Color = ui.ErrorColor
		h.Tip(label, ui.Sentence(t.Err.Error()))
	}
	if h.TouchAs(title, number, label).Clicked && t.Err == nil {
		h.Run("select @" + t.Target.String())
	}
	h.Label(label, title, style)
	from, to := axis.x(t.Points[0].Time), axis.x(t.Points[len(t.Points)-1].Time)
	h.Fill(ui.Rect{X: from, Y: lane.Y + lane.H/2 - 1, W: to - from, H: 2}, ui.LineColor)
	for _, point := range t.Points {
		p.key(h, lane, axis, point.ID, point.Time, ui.TextColor)
	}
}

func (p *Timeline) key(h *Host, lane ui.Rect, axis timeAxis, id string, seconds float64, color geom.Color) {
	box := ui.Rect{X: math.Round(axis.x(seconds)) - keyWidth/2, Y: lane.Y, W: keyWidth, H: lane.H}
	touch := h.Touch(id, box)
	if touch.Pressed {
		p.chosen = id
	}
	if id == p.chosen || touch.Hovered {
		color = ui.AccentColor
	}
	h.Plate(box.Centered(9, 12), color)
	if touch.Double {
		p.seek(h, seconds, p.recording())
	}
	to := axis.underMouse(h)
	if !touch.Dragged || to == seconds {
		return
	}
	op := edit.ChangeTimeline("Move a key", p.owner, func(t *timeline.Timeline) {
		if key, ok := t.Keys[id]; ok {
			key.Time = to
			t.Keys[id] = key
		} else if cue, ok := t.Cues[id]; ok {
			cue.Time = to
			t.Cues[id] = cue
		}
	})
	h.Later(func() error {
		if p.gesture == nil {
			p.gesture = p.doc.Begin()
		}
		if !p.gesture.Open() { // cancelled, while the button is still down
			return nil
		}
		return p.gesture.Update(op)
	})
}
