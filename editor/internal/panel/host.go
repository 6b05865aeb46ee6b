// Package panel holds the editor's panels. They are thin: each reads the
// current document, and asks its Host to run commands and edits after the frame.
package panel

import (
	"slices"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/keymap"
	"plinth/editor/internal/ui"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/internal/console"
	"plinth/project/edit"
)

// Host is what panels work with.
type Host struct {
	*ui.UI
	Session    *command.Session
	Keys       keymap.Map
	Scrollback *console.Scrollback
	Chosen     AssetSelection
	Dragged    *DragPayload // what the mouse is dragging from one panel to another, or nil

	queue  []func() error
	inView bool // the mouse is within the viewport
}

// DragPayload is an asset, or entities, in the middle of a drag.
type DragPayload struct {
	Label, Icon string
	Asset       *assetPayload
	Entity      scene.Slot // the row that was grabbed; Root for an asset
}

// Dropped reports whether the payload is let go in this frame.
func (h *Host) Dropped() bool { return h.Dragged != nil && !h.Down[input.Left] }

// Doc returns the current scene.
func (h *Host) Doc() *edit.Document { return h.Session.Document() }

// Later runs an action once the frame has been laid out, and logs its error.
func (h *Host) Later(action func() error) { h.queue = append(h.queue, action) }

// Soon is Later for what cannot fail.
func (h *Host) Soon(action func()) {
	h.Later(func() error {
		action()
		return nil
	})
}

// Run runs a command line later.
func (h *Host) Run(line string) { h.Later(func() error { return h.Session.Press(line) }) }

// Do carries out an edit of the current scene later.
func (h *Host) Do(op edit.Op) {
	doc := h.Doc()
	h.Later(func() error { return doc.Do(op) })
}

// Flush runs what is waiting, and reports whether there was anything.
func (h *Host) Flush() (ran bool) {
	for ; len(h.queue) > 0; ran = true {
		action := h.queue[0]
		h.queue = h.queue[1:]
		if err := h.Session.Guard(action); err != nil {
			h.Session.Log.Error(err.Error())
		}
	}
	return h.Doc() != nil && h.Doc().ShowOverlay() || ran
}

// Action describes a command line: its title and icon, and why it cannot run now.
func (h *Host) Action(line string) (command.Action, error) {
	name, args, _ := strings.Cut(line, " ")
	c, err := h.Session.Commands.Find(name)
	if err != nil {
		return command.Action{Title: line}, err
	}
	action := command.Action{Title: line}
	for _, a := range c.Actions {
		if a.Args == args {
			action = a
		}
	}
	return action, h.Session.Offered(c)
}

// Item puts a command line in a menu.
func (h *Host) Item(line string) { h.ItemAs(line, ui.Item{}) }

// ItemAs is Item with the title, icon or check mark that look gives. A title
// such as "Add: Cube" loses the part that the menu's own name says.
func (h *Host) ItemAs(line string, look ui.Item) {
	action, err := h.Action(line)
	if _, short, ok := strings.Cut(action.Title, ": "); ok {
		action.Title = short
	}
	if look.Title == "" {
		look.Title = action.Title
	}
	if look.Icon == "" {
		look.Icon = action.Icon
	}
	look.Key = h.Keys.Label(line)
	if look.Disabled == nil {
		look.Disabled = err
	}
	if h.MenuItem(look) {
		h.Run(line)
	}
}

// Items puts command lines in a menu; "-" is a separator.
func (h *Host) Items(lines ...string) {
	for _, line := range lines {
		if line == "-" {
			h.Separator()
		} else {
			h.Item(line)
		}
	}
}

// Command is a button that runs a command line, which is also its name.
func (h *Host) Command(line string, r ui.Rect, look ui.Button) {
	action, err := h.Action(line)
	if look.Icon == "" {
		look.Icon = action.Icon
	}
	if look.Tip == "" {
		look.Tip = action.Title
	}
	look.Key, look.Disabled = h.Keys.Label(line), err
	if h.Button(line, r, look) {
		h.Run(line)
	}
}

// AddItems fills a menu with all that can be added. Where is the pixel to add it at, or "".
func (h *Host) AddItems(where string) {
	h.kindItems(func(kind string) string { return strings.TrimSpace("spawn " + kind + " " + where) })
	if where == "" {
		h.Separator()
		h.Item("newdefinition")
		h.definitionItems()
	}
}

func (h *Host) childItems() { h.kindItems(func(kind string) string { return "addchild " + kind }) }

func (h *Host) kindItems(line func(kind string) string) {
	var groups []string
	group := func(title string) {
		for _, k := range edit.Kinds() {
			if k.Group == title {
				if k.Name == "cube" || k.Name == "sun" || k.Name == "camera" {
					h.Separator()
				}
				h.ItemAs(line(k.Name), ui.Item{Title: k.Title, Icon: k.Icon})
			} else if title == "" && !slices.Contains(groups, k.Group) {
				groups = append(groups, k.Group)
			}
		}
	}
	if h.Doc() != nil && h.Doc().World.Is2D() {
		group("2D")
		h.Separator()
		for _, k := range edit.Kinds() {
			if slices.Contains([]string{"empty", "camera", "path", "audiosource", "emitter", "note", "trigger"}, k.Name) {
				h.ItemAs(line(k.Name), ui.Item{Title: k.Title, Icon: k.Icon})
			}
		}
		groups = []string{"On screen"}
	} else {
		group("")
	}
	for _, title := range groups {
		h.Submenu(title, func() { group(title) })
	}
	defined := h.Session.Types().Defined()
	items := func() {
		for _, k := range edit.Kinds(defined...) {
			if k.Defined != nil {
				h.ItemAs(line(command.Quote(k.Name)), ui.Item{Title: k.Title, Icon: k.Icon, ID: 1})
			}
		}
	}
	if len(defined) > 0 {
		h.Separator()
	}
	if len(defined) > maxKindsInline {
		h.Submenu("Own components", items)
	} else {
		items()
	}
}

// maxKindsInline is the most defined components that fit in the Add menu of a small window.
const maxKindsInline = 8

func (h *Host) definitionItems() {
	if defined := h.Session.Types().Defined(); len(defined) > 0 {
		h.Submenu("Edit component", func() {
			for _, t := range defined {
				h.ItemAs("editdefinition "+command.Quote(t.Name), ui.Item{Title: t.Name + "…", Icon: t.Icon})
			}
		})
	}
}

// SelectionItems fills a context menu with what can be done to the selection.
func (h *Host) SelectionItems() {
	h.Items("rename", "duplicate", "delete", "-", "cut", "copy", "paste", "-", "group", "ungroup", "unparent", "unpack")
	h.PrefabItems()
	h.Items("-", "hide", "frame")
}
