package viewport

import (
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/gizmos"
	"plinth/internal/onscreen"
	"plinth/project/edit"
)

// screenStep is the units of the screen that a drag there snaps to.
const screenStep = 10

// placedRect is the rectangle gizmo, with the view that it is seen in.
type placedRect struct {
	gizmos.Rect
	view     geom.View
	onScreen bool
}

// rect returns the gizmo round a selection that is anchored to the screen, or with the rectangle tool, round one that has geometry.
func (m manipulator) rect() (r placedRect, ok bool) {
	w, tops, tool := m.viewport.doc.World, m.viewport.doc.Tops(), *m.viewport.GizmoTool()
	if m.viewport.tool != nil || tool == SelectTool || m.viewport.doc.Selection().Component != nil || m.viewport.selection.firstUnlocked() == scene.Root {
		return r, false
	}
	active, _ := m.viewport.selection.activeItem()
	matrix := w.Matrix(m.viewport.doc.Scene.Slot(active.Entity))
	r.Pivot = matrix.Origin
	if len(tops) == 1 {
		r.Angle = geom.Round(geom.Atan2(matrix.Axes[0][1]*sign(matrix.Det()), matrix.Axes[0][0]*sign(matrix.Det())))
	}
	into, bounds := geom.Turn(geom.Axis(2), -r.Angle), geom.EmptyBox()
	into.Origin = into.Vector(r.Pivot).Mul(-1)
	switch items := m.viewport.picker().selectedOnScreen(); {
	case items != nil:
		r.view, r.onScreen = items[0].View, true
		for _, item := range items {
			placed := *w.Matrix(item.Slot)
			placed.Origin = placed.Origin.Add(r.view.Pose.Origin).Sub(item.View.Pose.Origin)
			bounds.Join(item.Box.Mapped(new(into.Mul(&placed))))
		}
	case tool != RectTool:
		return r, false
	case len(m.viewport.selection.subtree()) > maxMarks:
		r.view, bounds = m.viewport.View(), new(m.viewport.SelectionBounds()).Mapped(&into)
	default:
		r.view = m.viewport.View()
		for _, slot := range m.viewport.selection.subtree() {
			bounds.Join(new(renderable.Of(w).BoundsOf(m.viewport.doc.Scene.At(slot))).Mapped(new(into.Mul(w.Matrix(slot)))))
		}
	}
	if len(tops) > 1 || m.viewport.Settings.Editing.Center {
		middle := bounds.Center().Vec2().Vec3(0)
		r.Pivot, bounds = r.Pivot.Add(new(into.Transposed()).Vector(middle)), geom.Box{Min: bounds.Min.Sub(middle), Max: bounds.Max.Sub(middle)}
	}
	r.Min, r.Max = bounds.Min.Vec2(), bounds.Max.Vec2()
	size := r.Max.Sub(r.Min)
	return r, size[0] > 0 && size[1] > 0 && size.Len()+r.Pivot.Len() < maxDistance
}

func sign(x float64) float64 {
	if x < 0 {
		return -1
	}
	return 1
}

// hotGrip leaves a component's own handle to be grabbed.
func (m manipulator) hotGrip(r *placedRect) gizmos.Grip {
	if _, onHandle := m.viewport.picker().handleAt(m.viewport.in.Mouse); onHandle || !m.viewport.in.Over || m.viewport.drag != nil || m.viewport.placing.Open() {
		return gizmos.Grip{}
	}
	return r.Hit(&r.view, m.viewport.in.Mouse)
}

func (m manipulator) drawRect(b *debugdraw.Buffer) {
	r, ok := m.rect()
	if d, held := m.viewport.drag.(*rectDrag); ok && held {
		r.Draw(b, &r.view, d.Grip)
		if d.edit != nil {
			d.edit.draw(b)
			m.viewport.Label(b, d.Reading())
		}
	} else if ok && !m.viewport.placing.Open() && !m.toVertices() {
		r.Draw(b, &r.view, m.hotGrip(&r))
	}
}

// rectDrag carries a drag of the rectangle into a gesture. A press that never moves is a click.
type rectDrag struct {
	*gizmos.RectDrag
	onScreen bool
	click    marquee
	edit     *dragEdit // nil until the mouse moves
}

func (m manipulator) grabRect() drag {
	r, ok := m.rect()
	if !ok {
		return nil
	}
	grip := m.hotGrip(&r)
	if grip.Kind == 0 {
		return nil
	}
	return &rectDrag{RectDrag: r.Begin(&r.view, grip, m.viewport.in.Mouse), onScreen: r.onScreen, click: marquee{from: m.viewport.in.Mouse, double: m.viewport.in.Double}}
}

func (d *rectDrag) button() input.Button { return input.Left }

func (d *rectDrag) hint() string { return gripHint(d.Grip) + "   ·   Esc: cancel" }

func gripHint(g gizmos.Grip) string {
	return map[scene.Motions]string{
		scene.Move: "Drag to move   ·   Shift: copy", scene.Rotate: "Drag to rotate", scene.Scale: "Drag to resize   ·   Shift: keep the proportions",
	}[g.Kind] + "   ·   Ctrl: invert snapping"
}

func (d *rectDrag) update(v *Viewport) error {
	held := v.in.Down[input.Left]
	switch {
	case d.edit == nil && v.Moved(d.click.from):
		d.edit = v.beginDragEdit(d.Axes.Origin)
		if d.Kind != scene.Move {
			d.edit.copies = nil
		}
	case d.edit == nil && !held && d.Kind == scene.Move:
		return d.click.update(v)
	case d.edit == nil:
		return nil
	case !d.edit.gesture.Open(): // cancelled from outside, as by undo
		v.drag = nil
		return nil
	case !held:
		return d.edit.apply(d.edit.applied, false)
	}
	steps := v.steps()
	if d.onScreen {
		step := float64(1)
		if v.Snapping() {
			step = screenStep
		}
		steps.Grid = step
	}
	d.Update(v.in.Mouse, steps, v.in.Mods&input.Shift != 0)
	motions := []edit.Motion{{
		Kind: d.Kind, Offset: d.Offset, Turn: geom.Turn(geom.Axis(2), d.Angle), Factor: d.Factor, Axes: &d.Axes, Pivot: &d.Axes.Origin, SkipLocked: true,
	}}
	if d.Kind == scene.Move && !d.onScreen {
		motions = d.edit.snapper.snap(v, motions[0], []geom.Vec3{geom.Axis(0), geom.Axis(1)}, d.edit.moving(v))
	}
	return d.edit.apply(motions, held)
}

func outlineOnScreen(b *debugdraw.Buffer, item *onscreen.Item, m *geom.Affine) {
	s := Style(selectedColor, 1.5)
	s.Screen = true
	at := func(corner int) geom.Vec3 {
		pixel, _ := item.View.Project(m.Point(item.Box.Corner(corner)))
		return pixel.Mul(1 / item.View.Scale).Vec3(0)
	}
	b.Rectangle(at(0).Add(at(3)).Mul(0.5), at(1).Sub(at(0)).Mul(0.5), at(2).Sub(at(0)).Mul(0.5), s)
}
