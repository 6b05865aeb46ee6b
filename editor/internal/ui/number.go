package ui

import (
	"math"
	"strconv"

	"github.com/inkyblackness/imgui-go/v4"

	"plinth/engine/geom"
	"plinth/engine/input"
)

// Number is a number that can be dragged or typed over.
type Number struct {
	Value  float64
	Mixed  bool
	Unit   string
	Accent geom.Color // of a bar at its left
	Fixed  bool       // it can only be typed over
}

// NumberEdit is what happened to a Number in this frame.
type NumberEdit struct {
	Text     string // that was typed
	Typed    bool
	Dragging bool    // from the frame in which a drag begins to the one before it ends
	Moved    bool    // in this frame
	Points   float64 // dragged to the right in all; a tenth with Shift, and ten times with Ctrl
}

type numberState struct {
	path         string // of the one that is dragged
	last, points float64
}

// Number draws the field. A click, or Tab from the field before, turns it into text.
func (u *UI) Number(name string, r Rect, n Number) (e NumberEdit) {
	path, exact := u.path+name, strconv.FormatFloat(n.Value+0, 'f', -1, 64)
	if u.field.has(path) {
		if n.Mixed {
			exact = ""
		}
		e.Text, e.Typed = u.Value(name, r, exact, Field{})
		return e
	}
	u.field.order = append(u.field.order, path)
	t, s := u.Touch(name, r), &u.number
	switch dragging := s.path == path; {
	case t.Pressed:
		*s = numberState{last: u.Mouse[0]}
	case t.Dragged && !n.Fixed || t.Held && dragging:
		rate := map[input.Mods]float64{0: 1, input.Shift: 0.1, input.Ctrl: 10, input.Ctrl | input.Shift: 1}[u.Mods&^input.Alt]
		e = NumberEdit{Dragging: true, Moved: u.Mouse[0] != s.last, Points: s.points + (u.Mouse[0]-s.last)*rate}
		*s = numberState{path, u.Mouse[0], e.Points}
	case dragging:
		s.path = ""
	case t.Clicked:
		u.FocusPath(path)
	}
	u.Plate(r, FieldColor)
	if t.Hovered || t.Held {
		u.Outline(r, FaintColor)
		if !n.Fixed {
			imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
		}
	}
	if n.Accent != (geom.Color{}) {
		u.Plate(Rect{r.X + 1, r.Y + 4, 3, r.H - 8}, n.Accent)
		r.Left(2)
	}
	r.Left(6)
	r.Right(3)
	if n.Mixed {
		u.Label(r, "—", Text{Color: DimColor})
		return e
	}
	text := u.shorten(n.Value, r.W)
	u.Label(r.Left(u.Width(text, Regular)+1), text, Text{})
	r.Left(2)
	if u.Width(n.Unit, Regular) <= r.W {
		u.Label(r, n.Unit, Text{Color: FaintColor})
	}
	return e
}

// shorten drops decimals until a number fits a width.
func (u *UI) shorten(x, width float64) string {
	for scale := 1e4; scale >= 1; scale /= 10 {
		rounded := math.Round(x*scale)/scale + 0
		if text := strconv.FormatFloat(rounded, 'f', -1, 64); u.Width(text, Regular) <= width && (rounded != 0 || x == 0) {
			return text
		}
	}
	return strconv.FormatFloat(x, 'g', 2, 64)
}
