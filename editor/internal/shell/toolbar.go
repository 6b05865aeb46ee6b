package shell

import (
	"cmp"
	"fmt"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/ui"
	"plinth/engine/input"
	"plinth/engine/renderable"
	"plinth/viewport"
)

func (s *Shell) toolbar(r ui.Rect) {
	s.Fill(r, ui.ChromeColor)
	if s.Playing() != nil {
		s.Fill(r, s.stateColor().Fade(0.14))
	}
	s.Fill(r.Bottom(1), ui.RaisedColor)
	r = r.Inset(ui.Gap, 3)
	editing := &s.Session.Settings.Editing
	button := func(line string, width float64, look ui.Button) {
		s.Command(line, r.Left(width), look)
		r.Left(2)
	}
	divide := func() { s.Fill(r.Left(15).Inset(7, 4), ui.LineColor) }
	held, _ := s.Viewport().Tool()
	for _, tool := range []viewport.Gizmo{viewport.SelectTool, viewport.MoveTool, viewport.RotateTool, viewport.ScaleTool, viewport.RectTool} {
		if tool != viewport.RectTool || s.Viewport().Is2D() {
			button("tool "+string(tool), 32, ui.Button{On: *s.Viewport().GizmoTool() == tool && held == nil})
		}
	}
	divide()
	button("local", 80, map[bool]ui.Button{
		false: {Label: "World", Icon: "world", Tip: "The gizmo has the world's axes. Click for the selection's own."},
		true:  {Label: "Local", Icon: "cube", Tip: "The gizmo has the selection's own axes. Click for the world's."},
	}[editing.Local])
	button("center", 84, map[bool]ui.Button{
		false: {Label: "Pivot", Icon: "pivot", Tip: "Each entity turns and scales about its own pivot. Click for the selection's center."},
		true:  {Label: "Center", Icon: "center", Tip: "The selection turns and scales about its center. Click for each one's own pivot."},
	}[editing.Center])
	divide()
	button("snap", 74, ui.Button{Label: "Snap", On: editing.Snap, Tip: "Snap to the grid and angle steps. Ctrl during a drag does the opposite."})
	s.snapTo(r.Left(26), cmp.Or(editing.SnapTo, viewport.SnapToGrid))
	s.step(&r, "grid", "grid", editing.Grid, "m", fmt.Sprintf("The grid's step. %s halves it and %s doubles it.", s.Keys.Label("grid halve"), s.Keys.Label("grid double")))
	s.step(&r, "angle", "angle", editing.Angle, "°", "The step that rotation snaps to.")
	divide()
	mode := *s.Viewport().Shading()
	if s.Button("shading", r.Left(104), ui.Button{Label: shadingTitle(mode), Icon: "sun", On: mode != renderable.SolidShading, Tip: "How the viewport is shaded: solid, lit as in the game, wireframe, or one channel"}) {
		s.Open("shading")
	}
	r.Left(2)
	s.ContextMenu("shading", s.shadingItems)
	button("frame", 32, ui.Button{})
	button("overlay", 32, ui.Button{On: s.Session.Settings.Overlay.Shown})

	if r.W > 3*34+5*34+30 {
		s.Command("save", r.Right(32), ui.Button{})
		s.Fill(r.Right(15).Inset(7, 4), ui.LineColor)
		s.Command("redo", r.Right(32), ui.Button{})
		s.Command("undo", r.Right(32), ui.Button{})
	}
	divide()
	r.Left(max((r.W-playBarWidth)/2, 0))
	s.playBar(r)
}

func (s *Shell) snapTo(r ui.Rect, mode viewport.SnapTo) {
	action, _ := s.Action("snapto " + string(mode))
	look := ui.Button{Icon: action.Icon, On: true, Tip: action.Title + ". Hold V to drag from vertex to vertex."}
	if mode == viewport.SnapToGrid {
		look.Icon, look.On = "open", false
	}
	if s.Button("snapto", r, look) {
		s.Open("snapto")
	}
	s.ContextMenu("snapto", func() {
		for _, each := range viewport.SnapTos() {
			if flat := s.Viewport().Is2D(); (each != viewport.SnapToPixels || flat) && (each != viewport.SnapToSurfaces && each != viewport.SnapToNormals || !flat) {
				s.ItemAs("snapto "+string(each), ui.Item{Checked: each == mode})
			}
		}
	})
}

// placingItems fills the Edit menu's part for placing.
func (s *Shell) placingItems() {
	s.Items("tool stamp", "drop", "turn", "turn -90", "repeat")
	s.Submenu("Nudge", func() { s.Items("nudge left", "nudge right", "nudge forward", "nudge back", "nudge up", "nudge down") })
	s.Submenu("Move pivot", func() {
		s.ItemAs("tool pivot", ui.Item{Title: "To a click"})
		s.Items("pivot center", "pivot bottom")
	})
	s.Submenu("Working plane", func() { s.Items("plane up", "plane down", "plane 0") })
}

// step is a number's field, which is named for its command.
func (s *Shell) step(r *ui.Rect, name, icon string, value float64, unit, tip string) {
	whole := r.Left(94)
	s.Tip(whole, tip)
	s.Icon(whole.Left(28), icon, ui.DimColor)
	whole = whole.Inset(0, 2)
	if e := s.Number(name, whole, ui.Number{Value: value, Unit: unit, Fixed: true}); e.Typed {
		s.Run(name + " " + command.Quote(strings.TrimSuffix(strings.ReplaceAll(e.Text, " ", ""), unit)))
	}
	if !s.Focused(name) && !s.Over(whole) {
		s.Outline(whole, ui.RaisedColor)
	}
}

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
	case s.asking:
		hint = "Waiting for the file dialog"
	case s.Typing():
		hint = "Enter: accept   ·   Tab: next field, or complete   ·   Esc: cancel"
	case s.inGame() && !doc.Dragging():
		hint = s.steeringHint()
	case s.Carried != nil && !s.Panes.withMouse().Placing(s.Host):
		hint = "Drop it on the viewport, a row, a field or a folder   ·   Esc: cancel"
	case s.arrange.Shown() && s.Down == [input.Buttons]bool{}:
		hint = "This is a preview; the camera and the selection still work   ·   Enter: keep it   ·   Esc: cancel"
	case doc.Dragging() && !s.Viewport().Dragging() && s.Carried == nil && held == nil:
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
