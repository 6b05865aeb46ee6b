package ui

import (
	"github.com/inkyblackness/imgui-go/v4"

	"plinth/engine/geom"
	"plinth/engine/input"
)

type popupState struct {
	before bool               // whether any was open when the frame began
	widths map[string]float64 // that each menu's items needed in the frame before
	width  *float64           // of the menu that is being filled
	search string
	cursor int
	scroll Scroll

	modal   bool // one has been shown in this frame
	blocked bool // one was in the last frame, and this is not its body

	current Option // of the drop-down that has just opened, whose list begins on it

	outside string     // the menu that reaches past the window's edge
	inside  imgui.Vec2 // where it goes in the next frame

	color   [4]float32 // in the picker
	grabbed geom.Color // what that was when a drag began
}

// Open opens the popup of that name in the current scope.
func (u *UI) Open(name string) {
	imgui.PushIDInt(idOf(u.path + name))
	imgui.OpenPopup("popup")
	imgui.PopID()
	u.popup.search, u.popup.cursor, u.popup.scroll, u.again = "", 0, Scroll{}, true
	u.popup.current = Option{}
}

// ClosePopup closes the popup that is being filled, and the menus that led to it.
func (u *UI) ClosePopup() {
	imgui.CloseCurrentPopup()
	u.Blur()
}

// Popup shows body, if the popup is open, in a box of that size below owner. A click outside or Esc closes it.
func (u *UI) Popup(name string, owner Rect, width, height float64, body func(Rect)) {
	r := Rect{max(min(owner.X, u.Screen.W-width-4), 0), owner.Y + owner.H + 2, width, height}
	if r.Y+height > u.Screen.H {
		r.Y = max(owner.Y-height-2, 0)
	}
	from, to := u.corners(r)
	imgui.PushIDInt(idOf(u.path + name))
	defer imgui.PopID()
	imgui.SetNextWindowPos(from)
	imgui.SetNextWindowSize(to.Minus(from))
	if imgui.BeginPopupV("popup", bareWindow) {
		u.fill(name, func() { body(r.Inset(5, 5)) })
		imgui.EndPopup()
	}
}

// fill fills the popup that ImGui has just begun.
func (u *UI) fill(name string, body func()) {
	if u.popup.blocked { // it would fight the dialog for the keyboard
		imgui.CloseCurrentPopup()
		return
	}
	if imgui.IsWindowAppearing() {
		u.again = true
	}
	escape := u.Key.Key == "Esc" && !u.Down[input.Left] // in a drag, Esc is for the drag
	u.Scope(name, func() { u.clipped(u.Screen, body) })
	if escape {
		u.TakeKey("Esc")
		u.ClosePopup()
	}
}

// Modal shows body in a box in the middle of the window, and blocks all else for as long as it is called. Other popups close.
func (u *UI) Modal(name string, width, height float64, body func(Rect)) {
	u.window("modal", u.Screen, bareWindow|imgui.WindowFlagsNoBackground, func() {
		if imgui.IsWindowAppearing() {
			u.again = true
		}
		r := u.Screen.Centered(min(width, u.Screen.W-2*Gap), min(height, u.Screen.H-2*Gap))
		u.Fill(u.Screen, geom.Color{3: 130})
		u.Plate(r, RaisedColor)
		u.Outline(r, LineColor)
		u.record(name, r)
		u.popup.blocked = false
		u.Scope(name, func() { body(r.Inset(2*Gap, 2*Gap)) })
		u.popup.modal = true
	})
}

// PopupWasOpen reports whether a menu or a list was open at any time in this frame.
func (u *UI) PopupWasOpen() bool { return u.popup.before || u.AnyPopup }
