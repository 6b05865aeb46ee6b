package window

import "github.com/go-gl/glfw/v3.3/glfw"

// Cursor is a shape of the mouse cursor.
type Cursor int

// The cursors.
const (
	Arrow Cursor = iota
	TextCursor
	ResizeX
	ResizeY
	Hand
)

// SetCursor is cheap if the cursor is as before.
func (w *Window) SetCursor(c Cursor) {
	if c == w.cursor {
		return
	}
	w.cursor = c
	if w.cursors[c] == nil {
		shapes := [...]glfw.StandardCursor{glfw.ArrowCursor, glfw.IBeamCursor, glfw.HResizeCursor, glfw.VResizeCursor, glfw.HandCursor}
		w.cursors[c] = glfw.CreateStandardCursor(shapes[c])
	}
	w.glfw.SetCursor(w.cursors[c])
}

// Capture hides the mouse and lets it move without bounds, or frees it where it was.
func (w *Window) Capture(captured bool) {
	if captured == w.captured {
		return
	}
	w.captured = captured
	if captured {
		w.glfw.SetInputMode(glfw.CursorMode, glfw.CursorDisabled)
		return
	}
	w.glfw.SetInputMode(glfw.CursorMode, glfw.CursorNormal)
	w.moved(w.glfw.GetCursorPos())
}
