package panel

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/ui"
	"plinth/engine/geom"
	"plinth/engine/scene"
	"plinth/internal/prefab"
	"plinth/project/edit"
)

// prefabColor marks instances and their overrides.
var prefabColor = geom.RGB(0x6cc4ff)

// maxMarked is the most selected entities whose overrides the inspector marks.
const maxMarked = 64

// prefabSheet is what the inspector knows of the instance that the selection belongs to.
type prefabSheet struct {
	template  *prefab.Template // nil if it belongs to none
	holder    *prefab.Template // that changes are applied to
	overrides []scene.Override // of the selected entities themselves
	changes   []prefab.Change  // of the active one, and all below it
	scroll    ui.Scroll
}

func (s *prefabSheet) read(doc *edit.Document) {
	*s = prefabSheet{scroll: s.scroll}
	selection := doc.Selection()
	if len(selection.Slots) == 0 {
		return
	}
	root := prefab.Holder(doc.Scene, doc.Scene.At(selection.Active))
	if root == nil {
		return
	}
	s.template, s.holder = doc.PrefabOf(selection.Active), doc.Instances().Template(root)
	s.changes, _ = doc.Instances().Changes(doc.Scene, selection.Active, "") // it has a holder
	for _, slot := range selection.Slots[:min(len(selection.Slots), maxMarked)] {
		s.overrides = append(s.overrides, doc.Instances().Overrides(doc.Scene, doc.Scene.At(slot))...)
	}
}

// marks reports whether a field has an override of its own, or one in it.
func (s *prefabSheet) marks(field string) bool {
	return slices.ContainsFunc(s.overrides, func(o scene.Override) bool {
		return o.Field != "" && (prefab.Within(o.Field, field) || strings.Contains(o.Field, ".") && prefab.Within(field, o.Field))
	})
}

func (s *prefabSheet) isWhole(component string) bool {
	return slices.ContainsFunc(s.overrides, func(o scene.Override) bool { return o.Field == component })
}

// mark draws a bar at the panel's edge beside a field that is overridden, and gives the field's label a menu.
func (s *prefabSheet) mark(h *Host, label ui.Rect, edge float64, name, field string) bool {
	if !s.marks(field) {
		return false
	}
	h.Fill(ui.Rect{X: edge, Y: label.Y + 2, W: 3, H: label.H - 4}, prefabColor)
	if h.Touch(name+"/override", label).Menu {
		h.Open(name + "/overrides")
	}
	h.ContextMenu(name+"/overrides", func() { s.items(h, field) })
	return true
}

func (s *prefabSheet) items(h *Host, field string) {
	h.ItemAs("apply "+command.Quote(field), ui.Item{Title: "Apply to " + s.holder.Name, Icon: "apply"})
	h.ItemAs("revert "+command.Quote(field), ui.Item{Title: "Revert to " + s.holder.Name, Icon: "reset"})
}

// draw draws the bar that names the prefab, and the list of changes that opens from it.
func (s *prefabSheet) draw(h *Host, r *ui.Rect) {
	if s.holder == nil {
		return
	}
	bar := r.Top(ui.RowHeight+8).Inset(ui.Gap, 0)
	bar.Bottom(8)
	whole := bar
	if s.template == nil {
		h.Command("revert", bar.Right(ui.RowHeight+2), ui.Button{Tip: "Delete it from this instance", Raised: true})
		bar.Right(3)
		h.Command("apply", bar.Right(ui.RowHeight+2), ui.Button{Tip: "Add it to the prefab", Raised: true})
		h.Label(bar, "Added to an instance of "+s.holder.Name, ui.Text{Color: prefabColor})
		return
	}
	look := ui.Button{Label: "No overrides", Disabled: errors.New("it is just as its prefab has it"), Raised: true}
	if n := len(s.changes); n > 0 {
		noun := " overrides"
		if n == 1 {
			noun = " override"
		}
		look = ui.Button{Label: fmt.Sprint(n, noun), Icon: "open", Tip: "List, apply or revert them", Color: prefabColor, Raised: true}
	}
	if h.Button("overrides", bar.Right(h.ButtonWidth(look)+4), look) {
		h.Open("changes")
	}
	bar.Right(3)
	h.Command("editprefab", bar, ui.Button{Label: s.template.Name, Tip: "Edit the prefab " + s.template.Name + ", which all its instances follow", Raised: true})
	const width = 420
	whole.X += whole.W - width
	h.Popup("changes", whole, width, float64(min(len(s.changes), 12)+1)*(ui.RowHeight+2)+30, func(r ui.Rect) { s.list(h, r) })
	if s.template.Err != nil {
		note(h, r, ui.Sentence(s.template.Err.Error())+" This placeholder keeps its overrides.", ui.Text{Color: ui.ErrorColor})
	}
}

func (s *prefabSheet) list(h *Host, r ui.Rect) {
	doc, foot := h.Doc(), r.Bottom(ui.RowHeight+2)
	for _, each := range [...][2]string{{"apply", "Apply all"}, {"revert", "Revert all"}} {
		h.Command(each[0], foot.Right(110), ui.Button{Label: each[1], Raised: true})
		foot.Right(4)
	}
	if len(s.changes) == 0 {
		h.ClosePopup()
	}
	r.Bottom(6)
	const height = ui.RowHeight + 2
	h.Scrolled("list", r, &s.scroll, float64(len(s.changes))*height, func(content ui.Rect) {
		h.Rows(content, len(s.changes), height, func(i int, row ui.Rect) {
			c, name := s.changes[i], fmt.Sprint(i)
			if h.Button(name+"/revert", row.Right(height), ui.Button{Icon: "reset", Tip: "Revert this"}) {
				h.Do(edit.Revert(edit.TheseChanges(c)))
			}
			look := ui.Button{Icon: "apply", Tip: "Apply this to " + s.holder.Name}
			if c.Unused {
				look.Disabled = errors.New("the prefab has nothing that it fits")
			}
			if h.Button(name+"/apply", row.Right(height), look) {
				h.Later(func() error { return h.Session.Workspace.Prefabs.Apply(edit.TheseChanges(c)) })
			}
			row.Left(4)
			h.Label(row.Left(min(h.Width(c.Entity, ui.Regular), 120)+ui.Gap), c.Entity, ui.Text{Color: ui.DimColor})
			if text := doc.DescribeChange(c); h.Label(row, text, ui.Text{}) {
				h.Tip(row, text)
			}
		})
	})
}

// removed offers to bring back each component that the instance has taken off.
func (s *prefabSheet) removed(h *Host, r *ui.Rect) {
	var told []string
	for _, o := range s.overrides {
		if o.JSON != "null" || o.Field == "" || strings.Contains(o.Field, ".") || slices.Contains(told, o.Field) {
			continue
		}
		told = append(told, o.Field)
		line := r.Top(ui.RowHeight+3).Inset(ui.Gap, 1.5)
		h.Command("revert "+command.Quote(o.Field), line.Right(96), ui.Button{Label: "Restore", Icon: "reset", Tip: "Take it from the prefab again", Raised: true})
		s.mark(h, line, r.X, o.Field, o.Field)
		h.Label(line, o.Field+" is removed here", ui.Text{Color: prefabColor})
	}
}
