package viewport

import (
	"slices"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/onscreen"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/gizmos"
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
func (v *Viewport) rect() (r placedRect, ok bool) {
	w, tops, tool := v.doc.World, v.doc.Tops(), *v.GizmoTool()
	if v.tool != nil || tool == world.SelectTool || v.doc.Selection().Component != nil || v.firstUnlocked() == scene.Root {
		return r, false
	}
	active, _ := v.activeItem()
	m := w.Matrix(v.doc.Scene.Slot(active.Entity))
	if r.Pivot = m.Origin; len(tops) == 1 {
		r.Angle = geom.Round(geom.Atan2(m.Axes[0][1]*sign(m.Det()), m.Axes[0][0]*sign(m.Det())))
	}
	into, bounds := geom.Turn(geom.Axis(2), -r.Angle), geom.EmptyBox()
	into.Origin = into.Vector(r.Pivot).Mul(-1)
	switch items := v.selectedOnScreen(); {
	case items != nil:
		r.view, r.onScreen = items[0].View, true
		for _, item := range items {
			placed := *w.Matrix(item.Slot)
			placed.Origin = placed.Origin.Add(r.view.Pose.Origin).Sub(item.View.Pose.Origin)
			bounds.Join(item.Box.Mapped(new(into.Mul(&placed))))
		}
	case tool != world.RectTool:
		return r, false
	case len(v.covered()) > maxMarks:
		r.view, bounds = v.View(), new(v.SelectionBounds()).Mapped(&into)
	default:
		r.view = v.View()
		for _, slot := range v.covered() {
			bounds.Join(new(renderable.Of(w).BoundsOf(v.doc.Scene.At(slot))).Mapped(new(into.Mul(w.Matrix(slot)))))
		}
	}
	if len(tops) > 1 || w.System.UI.Center {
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

func (v *Viewport) onScreen() []onscreen.Item {
	return onscreen.Items(v.doc.World, new(v.View()), world.Hidden|world.Concealed)
}

// selectedOnScreen returns nil unless all of the selection's tops are anchored to the screen. The active one is first.
func (v *Viewport) selectedOnScreen() (chosen []onscreen.Item) {
	tops := v.doc.Tops()
	if len(tops) > maxMarks {
		return nil
	}
	for _, item := range v.onScreen() {
		if item.Slot == v.doc.Selection().Active {
			chosen = slices.Insert(chosen, 0, item)
		} else if slices.Contains(tops, item.Slot) {
			chosen = append(chosen, item)
		}
	}
	for _, top := range tops {
		if !slices.ContainsFunc(chosen, func(item onscreen.Item) bool { return item.Slot == top }) {
			return nil
		}
	}
	return chosen
}

// hotGrip leaves a component's own handle to be grabbed.
func (v *Viewport) hotGrip(r *placedRect) gizmos.Grip {
	if _, onHandle := v.handleAt(v.in.Mouse); onHandle || !v.in.Over || v.drag != nil || v.placing.Open() {
		return gizmos.Grip{}
	}
	return r.Hit(&r.view, v.in.Mouse)
}

func (v *Viewport) drawRect(b *debugdraw.Buffer) {
	r, ok := v.rect()
	if d, held := v.drag.(*rectDrag); ok && held {
		if r.Draw(b, &r.view, ID, d.Grip); d.carry != nil {
			d.carry.draw(b)
			v.Label(b, d.Reading())
		}
	} else if ok && !v.placing.Open() && !v.toVertices() {
		r.Draw(b, &r.view, ID, v.hotGrip(&r))
	}
}

// rectDrag carries a drag of the rectangle into a gesture. A press that never moves is a click.
type rectDrag struct {
	*gizmos.RectDrag
	onScreen bool
	click    marquee
	carry    *carry // nil until the mouse moves
}

func (v *Viewport) grabRect() drag {
	r, ok := v.rect()
	if !ok {
		return nil
	}
	grip := v.hotGrip(&r)
	if grip.Kind == 0 {
		return nil
	}
	return &rectDrag{RectDrag: r.Begin(&r.view, grip, v.in.Mouse), onScreen: r.onScreen, click: marquee{from: v.in.Mouse, double: v.in.Double}}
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
	case d.carry == nil && v.Moved(d.click.from):
		if d.carry = v.beginCarry(d.Axes.Origin); d.Kind != scene.Move {
			d.carry.copies = nil
		}
	case d.carry == nil && !held && d.Kind == scene.Move:
		return d.click.update(v)
	case d.carry == nil:
		return nil
	case !d.carry.gesture.Open(): // cancelled from outside, as by undo
		v.drag = nil
		return nil
	case !held:
		return d.carry.apply(d.carry.applied, false)
	}
	steps := v.steps()
	if d.onScreen {
		steps.Grid = map[bool]float64{false: 1, true: screenStep}[v.snapping()]
	}
	d.Update(v.in.Mouse, steps, v.in.Mods&input.Shift != 0)
	motions := []edit.Motion{{
		Kind: d.Kind, Offset: d.Offset, Turn: geom.Turn(geom.Axis(2), d.Angle), Factor: d.Factor, Axes: &d.Axes, Pivot: &d.Axes.Origin, SkipLocked: true,
	}}
	if d.Kind == scene.Move && !d.onScreen {
		motions = d.carry.magnet.bend(v, motions[0], []geom.Vec3{geom.Axis(0), geom.Axis(1)}, d.carry.moving(v))
	}
	return d.carry.apply(motions, held)
}

func outlineOnScreen(b *debugdraw.Buffer, item *onscreen.Item, m *geom.Affine) {
	s := style(selectedColor, 1.5)
	s.Screen = true
	at := func(corner int) geom.Vec3 {
		pixel, _ := item.View.Project(m.Point(item.Box.Corner(corner)))
		return pixel.Mul(1 / item.View.Scale).Vec3(0)
	}
	b.Rectangle(at(0).Add(at(3)).Mul(0.5), at(1).Sub(at(0)).Mul(0.5), at(2).Sub(at(0)).Mul(0.5), s)
}
