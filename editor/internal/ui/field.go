package ui

import (
	"slices"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"plinth/engine/input"
)

// fieldState follows the one text field that has the keyboard.
type fieldState struct {
	active  string // its path
	seen    bool   // in this frame
	console bool
	value   bool   // it is a Value
	wanted  string // the path of the field that is to have the keyboard next
	asked   int    // frames since then
	text    string // what has been typed into a Value
	initial string // what the active field held when it got the keyboard
	order   []string
	tab     int // the direction in which Tab left the active field
	tabFrom string
	tabTo   string // until it has the keyboard
}

// awaitsFocus is true in the frames that ImGui takes to give a field the keyboard. Input waits meanwhile.
func (f *fieldState) awaitsFocus() bool { return f.wanted != "" }

func (f *fieldState) begin() { f.seen, f.order = false, f.order[:0] }

func (u *UI) endFields() {
	f := &u.field
	if !f.seen {
		f.active = ""
	}
	f.asked++
	if f.asked > 5 { // it is not on screen
		f.wanted = ""
	}
	if f.tab != 0 { // Tab goes round the fields of one panel
		panel, _, _ := strings.Cut(f.tabFrom, "/")
		order := slices.DeleteFunc(f.order, func(path string) bool { return !strings.HasPrefix(path, panel+"/") })
		if i := slices.Index(order, f.tabFrom); len(order) > 1 {
			f.tabTo = order[(i+f.tab+len(order))%len(order)]
			u.FocusPath(f.tabTo)
		}
	}
	if f.wanted == "" {
		f.tabTo = ""
	}
	f.tab, u.again = 0, u.again || f.wanted != ""
}

// Typing reports whether a text field has the keyboard, or is about to.
func (u *UI) Typing() bool { return u.field.active != "" || u.field.wanted != "" }

// Focus gives the keyboard to a field in the current scope.
func (u *UI) Focus(name string) { u.FocusPath(u.path + name) }

// FocusPath gives the keyboard to a field by its whole path.
func (u *UI) FocusPath(path string) {
	if path != u.field.active {
		u.field.wanted, u.field.asked, u.again = path, 0, true
	}
}

// Focused reports whether a field in the current scope has the keyboard, or is about to.
func (u *UI) Focused(name string) bool { return u.field.has(u.path + name) }

// TabbedTo returns where the field is that Tab has just given the keyboard to, if it lies in the current scope.
func (u *UI) TabbedTo() (Rect, bool) {
	r, ok := u.widgets[u.field.tabTo]
	return r, ok && u.field.has(u.field.tabTo) && strings.HasPrefix(u.field.tabTo, u.path)
}

func (f *fieldState) has(path string) bool { return f.active == path || f.wanted == path }

// Blur takes the keyboard from any field, and drops what was typed into a Value.
func (u *UI) Blur() {
	if u.field.active != "" {
		imgui.ClearActiveID()
	}
	u.field.active, u.field.wanted = "", ""
}

// Commit takes the keyboard from any field, which reports what was typed in the next frame.
func (u *UI) Commit() {
	imgui.ClearActiveID()
	u.again = true
}

// Field is how a text field looks and behaves.
type Field struct {
	Hint, Icon string
	SelectAll  bool // when it gets the keyboard
	// Console keeps the keyboard after Enter, and leaves the key left of 1 to the key map.
	Console bool
}

// Typed is what happened in a text field in this frame.
type Typed struct {
	Edited    bool
	Entered   bool
	Cancelled bool // by Esc
	Left      bool // the keyboard has gone elsewhere, for whatever reason
}

// TextField edits text in place. A change that the caller makes to it shows at once, also while it has the keyboard.
// Ctrl+Z brings back what it held before.
func (u *UI) TextField(name string, r Rect, text *string, look Field) (t Typed) {
	f, path, whole := &u.field, u.record(name, r), r
	had := f.active == path
	u.Plate(r, FieldColor)
	if look.Icon != "" {
		u.Icon(r.Left(IconSize+Gap), look.Icon, FaintColor)
		r.X, r.W = r.X-5, r.W+5
	}
	from, to := u.corners(r)
	imgui.SetCursorScreenPos(from)
	imgui.SetNextItemWidth(max(to.X-from.X, 1))
	imgui.PushStyleVarVec2(imgui.StyleVarFramePadding, imgui.Vec2{X: u.px(6), Y: float32(int(to.Y-from.Y-u.fonts.size) / 2)})
	imgui.PushIDInt(idOf(path))
	if f.wanted == path && !had {
		imgui.SetKeyboardFocusHere()
	}
	// ImGui's own undo reads out of bounds once the text has been changed from outside.
	flags := imgui.InputTextFlagsCallbackAlways | imgui.InputTextFlagsNoUndoRedo
	if look.SelectAll {
		flags |= imgui.InputTextFlagsAutoSelectAll
	}
	before := *text
	if had && u.Key.Key == "Z" && u.Key.Mods == input.Ctrl {
		*text, u.Key = f.initial, input.Event{}
	}
	shown, replace := u.substitutes.narrow(*text), had && *text != f.text
	edited := shown
	imgui.InputTextWithHintV("##field", look.Hint, &edited, flags, func(data imgui.InputTextCallbackData) int32 {
		if replace || !had && !look.SelectAll && f.wanted == path {
			data.DeleteBytes(0, len(data.Buffer()))
			data.InsertBytes(0, []byte(shown))
			data.SetSelectionStart(data.CursorPos())
			data.SetSelectionEnd(data.CursorPos())
		}
		return 0
	})
	active := imgui.IsItemActive()
	imgui.PopID()
	imgui.PopStyleVar()
	if edited != shown {
		*text = u.substitutes.widen(edited)
	}
	u.fonts.need(*text)

	if had {
		t = Typed{Entered: u.TakeKey("Enter"), Cancelled: u.TakeKey("Esc"), Left: !active}
	}
	t.Edited = *text != before
	if active {
		u.Outline(whole, AccentColor)
		if !had {
			f.initial = before
		}
		f.active, f.seen, f.console, f.value, f.text = path, true, look.Console, false, *text
		if f.wanted == path { // ImGui carries out the last request for focus in the next frame, and drops its characters
			f.wanted, u.again, u.extraFrames = "", true, 0
		}
	} else if had {
		f.active = ""
		if look.Console && t.Entered {
			u.FocusPath(path)
		}
	}
	return t
}

// Value shows text that lives elsewhere. It returns what was typed over it,
// once: on Enter, on Tab, or when the mouse is used elsewhere. Esc drops that.
func (u *UI) Value(name string, r Rect, value string, look Field) (text string, done bool) {
	f, path := &u.field, u.path+name
	f.order = append(f.order, path)
	text, look.SelectAll = value, true
	if f.active == path {
		text = f.text
	}
	t := u.TextField(name, r, &text, look)
	f.value = f.value || f.active == path
	if back := u.Key.Mods&input.Shift != 0; f.active == path && u.TakeKey("Tab") {
		u.Blur()
		step := 1
		if back {
			step = -1
		}
		t.Left, f.tabFrom, f.tab = true, path, step
	}
	return text, t.Left && !t.Cancelled && text != value
}
