package shell

import (
	"cmp"
	"fmt"
	"strings"

	"plinth/editor/command"
	"plinth/editor/internal/ui"
	"plinth/engine/renderable"
	"plinth/viewport"
)

// toolbar is the row of buttons under the menus.
type toolbar struct{ part }

func (t *toolbar) draw(r ui.Rect) {
	t.Fill(r, ui.ChromeColor)
	if t.shell.Playing() != nil {
		t.Fill(r, t.shell.game.stateColor().Fade(0.14))
	}
	t.Fill(r.Bottom(1), ui.RaisedColor)
	r = r.Inset(ui.Gap, 3)
	editing := &t.Session.Settings.Editing
	button := func(line string, width float64, look ui.Button) {
		t.Command(line, r.Left(width), look)
		r.Left(2)
	}
	divide := func() { t.Fill(r.Left(15).Inset(7, 4), ui.LineColor) }
	held, _ := t.shell.Viewport().Tool()
	for _, tool := range []viewport.Gizmo{viewport.SelectTool, viewport.MoveTool, viewport.RotateTool, viewport.ScaleTool, viewport.RectTool} {
		if tool != viewport.RectTool || t.shell.Viewport().Is2D() {
			button("tool "+string(tool), 32, ui.Button{On: *t.shell.Viewport().GizmoTool() == tool && held == nil})
		}
	}
	divide()
	axes := ui.Button{Label: "World", Icon: "world", Tip: "The gizmo has the world's axes. Click for the selection's own."}
	if editing.Local {
		axes = ui.Button{Label: "Local", Icon: "cube", Tip: "The gizmo has the selection's own axes. Click for the world's."}
	}
	button("local", 80, axes)
	pivot := ui.Button{Label: "Pivot", Icon: "pivot", Tip: "Each entity turns and scales about its own pivot. Click for the selection's center."}
	if editing.Center {
		pivot = ui.Button{Label: "Center", Icon: "center", Tip: "The selection turns and scales about its center. Click for each one's own pivot."}
	}
	button("center", 84, pivot)
	divide()
	button("snap", 74, ui.Button{Label: "Snap", On: editing.Snaps(t.shell.Viewport().Gridded()), Tip: "Snap to the grid and angle steps. Ctrl during a drag does the opposite."})
	t.snapTo(r.Left(26), cmp.Or(editing.SnapTo, viewport.SnapToGrid))
	t.numberField(&r, "grid", "grid", editing.Grid, "m", fmt.Sprintf("The grid's step. %s halves it and %s doubles it.", t.Keys.Label("grid halve"), t.Keys.Label("grid double")))
	t.numberField(&r, "angle", "angle", editing.Angle, "°", "The step that rotation snaps to.")
	divide()
	mode := *t.shell.Viewport().Shading()
	if t.Button("shading", r.Left(104), ui.Button{Label: shadingTitle(mode), Icon: "sun", On: mode != renderable.SolidShading, Tip: "How the viewport is shaded: solid, lit as in the game, wireframe, or one channel"}) {
		t.Open("shading")
	}
	r.Left(2)
	t.ContextMenu("shading", t.shell.menus.shadingItems)
	if !t.shell.Viewport().Is2D() {
		button("plan", 32, ui.Button{On: t.shell.Viewport().ShowsPlan()})
	}
	button("frame", 32, ui.Button{})
	button("overlay", 32, ui.Button{On: t.Session.Settings.Overlay.Shown})

	if r.W > 3*34+5*34+30 {
		t.Command("save", r.Right(32), ui.Button{})
		t.Fill(r.Right(15).Inset(7, 4), ui.LineColor)
		t.Command("redo", r.Right(32), ui.Button{})
		t.Command("undo", r.Right(32), ui.Button{})
	}
	divide()
	r.Left(max((r.W-playBarWidth)/2, 0))
	t.playBar(r)
}

func (t *toolbar) snapTo(r ui.Rect, mode viewport.SnapTo) {
	action, _ := t.Action("snapto " + string(mode))
	look := ui.Button{Icon: action.Icon, On: true, Tip: action.Title + ". Hold V to drag from vertex to vertex."}
	if mode == viewport.SnapToGrid {
		look.Icon, look.On = "open", false
	}
	if t.Button("snapto", r, look) {
		t.Open("snapto")
	}
	t.ContextMenu("snapto", func() {
		for _, each := range viewport.SnapTos() {
			if flat := t.shell.Viewport().Is2D(); (each != viewport.SnapToPixels || flat) && (each != viewport.SnapToSurfaces && each != viewport.SnapToNormals || !flat) {
				t.ItemAs("snapto "+string(each), ui.Item{Checked: each == mode})
			}
		}
	})
}

// numberField is a number's field, which is named for its command.
func (t *toolbar) numberField(r *ui.Rect, name, icon string, value float64, unit, tip string) {
	whole := r.Left(94)
	t.Tip(whole, tip)
	t.Icon(whole.Left(28), icon, ui.DimColor)
	whole = whole.Inset(0, 2)
	if e := t.Number(name, whole, ui.Number{Value: value, Unit: unit, Fixed: true}); e.Typed {
		t.Run(name + " " + command.Quote(strings.TrimSuffix(strings.ReplaceAll(e.Text, " ", ""), unit)))
	}
	if !t.Focused(name) && !t.Over(whole) {
		t.Outline(whole, ui.RaisedColor)
	}
}
