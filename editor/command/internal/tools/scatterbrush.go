package tools

import (
	"plinth/editor/command/internal/arrange"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/project/edit"
	"plinth/viewport"
)

// maxPreviewed is the most spots that a brush marks before it is pressed.
const maxPreviewed = 600

// ScatterBrush is the [viewport.Tool] that strews a piece where it is dragged, and with Shift erases it.
type ScatterBrush struct {
	// Settings gives the brush as it is now. Its Piece is nil if the error says why there is none.
	Settings func() (arrange.Brush, error)

	brush  arrange.Brush
	stroke *arrange.Stroke // or nil
	over   bool            // a surface is under the mouse
	center geom.Vec3
	spots  []geom.Vec3
	seen   previewKey
}

// previewKey is all that the spots depend on.
type previewKey struct {
	brush   arrange.Brush
	center  geom.Vec3
	version int
}

// Update follows the mouse. Up is across the grid, so that in a flat view from the front it paints on XY.
func (t *ScatterBrush) Update(v *viewport.Viewport, in viewport.Input) (err error) {
	view := v.View()
	if t.stroke != nil && !t.stroke.Open() {
		t.stroke = nil
	}
	if t.stroke == nil {
		t.brush, err = t.Settings()
		t.brush.Up, t.brush.Erase = view.GridAxis(), t.brush.Erase != (in.Mods&input.Shift != 0)
	}
	was := t.center
	t.aim(v, &view, in)
	switch {
	case in.Pressed[input.Left]:
		if err == nil {
			t.stroke, err = arrange.BeginStroke(v.Doc(), t.brush)
		}
		if err != nil {
			return err
		}
	case t.stroke == nil:
		t.updatePreview(v.Doc())
		return nil
	}
	t.spots, t.seen = nil, (previewKey{})
	if !t.over {
		t.stroke.Lift()
	} else if t.center != was || in.Pressed[input.Left] {
		err = t.stroke.To(t.center)
	}
	if !in.Down[input.Left] || err != nil {
		t.stroke.End()
		t.stroke = nil
	}
	return err
}

// aim finds the surface under the mouse. Only a stroke that begins on the bare grid paints on that.
func (t *ScatterBrush) aim(v *viewport.Viewport, view *geom.View, in viewport.Input) {
	ground := func(scene.Slot) bool { return true }
	if t.brush.Piece != nil {
		ground = arrange.Unlike(v.Doc(), t.brush.Piece)
	}
	hit, solid := v.Cast(in.Mouse, ground)
	if t.stroke == nil {
		t.brush.OnGrid = !solid
	}
	t.center, t.over = hit.Point, solid
	if ray := view.Ray(in.Mouse); !solid && t.brush.OnGrid {
		distance, met := ray.Plane(geom.Vec3{}, geom.Axis(t.brush.Up))
		t.center = ray.At(distance)
		t.over = met && view.Depth(t.center) < view.Far
	}
	t.over = t.over && in.Over
}

func (t *ScatterBrush) updatePreview(doc *edit.Document) {
	b, now := t.brush, previewKey{t.brush, t.center, doc.World.Version()}
	if !t.over || b.Piece == nil || !b.Erase && 3*b.Radius*b.Radius*b.Density > maxPreviewed {
		t.spots, t.seen = nil, previewKey{}
	} else if now != t.seen {
		t.spots, t.seen = arrange.PreviewBrush(doc, b, t.center), now
	}
}

// Draw shows the circle, and where a click would add or erase.
func (t *ScatterBrush) Draw(_ *viewport.Viewport, over, _ *debugdraw.Buffer) {
	if !t.over {
		return
	}
	b, color := &t.brush, brushColor
	if b.Erase {
		color = eraseColor
	}
	u, v := geom.Axis((b.Up+1)%3).Mul(b.Radius), geom.Axis((b.Up+2)%3).Mul(b.Radius)
	over.Circle(t.center, u, v, viewport.Style(rimColor, 4))
	over.Circle(t.center, u, v, viewport.Style(color, 2))
	for _, spot := range t.spots[:min(len(t.spots), maxPreviewed)] {
		drawDot(over, spot, color, 5)
	}
}

// Hint says what the mouse and keys do now.
func (t *ScatterBrush) Hint() string {
	switch {
	case t.stroke != nil:
		return "Release to keep the stroke   ·   Esc: cancel"
	case t.brush.Piece == nil:
		return "Click a model or a prefab in the Assets panel, or choose a piece above   ·   Esc: put the brush down"
	case t.brush.Erase:
		return "Drag: erase " + t.brush.Piece.Name + "   ·   Esc: put the brush down"
	}
	return "Drag: scatter " + t.brush.Piece.Name + "   ·   Shift + drag: erase it   ·   Esc: put the brush down"
}

// Cancel takes back the stroke.
func (t *ScatterBrush) Cancel() bool {
	begun := t.stroke != nil && t.stroke.Open()
	if begun {
		t.stroke.Cancel()
	}
	t.stroke = nil
	return begun
}
