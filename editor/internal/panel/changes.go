package panel

import (
	"strings"

	"plinth/editor/internal/ui"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/viewport"
)

var changeStyles = map[edit.Change]struct {
	letter string
	color  geom.Color
}{
	edit.Added: {"A", viewport.AddedColor}, edit.Modified: {"M", viewport.ModifiedColor}, edit.Removed: {"D", viewport.RemovedColor},
}

func init() { registerTab[Changes](60, "Changes", "branch", "What has changed since the last commit") }

// Changes lists the entities that differ from the last commit.
type Changes struct{ scroll ui.Scroll }

// Tools draws the panel's part of the tab strip.
func (p *Changes) Tools(h *Host, r ui.Rect) {
	look := ui.Button{Label: "Compare", Icon: "branch", On: h.Doc().Changes() != nil, Tip: "Marks what has changed since the last commit, here, in the scene tree and in the viewport"}
	if width := h.ButtonWidth(look); width <= r.W {
		h.Command("compare", r.Right(width), look)
	}
}

// Draw draws the panel.
func (p *Changes) Draw(h *Host, r ui.Rect) {
	doc := h.Doc()
	changes := doc.Changes()
	if changes == nil {
		h.Empty(r, "Press Compare above to see what has changed in this scene since the last git commit.")
		return
	}
	list := changes.List()
	if len(list) == 0 {
		h.Empty(r, "This scene is as the last commit has it.")
	}
	h.Scrolled("list", r, &p.scroll, float64(len(list))*treeRowHeight+4, func(content ui.Rect) {
		content.Top(2)
		h.Rows(content, len(list), treeRowHeight, func(i int, row ui.Rect) { p.row(h, row, doc, i, list[i]) })
	})
}

func (p *Changes) row(h *Host, r ui.Rect, doc *edit.Document, i int, id scene.ID) {
	changes := doc.Changes()
	kind, slot := changes.Of(id), doc.Scene.Slot(id)
	where, present := changes.Title(id), kind != edit.Removed && slot != scene.Root
	touch := h.TouchAs(where, i, r)
	if present && doc.Selected(slot) {
		h.Fill(r, ui.SelectedColor.Fade(0.6))
	} else if touch.Hovered {
		h.Fill(r, ui.RaisedColor)
	}
	details := changes.Describe(id)
	for n := range details {
		details[n] = strings.TrimSpace(details[n][len("+ ")+len(where):])
	}
	h.Tip(r, strings.Join(details[:min(len(details), 12)], "\n"))
	h.Label(r.Left(32), changeStyles[kind].letter, ui.Text{Color: changeStyles[kind].color, Font: ui.Bold, Align: 0.5})
	h.Label(r.Left(min(h.Width(where, ui.Regular)+12, r.W/2)), where, ui.Text{})
	h.Label(r, strings.Join(details, "   ·   "), ui.Text{Color: ui.DimColor})
	if present && touch.Double {
		h.Run("frame")
	} else if present && touch.Pressed {
		h.Soon(func() { doc.Select(slot) })
	}
}
