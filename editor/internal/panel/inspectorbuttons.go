package panel

import (
	"cmp"
	"slices"
	"strconv"

	"plinth/editor/command"
	"plinth/editor/internal/ui"
	"plinth/engine/schema"
)

// componentButtons draws the buttons that a plugin has given its component, in as many lines as they need.
func componentButtons(h *Host, r *ui.Rect, t *schema.Type) {
	const gap = 4
	var looks []ui.Button
	buttons := h.Session.Buttons(t)
	for _, b := range buttons {
		action, _ := h.Action(b.Line) // a button that is not offered shows too
		looks = append(looks, ui.Button{Label: b.Label, Icon: cmp.Or(b.Icon, action.Icon), Tip: b.Tip, On: b.On, Raised: true})
	}
	for len(looks) > 0 {
		line := r.Top(ui.RowHeight+5).Inset(ui.Gap, 2.5)
		count, spare := 1, line.W-h.ButtonWidth(looks[0])
		for ; count < len(looks) && spare >= gap+h.ButtonWidth(looks[count]); count++ {
			spare -= gap + h.ButtonWidth(looks[count])
		}
		slides := slices.ContainsFunc(buttons[:count], func(b command.Button) bool { return b.Slider != nil })
		for i, look := range looks[:count] {
			switch width := h.ButtonWidth(look); {
			case buttons[i].Slider != nil:
				slider(h, line.Left(width+spare), buttons[i])
			case slides:
				h.Command(buttons[i].Line, line.Left(width), look)
			default:
				h.Command(buttons[i].Line, line.Left(width+spare/float64(count)), look)
			}
			line.Left(gap)
		}
		buttons, looks = buttons[count:], looks[count:]
	}
}

func slider(h *Host, r ui.Rect, b command.Button) {
	part, held := h.Slider(b.Line, r, b.Slider.Value/max(b.Slider.Max, 1e-9), b.Label)
	if to := part * b.Slider.Max; held && to != b.Slider.Value {
		h.Run(b.Line + " " + strconv.FormatFloat(to, 'f', -1, 64))
	} else if !held {
		h.Tip(r, b.Tip)
	}
}
