package panel

import (
	"slices"
	"time"

	"plinth/editor/internal/ui"
	"plinth/internal/console"
)

const maxToasts = 3

// Toasts shows results and errors briefly. They stay in the console.
type Toasts struct {
	taken int
	shown []toast
}

type toast struct {
	console.Entry
	expiry time.Time
}

func newToast(line console.Entry, now time.Time) toast {
	if line.Kind >= console.Warning {
		return toast{line, now.Add(8 * time.Second)}
	}
	return toast{line, now.Add(3 * time.Second)}
}

// Draw stacks them at the bottom of r.
func (p *Toasts) Draw(h *Host, r ui.Rect) {
	fresh, total := h.Scrollback.Since(p.taken)
	for _, line := range fresh {
		if line.Kind >= console.Info {
			p.shown = append(slices.DeleteFunc(p.shown, func(old toast) bool { return old.Text == line.Text }), newToast(line, h.Now()))
			p.shown = p.shown[max(len(p.shown)-maxToasts, 0):]
		}
	}
	p.taken, p.shown = total, slices.DeleteFunc(p.shown, func(old toast) bool { return !h.Now().Before(old.expiry) })
	r = r.Inset(12, 12)
	for _, line := range slices.Backward(p.shown) {
		h.WakeAt(line.expiry)
		rows, width := h.Wrap(ui.Sentence(line.Text), max(min(r.W-130, 620), 120)), 0.0
		rows = rows[:min(len(rows), 5)]
		for _, row := range rows {
			width = max(width, h.Width(row, ui.Regular))
		}
		box, look := r.Bottom(float64(len(rows))*ui.LineHeight+14), lineStyles[line.Kind]
		box = box.Centered(width+50, box.H)
		r.Bottom(6)
		h.Plate(box, ui.FieldColor.Fade(0.94))
		h.Outline(box, look.color.Fade(0.5))
		box = box.Inset(0, 7)
		icon := box.Left(36)
		h.Icon(icon.Top(ui.LineHeight), look.icon, look.color)
		for _, row := range rows {
			h.Label(box.Top(ui.LineHeight), row, ui.Text{})
		}
	}
}
