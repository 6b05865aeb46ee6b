package ui

import "github.com/inkyblackness/imgui-go/v4"

// Cursor is a shape that the mouse cursor should have.
type Cursor int

// The cursors.
const (
	ArrowCursor = Cursor(imgui.MouseCursorArrow)
	TextCursor  = Cursor(imgui.MouseCursorTextInput)
	XCursor     = Cursor(imgui.MouseCursorResizeEW)
	YCursor     = Cursor(imgui.MouseCursorResizeNS)
)

// Cursor returns the shape that this frame wants.
func (u *UI) Cursor() Cursor { return Cursor(imgui.MouseCursor()) }
