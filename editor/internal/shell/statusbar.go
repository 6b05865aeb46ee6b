package shell

import (
	"fmt"

	"plinth/editor/internal/ui"
	"plinth/engine/input"
	"plinth/engine/renderable"
)

func (s *Shell) status(r ui.Rect, hint string) {
	s.Fill(r, ui.ChromeColor)
	r = r.Inset(10, 0)
	doc, saved := s.Doc(), ui.Text{Color: ui.DimColor}
	state := "Saved"
	if len(s.Session.Workspace.Unsaved()) > 0 {
		state, saved.Color = "Unsaved changes", ui.WarningColor
	}
	s.Label(r.Right(s.Width(state, ui.Regular)+1), state, saved)
	counts := fmt.Sprintf("%s   ·   %s   ·   ", counted(doc.Scene.Len(), "entity", "entities"), counted(renderable.Of(doc.World).Triangles(), "triangle", "triangles"))
	if selection := doc.Selection(); selection.Component != nil {
		counts = counted(len(selection.Handles), "handle", "handles") + " selected   ·   " + counts
	} else if n := len(selection.Slots); n > 0 {
		counts = counted(n, "selected", "selected") + "   ·   " + counts
	}
	if n := doc.World.Assets.Pending(); n > 0 {
		counts = "Loading " + counted(n, "asset", "assets") + "…   ·   " + counts
	}
	s.Label(r.Right(s.Width(counts, ui.Regular)+1), counts, ui.Text{Color: ui.DimColor})
	r.Right(2 * ui.Gap)
	held, _ := s.Viewport().Tool()
	switch {
	case s.files.open:
		hint = "Waiting for the file dialog"
	case s.Typing():
		hint = "Enter: accept   ·   Tab: next field, or complete   ·   Esc: cancel"
	case s.game.showing() && !doc.Dragging():
		hint = s.game.steeringHint()
	case s.Dragged != nil && !s.Panes.withMouse().Placing(s.Host):
		hint = "Drop it on the viewport, a row, a field or a folder   ·   Esc: cancel"
	case s.arrange.Shown() && s.Down == [input.Buttons]bool{}:
		hint = "This is a preview; the camera and the selection still work   ·   Enter: keep it   ·   Esc: cancel"
	case doc.Dragging() && !s.Viewport().Dragging() && s.Dragged == nil && held == nil:
		hint = "Shift: finer   ·   Ctrl: faster   ·   Esc: cancel"
	}
	s.Label(r, hint, ui.Text{Color: ui.DimColor})
}

// counted writes a number with its digits in threes, and its noun.
func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	digits := fmt.Sprint(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits + " " + many
}
