package viewport

import (
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/gizmos"
	"plinth/project/edit"
)

const scaleStep = 0.1

var toolMotions = map[Gizmo]scene.Motions{
	MoveTool: scene.Move, RotateTool: scene.Rotate, ScaleTool: scene.Scale,
	RectTool: scene.Move, // for what has no rectangle
}

// centered reports whether the selection turns and scales as one, about its middle.
func (m manipulator) centered() bool {
	return m.viewport.Settings.Editing.Center || len(m.viewport.doc.Selection().Handles) > 1
}

func (m manipulator) gizmo() (g gizmos.Gizmo, ok bool) {
	ui := m.viewport.Settings.Editing
	item, ok := m.viewport.selection.activeItem()
	g.Kind = toolMotions[*m.viewport.GizmoTool()]
	if !ok || m.viewport.tool != nil {
		return g, false
	} else if _, other := m.rect(); other {
		return g, false
	}
	c := m.viewport.doc.World.Context(m.viewport.doc.Scene.Slot(item.Entity))
	if item.Motions(c)&g.Kind == 0 || !item.Editable(c.Entity).CanEdit(c, item.Object) {
		return g, false
	}
	pose := m.viewport.doc.Pose(item)
	g.Pose, g.Anchor = geom.Identity(), pose.Origin
	if surface, editing := selectedSurface(m.viewport.doc); editing { // its middle need not lie on the grid
		g.Anchor = surface.point(item.Object, 0)
	}
	if ui.Local || g.Kind == scene.Scale { // a Transform can only scale along its own axes
		g.Pose = pose.Orthonormal()
	}
	g.Pose.Origin = pose.Origin
	if m.centered() {
		bounds := m.viewport.SelectionBounds()
		g.Pose.Origin = bounds.Center()
	}
	return g, g.Pose.Within(maxDistance)
}

func (m manipulator) hotHandle() gizmos.Handle {
	g, ok := m.gizmo()
	if !ok || !m.viewport.in.Over || m.viewport.drag != nil || m.viewport.placing.Open() {
		return gizmos.None
	}
	view := m.viewport.View()
	return g.Hit(&view, m.viewport.in.Mouse)
}

// steps returns what a drag snaps to now.
func (v *Viewport) steps() gizmos.Steps {
	switch ui := &v.Settings.Editing; {
	case v.Snapping():
		return gizmos.Steps{Grid: ui.Grid, Angle: ui.Angle, Scale: scaleStep}
	case ui.SnapTo == SnapToPixels && v.Is2D():
		return gizmos.Steps{Grid: 1 / component.Scene2DOf(v.doc.Scene).Pixels}
	}
	return gizmos.Steps{}
}

// gizmoDrag carries a drag of a gizmo's handle into a gesture.
type gizmoDrag struct {
	*gizmos.Drag
	gizmo  gizmos.Gizmo
	from   geom.Vec2
	double bool
	edit   *dragEdit // nil until the mouse moves
	NumberEntry
}

func (m manipulator) grabGizmo() drag {
	h := m.hotHandle()
	if h == gizmos.None {
		return nil
	}
	g, _ := m.gizmo()
	view := m.viewport.View()
	return &gizmoDrag{Drag: g.Begin(&view, h, m.viewport.in.Mouse), gizmo: g, from: m.viewport.in.Mouse, double: m.viewport.in.Double}
}

func (d *gizmoDrag) button() input.Button { return input.Left }

func (d *gizmoDrag) hint() string {
	return d.Reading() + "   ·   Type a number, then Enter   ·   Ctrl: invert snapping   ·   Esc: cancel"
}

func (d *gizmoDrag) update(v *Viewport) error {
	held, first := v.in.Down[input.Left], d.edit == nil
	amount, typed := d.Amount()
	if first && !typed && v.in.Mouse.Sub(d.from).Len() < 2*v.Scale {
		d.Entered = false
		if held {
			return nil
		}
		return d.click(v)
	}
	if first {
		d.edit = v.beginDragEdit(d.gizmo.Anchor)
	}
	open := d.edit.gesture.Open()
	if !open || d.Entered {
		v.drag = nil
	}
	if !open { // cancelled from outside, as by undo
		return nil
	}
	if !held && !first && !typed {
		return d.edit.apply(d.edit.applied, false)
	}
	if typed {
		d.Set(amount)
	} else {
		d.Update(v.in.Mouse, v.steps())
	}
	motions := []edit.Motion{d.motion(v)}
	if d.gizmo.Kind == scene.Move && !typed {
		motions = d.edit.snapper.snap(v, motions[0], d.Free(), d.edit.moving(v))
		d.Offset = motions[len(motions)-1].Offset
	}
	return d.edit.apply(motions, held && !d.Entered)
}

// click lets a press that never moved reach a handle, or the inside of a group, that the gizmo covers.
func (d *gizmoDrag) click(v *Viewport) error {
	if item, ok := v.picker().handleAt(d.from); ok && !d.double {
		return v.clickHandle(item, v.extending())
	}
	if d.double {
		v.enter(d.from)
	} else {
		v.outer = v.doc.Selection().Active
	}
	return nil
}

func (d *gizmoDrag) motion(v *Viewport) edit.Motion {
	m := edit.Motion{
		Kind: d.gizmo.Kind, Offset: d.Offset, Turn: geom.Turn(d.Axis, d.Angle), Factor: d.Factor,
		Axes: &d.gizmo.Pose, SkipLocked: true,
	}
	if v.manipulator().centered() {
		m.Pivot = &d.gizmo.Pose.Origin
	}
	return m
}
