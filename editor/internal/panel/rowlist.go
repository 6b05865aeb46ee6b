package panel

import (
	"cmp"
	"slices"

	"plinth/editor/command"
	"plinth/editor/internal/ui"
)

// rowList shows a plugin's panel.
type rowList struct {
	command.Panel
	scroll ui.Scroll
}

func (p *rowList) Tools(h *Host, r ui.Rect) {
	if p.Buttons == nil {
		return
	}
	for _, b := range slices.Backward(p.Buttons(h.Session)) {
		action, _ := h.Action(b.Line) // the button says why it cannot run
		look := ui.Button{Label: b.Label, Icon: cmp.Or(b.Icon, action.Icon), Tip: b.Tip, On: b.On}
		h.Command(b.Line, r.Right(max(h.ButtonWidth(look), ui.RowHeight+2)), look)
	}
}

func (p *rowList) Draw(h *Host, r ui.Rect) {
	rows := p.Rows(h.Session)
	if len(rows) == 0 {
		h.Empty(r, p.Empty)
		return
	}
	h.Scrolled("rows", r, &p.scroll, float64(len(rows))*treeRowHeight, func(content ui.Rect) {
		h.Rows(content, len(rows), treeRowHeight, func(i int, r ui.Rect) {
			row := rows[i]
			touch := h.TouchAs(row.Text, i, r)
			if row.Selected {
				h.Fill(r, ui.SelectedColor)
			} else if touch.Hovered && row.Line != "" {
				h.Fill(r, ui.RaisedColor)
			}
			if touch.Clicked && row.Line != "" {
				h.Run(row.Line)
			}
			r = r.Inset(ui.Gap, 0)
			if row.Icon != "" {
				h.Icon(r.Left(ui.RowHeight+4), row.Icon, ui.DimColor)
			}
			h.Label(r.Right(min(h.Width(row.Detail, ui.Regular)+ui.Gap, r.W/2)), row.Detail, ui.Text{Color: ui.DimColor, Align: 1})
			h.Label(r, row.Text, ui.Text{})
		})
	})
}
