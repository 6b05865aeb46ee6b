package tools

import (
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/viewport"
)

// Pivot is the tool that moves the selection's pivot to where the designer clicks, and then puts itself down.
type Pivot struct {
	at      *geom.Vec3 // or nil
	pressed bool
}

// boxPoints are the corners of the selection's box, and the middles of its edges and sides.
func boxPoints(v *viewport.Viewport) (points []geom.Vec3) {
	b := v.SelectionBounds()
	stops := [3]geom.Vec3{b.Min, b.Center(), b.Max}
	for i := range 27 {
		points = append(points, geom.Vec3{stops[i%3][0], stops[i/3%3][1], stops[i/9][2]})
	}
	return points
}

// Update is that of a [viewport.Tool].
func (t *Pivot) Update(v *viewport.Viewport, in viewport.Input) error {
	released := t.pressed && !in.Down[input.Left]
	t.at, t.pressed = nil, in.Down[input.Left]
	if !in.Over || len(v.Doc().Tops()) == 0 {
		return nil
	}
	at, view, nearest := v.Surface(in.Mouse, nil).Point, v.View(), dotRadius*v.Scale
	at = geom.Vec3{v.Snap(at[0]), v.Snap(at[1]), v.Snap(at[2])}
	for _, p := range boxPoints(v) {
		if pixel, visible := view.Project(p); visible && pixel.Sub(in.Mouse).Len() < nearest {
			at, nearest = p, pixel.Sub(in.Mouse).Len()
		}
	}
	if in.Vertex {
		if p, ok := v.VertexUnder(func(scene.Slot) bool { return true }); ok {
			at = p
		}
	}
	t.at = &at
	if !released {
		return nil
	}
	v.ClearTool()
	return v.Doc().Do(edit.Pivot(at))
}

// Draw is that of a [viewport.Tool].
func (t *Pivot) Draw(v *viewport.Viewport, over, _ *debugdraw.Buffer) {
	if len(v.Doc().Tops()) == 0 {
		return
	}
	over.Box(v.SelectionBounds(), new(geom.Identity()), viewport.Style(plainColor.Fade(0.4), 1))
	for _, p := range boxPoints(v) {
		drawDot(over, p, plainColor, 5)
	}
	if view, m := v.View(), geom.Identity(); t.at != nil {
		m.Origin = *t.at
		over.Axes(&m, 40*v.Scale*view.PixelAt(view.Depth(m.Origin)), viewport.Style(plainColor, 2))
		drawDot(over, m.Origin, ghostColor, 10)
	}
}

// Hint is that of a [viewport.Tool].
func (t *Pivot) Hint() string {
	return "Click a dot or a surface: put the selection's pivot there   ·   V held: on a vertex   ·   Esc: cancel"
}

// Cancel is that of a [viewport.Tool].
func (t *Pivot) Cancel() bool {
	pressed := t.pressed
	t.pressed = false
	return pressed
}
