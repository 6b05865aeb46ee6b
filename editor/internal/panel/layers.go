package panel

import (
	"cmp"
	"fmt"

	"plinth/editor/command"
	"plinth/editor/internal/ui"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/world"
	"plinth/project/edit"
)

func init() {
	registerTab[Layers](40, "Layers", "layers", "The layers, camera bookmarks and notes of this scene")
}

// Layers lists, side by side, the current scene's layers, camera bookmarks and notes.
type Layers struct {
	scrolls  [3]ui.Scroll
	renaming string // the command that renames a row, with its first argument
	double   bool   // the last press was the second of two
}

// Tools draws the panel's part of the tab strip.
func (p *Layers) Tools(h *Host, r ui.Rect) {
	h.Command("isolate", r.Right(ui.RowHeight+2), ui.Button{On: h.Doc().World.Isolated()})
	h.Command("unhide", r.Right(ui.RowHeight+2), ui.Button{})
}

// Draw draws the panel.
func (p *Layers) Draw(h *Host, r ui.Rect) {
	doc := h.Doc()
	layers, bookmarks, notes := doc.World.Layers(), edit.BookmarkNames(doc), doc.World.Members(component.NoteType)
	for i, c := range []struct {
		title, empty, add, addTip string
		count                     int
		row                       func(i int, r ui.Rect)
	}{
		{"Layers", "Select something and press + to put it in a new layer.", newLayerLine(doc), "Put the selection in a new layer",
			len(layers), func(i int, r ui.Rect) { p.layer(h, r, layers[i]) }},
		{"Bookmarks", "Press + or " + h.Keys.Label("bookmark 1") + " to keep this view.", "bookmark", "Bookmark this view",
			len(bookmarks), func(i int, r ui.Rect) { p.bookmark(h, r, bookmarks[i]) }},
		{"Notes", "Press + to pin a note in the level.", "spawn note", "Pin a note in the middle of the view",
			len(notes), func(i int, r ui.Rect) { noteRow(h, r, notes[i]) }},
	} {
		column := r.Left(r.W / float64(3-i))
		if i < 2 {
			h.Fill(column.Right(1), ui.LineColor)
		}
		h.Scope(c.title, func() {
			head := column.Top(ui.RowHeight + 4)
			_, unready := h.Action(c.add)
			if h.Button("add", head.Right(head.H).Inset(2, 2), ui.Button{Icon: "add", Tip: c.addTip, Disabled: unready}) {
				h.Run(c.add)
			}
			h.Label(head.Inset(10, 0), c.title, ui.Text{Color: ui.DimColor, Font: ui.Bold})
			if c.count == 0 {
				h.Empty(column, c.empty)
				return
			}
			h.Scrolled("list", column, &p.scrolls[i], float64(c.count)*treeRowHeight, func(content ui.Rect) {
				h.Rows(content, c.count, treeRowHeight, func(i int, row ui.Rect) {
					if h.Over(row) {
						h.Fill(row, ui.RaisedColor)
					}
					c.row(i, row.Inset(6, 0))
				})
			})
		})
	}
}

// newLayerLine returns the command line that puts the selection in a layer with a free name.
func newLayerLine(doc *edit.Document) string {
	for n, taken := 1, doc.World.Layers(); ; n++ {
		if _, err := edit.FindName("layer", fmt.Sprint("Layer ", n), taken); err != nil {
			return "layer " + command.Quote(fmt.Sprint("Layer ", n))
		}
	}
}

// LayerItems fills a menu that moves the selection between layers.
func (h *Host) LayerItems() {
	doc := h.Doc()
	if doc == nil {
		h.Item("layer")
		return
	}
	own, layers := component.LayerOf(doc.Scene.At(doc.Selection().Active)), doc.World.Layers()
	for _, name := range layers[:min(len(layers), 20)] {
		h.ItemAs("layer "+command.Quote(name), ui.Item{Title: name, Checked: name == own, ID: 1})
	}
	h.ItemAs(newLayerLine(doc), ui.Item{Title: "New layer", Icon: "add"})
	h.Item("layer")
}

func (p *Layers) layer(h *Host, r ui.Rect, name string) {
	members, state := h.Doc().World.Layer(name)
	hidden, locked, quoted := state&world.Concealed != 0, state&world.Locked != 0, command.Quote(name)
	h.Scope(name, func() {
		eye := "eye"
		if hidden {
			eye = "eye-off"
		}
		rowButton(h, "eye", r.Left(treeRowHeight), "hidelayer "+quoted, eye, hidden, "Hide this layer from you alone, or show it")
		lock := "unlock"
		if locked {
			lock = "lock"
		}
		rowButton(h, "lock", r.Left(treeRowHeight), "locklayer "+quoted, lock, locked, "Make your clicks go through this layer, or not")
		rowButton(h, "delete", r.Right(treeRowHeight), "deletelayer "+quoted, "close", false, "Delete this layer; what is in it stays")
		rowButton(h, "assign", r.Right(treeRowHeight), "layer "+quoted, "import", false, "Put the selection in this layer")
		h.Label(r.Right(56).Inset(4, 0), fmt.Sprint(members), ui.Text{Color: ui.FaintColor, Align: 1})
		p.name(h, r, name, "selectlayer", "renamelayer", "Click to select what is in it; double-click to rename it.", hidden)
	})
}

func (p *Layers) bookmark(h *Host, r ui.Rect, name string) {
	quoted := command.Quote(name)
	h.Scope(name, func() {
		h.SizedIcon(r.Left(treeRowHeight), "pin", 14, ui.DimColor)
		rowButton(h, "delete", r.Right(treeRowHeight), "deletebookmark "+quoted, "close", false, "Delete this bookmark")
		rowButton(h, "update", r.Right(treeRowHeight), "bookmark "+quoted, "camera", false, "Set it to this view")
		if key := h.Keys.Label("goto " + quoted); key != "" {
			h.Label(r.Right(56).Inset(4, 0), "key "+key, ui.Text{Color: ui.FaintColor, Align: 1})
		}
		p.name(h, r, name, "goto", "renamebookmark", "Click to go there; double-click to rename it.", false)
	})
}

func rowButton(h *Host, name string, r ui.Rect, line, icon string, on bool, tip string) {
	touch, color := h.Touch(name, r), ui.FaintColor
	if on || touch.Hovered {
		color = ui.TextColor
	}
	h.SizedIcon(r, icon, 14, color)
	if touch.Hovered {
		h.Tip(r, tip)
	}
	if touch.Clicked {
		h.Run(line)
	}
}

// name is a row's label. A click runs the command use on it, and a double click lets the command rename change it.
func (p *Layers) name(h *Host, r ui.Rect, name, use, rename, tip string, faint bool) {
	rename += " " + command.Quote(name)
	if p.renaming == rename {
		if text, done := h.Value("rename", r, name, ui.Field{SelectAll: true}); done && text != name {
			h.Run(rename + " " + command.Quote(text))
		}
		if !h.Focused("rename") {
			p.renaming = ""
		}
		return
	}
	touch := h.Touch("name", r)
	var color geom.Color
	if faint {
		color = ui.FaintColor
	}
	h.Label(r.Inset(4, 0), name, ui.Text{Color: color})
	h.Tip(r, name+"\n"+tip)
	switch {
	case touch.Pressed:
		p.double = touch.Double
	case touch.Clicked && p.double:
		p.renaming = rename
		h.Focus("rename")
	case touch.Clicked:
		h.Run(use + " " + command.Quote(name))
	}
}

func noteRow(h *Host, r ui.Rect, m world.Member) {
	e, note := h.Doc().Scene.At(m.Slot), m.Data.(*component.Note)
	if h.TouchAs(e.Name, int(m.Slot), r).Clicked {
		h.Run("select @" + e.ID.String() + "; frame")
	}
	h.SizedIcon(r.Left(treeRowHeight), "note", 14, note.Color)
	if text := cmp.Or(note.Text, e.Name); h.Label(r.Inset(4, 0), text, ui.Text{}) {
		h.Tip(r, text)
	}
}
