package panel

import (
	"plinth/editor/internal/ui"
	"plinth/project/edit"
)

func init() { registerTab[History](50, "History", "history", "The edits of this scene") }

// History lists the current scene's steps. A click goes back or forward to one.
type History struct {
	scroll ui.Scroll
	shown  [2]int // the steps, and those done, when it last scrolled
}

// Tools draws the panel's part of the tab strip.
func (p *History) Tools(h *Host, r ui.Rect) {
	h.Command("redo", r.Right(ui.RowHeight+2), ui.Button{})
	h.Command("undo", r.Right(ui.RowHeight+2), ui.Button{})
}

// Draw draws the panel.
func (p *History) Draw(h *Host, r ui.Rect) {
	doc := h.Doc()
	steps, done := doc.History()
	if steps == 0 {
		h.Empty(r, "Each edit of this scene will be listed here. Click one to go back to it.")
		return
	}
	if p.shown != [2]int{steps, done} {
		p.shown = [2]int{steps, done}
		p.scroll.Reveal(float64(done)*treeRowHeight, treeRowHeight, r.H)
	}
	h.Scrolled("steps", r, &p.scroll, float64(steps+1)*treeRowHeight, func(content ui.Rect) {
		h.Rows(content, steps+1, treeRowHeight, func(i int, row ui.Rect) {
			label, style := "Start", ui.Text{}
			if i > 0 {
				label = doc.StepLabel(i - 1)
			}
			touch := h.TouchAs(label, i, row)
			switch {
			case i == done:
				h.Fill(row, ui.SelectedColor)
			case touch.Hovered:
				h.Fill(row, ui.RaisedColor)
			}
			if i > done {
				style.Color = ui.FaintColor
			}
			h.Label(row.Inset(ui.Gap+2, 0), label, style)
			if touch.Clicked {
				h.Later(func() error { return travel(doc, i) })
			}
		})
	})
}

func travel(doc *edit.Document, to int) (err error) {
	for _, done := doc.History(); done != to && err == nil; _, done = doc.History() {
		if done > to {
			err = doc.Undo()
		} else {
			err = doc.Redo()
		}
	}
	return err
}
