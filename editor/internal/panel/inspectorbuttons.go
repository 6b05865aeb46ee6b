package panel

import (
	"plinth/editor/internal/ui"
	"plinth/engine/schema"
)

// componentButtons draws the buttons that a plugin has given its component, in as many lines as they need.
func componentButtons(h *Host, r *ui.Rect, t *schema.Type) {
	const gap = 4
	var looks []ui.Button
	buttons := h.Session.Buttons(t)
	for _, b := range buttons {
		looks = append(looks, ui.Button{Label: b.Label, Icon: b.Icon, Tip: b.Tip, On: b.On, Raised: true})
	}
	for len(looks) > 0 {
		line := r.Top(ui.RowHeight+5).Inset(ui.Gap, 2.5)
		count, spare := 1, line.W-h.ButtonWidth(looks[0])
		for ; count < len(looks) && spare >= gap+h.ButtonWidth(looks[count]); count++ {
			spare -= gap + h.ButtonWidth(looks[count])
		}
		for i, look := range looks[:count] {
			h.Command(buttons[i].Line, line.Left(h.ButtonWidth(look)+spare/float64(count)), look)
			line.Left(gap)
		}
		buttons, looks = buttons[count:], looks[count:]
	}
}
