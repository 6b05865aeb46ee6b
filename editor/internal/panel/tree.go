package panel

import (
	"fmt"
	"slices"
	"strings"

	"plinth/editor/internal/keymap"
	"plinth/editor/internal/ui"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/internal/spelling"
	"plinth/project/edit"
)

const treeRowHeight = 22

// Tree is the scene tree of one document. A frame costs only the rows in view.
type Tree struct {
	doc      *edit.Document
	scroll   ui.Scroll
	followed int        // the version of the selection that it last scrolled to
	anchor   scene.Slot // where a range begins
	renaming scene.Slot
	grabbed  scene.Slot // the row that the left button went down on
	double   bool       // for the second time

	search  string
	found   []scene.Slot // while there is a search, the rows
	foundIn searchKey
}

type searchKey struct {
	text    string
	version int
}

// NewTree returns the tree of a document.
func NewTree(doc *edit.Document) *Tree { return &Tree{doc: doc} }

// For returns the tree of a fork of the document, scrolled and filtered as this one is.
func (t *Tree) For(doc *edit.Document) *Tree {
	return &Tree{doc: doc, scroll: t.scroll, anchor: t.anchor, search: t.search, foundIn: searchKey{t.foundIn.text, -1}, followed: doc.Version()[1]}
}

// Rename starts to rename the selection, in the row of its active entity.
func (t *Tree) Rename(h *Host) {
	t.search, t.renaming, t.followed = "", t.doc.Selection().Active, -1
	h.FocusPath("Tree/rows/rename")
}

// Find gives the keyboard to the search field.
func (t *Tree) Find(h *Host) { h.FocusPath("Tree/search") }

func (t *Tree) searching() bool { return t.foundIn.text != "" }

func (t *Tree) count() int {
	if t.searching() {
		return len(t.found)
	}
	return t.doc.Scene.Outline().Len()
}

func (t *Tree) at(row int) scene.Slot {
	if !t.searching() {
		return t.doc.Scene.Outline().At(row)
	} else if row >= 0 && row < len(t.found) {
		return t.found[row]
	}
	return scene.Root
}

// rowOf returns -1 for what has no row.
func (t *Tree) rowOf(slot scene.Slot) int {
	if t.searching() {
		return slices.Index(t.found, slot)
	} else if t.doc.Scene.At(slot) == nil {
		return -1
	}
	return t.doc.Scene.Outline().Row(slot)
}

// filter finds the names that hold the text, or else what it matches as a target.
func (t *Tree) filter() {
	key := searchKey{strings.TrimSpace(t.search), t.doc.World.Version()}
	if key == t.foundIn || key.text == t.foundIn.text && t.doc.Dragging() {
		return
	}
	if key.text != t.foundIn.text {
		t.scroll, t.followed = ui.Scroll{}, -1
	}
	t.foundIn, t.found = key, t.found[:0]
	if key.text == "" {
		return
	}
	lower := spelling.Fold(key.text)
	for slot, e := range t.doc.Scene.All() {
		if strings.Contains(spelling.Fold(e.Name), lower) {
			t.found = append(t.found, slot)
		}
	}
	t.found = t.doc.Scene.Sort(t.found)
	if len(t.found) == 0 && strings.ContainsAny(lower, "*/:@") {
		t.found, _ = t.doc.Match(key.text) // no match is no rows
	}
}

// Draw draws the panel.
func (t *Tree) Draw(h *Host, r ui.Rect) {
	bar := r.Top(ui.RowHeight+12).Inset(6, 6)
	if h.Button("add", bar.Right(ui.RowHeight), ui.Button{Icon: "add", Tip: "Add an entity"}) {
		h.Open("Add")
	}
	h.ContextMenu("Add", func() { h.AddItems("") })
	bar.Right(4)
	if t.search != "" && h.Button("clear", bar.Right(ui.RowHeight), ui.Button{Icon: "close", Tip: "Clear the search"}) {
		t.search = ""
	}
	typed := h.TextField("search", bar, &t.search, ui.Field{Hint: "Search", Icon: "search", SelectAll: true})
	if typed.Cancelled {
		t.search = ""
	}
	t.filter()
	if typed.Entered && t.searching() {
		h.Soon(func() { t.doc.Select(t.found...) })
	}
	t.follow(r.H)
	if !h.Typing() && !h.AnyPopup {
		t.keys(h)
	}
	h.Scrolled("rows", r, &t.scroll, treeRowHeight*float64(t.count()+1), func(content ui.Rect) { t.rows(h, r, content) })
}

// follow brings the active entity into view when the selection has changed.
func (t *Tree) follow(height float64) {
	s := t.doc.Selection()
	if version := t.doc.Version()[1]; version == t.followed {
		return
	} else {
		t.followed = version
		if len(s.Slots) == 0 || len(s.Slots) == t.doc.Scene.Len() && t.renaming == scene.Root {
			return
		}
	}
	t.doc.Scene.Outline().Reveal(s.Active)
	if row := t.rowOf(s.Active); row >= 0 {
		t.scroll.Reveal(float64(row)*treeRowHeight, treeRowHeight+2, height)
	}
	if len(s.Slots) == 1 {
		t.anchor = s.Active
	}
}

func (t *Tree) rows(h *Host, pane, content ui.Rect) {
	slot, renaming := scene.Root, t.renaming
	h.Rows(content, t.count(), treeRowHeight, func(i int, r ui.Rect) {
		if slot == scene.Root || t.searching() {
			slot = t.at(i)
		} else {
			slot = t.doc.Scene.Outline().After(slot)
		}
		if slot != scene.Root && t.doc.Scene.At(slot) != nil {
			t.row(h, r, slot)
		}
	})
	if renaming != scene.Root && !h.Focused("rename") {
		t.renaming = scene.Root
	}
	rest := content
	rest.Top(treeRowHeight * float64(t.count()))
	switch {
	case t.doc.Scene.Len() == 0:
		h.Empty(pane, "The scene is empty. Press O to draw a room, add something with + above, or drag a model in from Assets.")
	case t.count() == 0:
		h.Empty(pane, fmt.Sprintf("No name holds “%s”. You can also search for has:Light, or Room/Wall*.", t.foundIn.text))
	}
	if touch := h.Touch("background", rest); touch.Clicked || touch.Menu {
		h.Soon(func() { t.doc.Select() })
		if touch.Menu {
			h.Open("menu")
		}
	}
	t.dropOnRest(h, rest)
	t.scrollWhileCarrying(h, pane)
	h.ContextMenu("menu", func() {
		if len(t.doc.Selection().Slots) > 0 {
			h.Submenu("Add child", h.childItems)
			h.Separator()
			h.SelectionItems()
			return
		}
		h.Submenu("Add", func() { h.AddItems("") })
		h.Items("paste", "-", "selectall", "unhide", "-", "expand", "collapse")
	})
}

// click selects as the modifiers say.
func (t *Tree) click(h *Host, slot scene.Slot) {
	from, to, mods := t.rowOf(t.anchor), t.rowOf(slot), h.Mods
	if mods&input.Shift == 0 || from < 0 {
		t.anchor = slot
		if mods&input.Ctrl != 0 {
			h.Soon(func() { t.doc.Toggle(slot) })
		} else {
			h.Soon(func() { t.doc.Select(slot) })
		}
		return
	}
	var slots []scene.Slot
	for row, each := min(from, to), t.at(min(from, to)); row <= max(from, to); row++ {
		slots = append(slots, each)
		if t.searching() {
			each = t.at(row + 1)
		} else {
			each = t.doc.Scene.Outline().After(each)
		}
	}
	if mods&input.Ctrl != 0 {
		slots = append(slots, t.doc.Selection().Slots...)
	}
	h.Soon(func() { t.doc.Select(append(slots, slot)...) })
}

// keys walks the rows with those arrow keys that the user has not bound. They nudge only while the mouse is in the viewport.
func (t *Tree) keys(h *Host) {
	active, outline := t.doc.Selection().Active, t.doc.Scene.Outline()
	key := h.Key.Key
	if key == "" {
		return
	}
	line := h.Keys.Find(keymap.ChordOf(key, h.Key.Mods))
	bound := line != "" && (h.inView || !strings.HasPrefix(line, "nudge "))
	if bound || h.Down != [input.Buttons]bool{} || !h.TakeKey("Up", "Down", "Left", "Right") {
		return
	}
	to, hasChildren := scene.Root, active != scene.Root && t.doc.Scene.ChildCount(active) > 0
	switch {
	case key == "Up":
		to = t.at(t.rowOf(active) - 1)
	case key == "Down":
		to = t.at(t.rowOf(active) + 1)
	case hasChildren && outline.IsOpen(active) == (key == "Left"):
		outline.SetOpen(active, key == "Right")
	case key == "Left":
		to = t.doc.Scene.Parent(active)
	default:
		to = t.doc.Scene.FirstChild(active)
	}
	if to != scene.Root {
		t.click(h, to)
	}
}
