package panel

import (
	"strconv"

	"plinth/editor/internal/ui"
	"plinth/engine/geom"
)

// Badge is a count at the end of a tab. With a count of 0 it takes no room.
type Badge struct {
	Count int
	Color geom.Color
}

func (b Badge) text() string {
	if b.Count > 999 {
		return "999+"
	}
	return strconv.Itoa(b.Count)
}

// Width returns the room that it needs.
func (b Badge) Width(h *Host) float64 {
	if b.Count == 0 {
		return 0
	}
	return h.Width(b.text(), ui.Bold) + 14
}

// Draw draws it in that room.
func (b Badge) Draw(h *Host, r ui.Rect) {
	if b.Count > 0 {
		r = ui.Rect{X: r.X - 5, Y: r.Y + r.H/2 - 8, W: r.W - 2, H: 16}
		h.Plate(r, b.Color.Fade(0.22))
		h.Label(r, b.text(), ui.Text{Color: b.Color, Font: ui.Bold, Align: 0.5})
	}
}
