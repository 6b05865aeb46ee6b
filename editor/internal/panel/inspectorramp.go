package panel

import (
	"math"
	"strconv"

	"plinth/editor/internal/ui"
	"plinth/engine/geom"
	"plinth/inspector"
)

// The heights of the two editors, and how near to a key a press must be, in points.
const (
	gradientHeight, curveHeight = 34, 64
	keyReach                    = 8
)

// rampState is what the editor of one gradient or curve keeps between frames.
type rampState struct {
	key   int             // that is chosen
	held  *inspector.Ramp // as it was when the button went down, with any new key; or nil
	added bool
	top   float64 // of a curve's box, which stays while a point is held
	last  geom.Vec2
}

func rampHeight(r *inspector.Ramp) float64 {
	height := float64(curveHeight)
	if r.IsGradient() {
		height = gradientHeight
	}
	return height + ui.RowHeight + 9
}

// ramp draws the editor, and below it the fields of the chosen key.
func (p *Inspector) ramp(h *Host, r ui.Rect, row inspector.Row) {
	name, ramp := inspector.NameOf(row.Path), row.Ramp
	if p.ramps == nil {
		p.ramps = map[string]*rampState{}
	}
	if p.ramps[row.Path.String()] == nil {
		p.ramps[row.Path.String()] = new(rampState)
	}
	s, fields := p.ramps[row.Path.String()], r.Bottom(ui.RowHeight)
	r.Bottom(3)
	if s.held == nil {
		s.key, s.top = min(s.key, max(len(ramp.Keys)-1, 0)), 1
		for _, point := range ramp.Curve {
			s.top = max(s.top, math.Floor(point.Value*2)/2+0.5)
		}
	}
	plot := r.Inset(6, 6)
	if ramp.IsGradient() {
		drawGradient(h, r, plot, ramp, s.key)
	} else {
		drawCurve(h, r, plot, ramp, s)
	}
	p.dragKey(h, name, r, plot, ramp, s)
	if s.key >= len(ramp.Keys) {
		return
	}
	if h.Button(name+"/remove", fields.Right(ui.RowHeight), ui.Button{Icon: "delete", Tip: "Remove the chosen key", Color: ui.DimColor}) {
		h.Do(ramp.Remove(s.key))
	}
	h.Label(fields.Left(20), "At", ui.Text{Color: ui.DimColor})
	p.cell(h, fields.Left(min(56, fields.W/3)), ramp.Keys[s.key][0], geom.Color{})
	fields.Left(4)
	fields.Right(3)
	p.cell(h, fields, ramp.Keys[s.key][1], geom.Color{})
}

func plotted(plot ui.Rect, place geom.Vec2, top float64) geom.Vec2 {
	return geom.Vec2{plot.X + place[0]*plot.W, plot.Y + (1-place[1]/top)*plot.H}
}

func (p *Inspector) dragKey(h *Host, name string, r, plot ui.Rect, ramp *inspector.Ramp, s *rampState) {
	t := h.Touch(name+"/keys", r)
	to := geom.Vec2{(h.Mouse[0] - plot.X) / plot.W, (1 - (h.Mouse[1]-plot.Y)/plot.H) * s.top}
	near, nearest := -1, float64(keyReach)
	for i := range ramp.Keys {
		way := plotted(plot, ramp.Place(i), s.top).Sub(h.Mouse)
		if ramp.IsGradient() {
			way[1] = 0
		}
		if way.Len() <= nearest {
			near, nearest = i, way.Len()
		}
	}
	switch {
	case t.Menu && near >= 0:
		h.Do(ramp.Remove(near))
	case t.Pressed && near >= 0:
		s.held, s.key, s.added = ramp, near, false
	case t.Pressed:
		s.held, s.key = ramp.Inserted(min(max(to[0], 0), 1))
		s.added = true
	case !t.Held:
		s.held = nil
		h.Tip(r, "Click to add a key, drag one to move it, right-click to remove it.")
	}
	if s.held != nil && (s.added || t.Dragged) {
		p.drag(h, s.held.Moved(s.key, to), to != s.last)
		s.added, s.last = true, to
	}
}

func drawGradient(h *Host, r, plot ui.Rect, ramp *inspector.Ramp, chosen int) {
	bar := ui.Rect{X: plot.X, Y: r.Y, W: plot.W, H: r.H - 10}
	const tile = 6
	for i := 0.0; i*tile < bar.W; i++ {
		for j := 0.0; j*tile < bar.H; j++ {
			shade := [2]geom.Color{ui.FieldColor, ui.LineColor}[int(i+j)%2]
			h.Fill(ui.Rect{X: bar.X + i*tile, Y: bar.Y + j*tile, W: tile, H: tile}.Intersect(bar), shade)
		}
	}
	for x := 0.0; x < bar.W; x += 2 {
		h.Fill(ui.Rect{X: bar.X + x, Y: bar.Y, W: 2, H: bar.H}.Intersect(bar), ramp.Gradient.At((x+1)/bar.W))
	}
	for i, stop := range ramp.Gradient {
		knob := ui.Rect{X: plot.X + stop.At*plot.W - 6, Y: r.Y + r.H - 14, W: 12, H: 14}
		color := ui.FaintColor
		if i == chosen {
			color = ui.AccentColor
		}
		h.Plate(knob, color)
		h.Plate(knob.Inset(2, 2), geom.Color{stop.Color[0], stop.Color[1], stop.Color[2], 255})
	}
}

func drawCurve(h *Host, r, plot ui.Rect, ramp *inspector.Ramp, s *rampState) {
	h.Plate(r, ui.FieldColor)
	one := plotted(plot, geom.Vec2{0, 1}, s.top)
	h.Fill(ui.Rect{X: plot.X, Y: one[1], W: plot.W, H: 1}, ui.RaisedColor)
	h.Label(ui.Rect{X: r.X + 4, Y: r.Y, W: 60, H: 16}, strconv.FormatFloat(s.top, 'g', -1, 64), ui.Text{Color: ui.FaintColor})
	at := func(x, value float64) geom.Vec2 { return plotted(plot, geom.Vec2{x, min(value, s.top)}, s.top) }
	for x := 0.0; x < 1; {
		next := 1.0
		for _, point := range ramp.Curve {
			if point.At > x {
				next = min(next, point.At)
			}
		}
		h.Line(at(x, ramp.Curve.At(x)), at(next, ramp.Curve.At(next)), ui.AccentColor)
		x = next
	}
	for i, point := range ramp.Curve {
		spot := at(point.At, point.Value)
		color := ui.DimColor
		if i == s.key {
			color = geom.RGB(0xffa133)
		}
		h.Plate(ui.Rect{X: spot[0] - 4, Y: spot[1] - 4, W: 8, H: 8}, color)
	}
}
