// Package ui is the only importer of Dear ImGui: widgets that have a path, the
// theme, and the input and OpenGL back ends. Widgets are placed by rectangles,
// in points, and never read markup out of their text. It runs frames without
// OpenGL. There can be one UI at a time, and it belongs to one goroutine.
package ui

import (
	"image"
	"time"

	"github.com/inkyblackness/imgui-go/v4"

	"plinth/engine/geom"
)

// Clipboard is the system's.
type Clipboard interface {
	Clipboard() string
	SetClipboard(text string)
}

// UI is an ImGui context with its fonts and input.
type UI struct {
	Input
	canvas
	frameClock
	widgetPaths
	Screen Rect

	context     *imgui.Context
	clipboard   Clipboard
	substitutes runeSubstitutes
	fault       error

	field  fieldState
	number numberState
	tip    tipState
	popup  popupState
}

// New returns a UI that is ready for Begin.
func New(clipboard Clipboard) *UI {
	return &UI{clipboard: clipboard, widgetPaths: widgetPaths{widgets: map[string]Rect{}, last: map[string]Rect{}}, Input: newInput()}
}

// Close frees the context.
func (u *UI) Close() {
	if u.context != nil {
		u.context.Destroy()
		u.fonts.free()
		u.context = nil
	}
}

type clipboardAdapter struct{ *UI }

func (c clipboardAdapter) Text() (string, error) {
	return c.substitutes.narrow(c.clipboard.Clipboard()), nil
}
func (c clipboardAdapter) SetText(text string) { c.clipboard.SetClipboard(c.substitutes.widen(text)) }

// rescale starts a new context, since an atlas cannot drop its fonts.
func (u *UI) rescale(scale float64) {
	u.Close()
	u.Scale, u.context, u.field = scale, imgui.CreateContext(nil), fieldState{} //nolint:staticcheck // the wrapper is unmaintained, which is why this package hides it
	io := imgui.CurrentIO()
	io.SetIniFilename("")
	io.SetBackendFlags(imgui.BackendFlagsRendererHasVtxOffset | imgui.BackendFlagsHasMouseCursors)
	io.SetClipboard(clipboardAdapter{u})
	mapKeys(io)
	u.fonts.load(scale)
	u.icons = iconAtlas{}
	u.applyTheme()
}

// Begin starts a frame for a window of that many pixels, and takes the input that one frame can hold.
func (u *UI) Begin(pixels geom.Vec2, scale float64, now time.Time) {
	if scale != u.Scale || u.context == nil {
		u.rescale(scale)
	}
	u.fonts.update()
	u.images.begin()
	u.Seconds = 0
	if !u.now.IsZero() {
		u.Seconds = now.Sub(u.now).Seconds()
	}
	u.extraFrames++
	if !u.again {
		u.extraFrames = 0
	}
	u.now, u.wake, u.again, u.fault = now, time.Time{}, false, nil
	u.Screen = Rect{W: pixels[0] / scale, H: pixels[1] / scale}
	u.clip, u.path, u.pictures = u.Screen, "", map[uint32]image.Rectangle{}
	u.widgets, u.last = u.last, u.widgets
	clear(u.widgets)
	imgui.CurrentIO().SetDisplaySize(imgui.Vec2{X: float32(pixels[0]), Y: float32(pixels[1])})
	u.takeInput()
	u.popup.before, u.popup.blocked, u.popup.modal = u.AnyPopup, u.popup.modal, false
	imgui.NewFrame()
	u.field.begin()
}

// End ends the frame.
func (u *UI) End() {
	u.drawTip()
	u.AnyPopup = imgui.IsPopupOpenV("", imgui.PopupFlagsAnyPopup)
	u.again = u.again || u.AnyPopup != u.popup.before || u.fonts.stale
	u.endFields()
	imgui.Render()
}

// Now is the time at which the frame began.

// Again asks for another frame before anything is shown, and before more input is taken.

// NeedsFrame reports whether another frame is needed before this one is worth showing.
func (u *UI) NeedsFrame() bool { return u.again || len(u.queue) > 0 }

// WakeAt asks for a frame at a time.

// Due returns when the next frame is needed without input; false if never.

// Scope adds a name to the paths of the widgets in body.

// Unscoped runs body outside all scopes.

// Widgets returns where the last frame showed each widget, by path.

// record records where a widget is, and returns its path. Of widgets that share a path, the first counts.

// Pixels returns the whole pixels that a rectangle covers.
