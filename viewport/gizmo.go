package viewport

import (
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/engine/world"
	"plinth/gizmos"
	"plinth/project/edit"
)

const scaleStep = 0.1

var toolMotions = map[world.Tool]scene.Motions{
	world.MoveTool: scene.Move, world.RotateTool: scene.Rotate, world.ScaleTool: scene.Scale,
	world.RectTool: scene.Move, // for what has no rectangle
}

// activeItem returns what the gizmo stands on; false if nothing selected can be dragged.
func (v *Viewport) activeItem() (scene.Item, bool) {
	s := v.doc.Selection()
	slot := s.Active
	if len(s.Slots) > 0 && !v.clickable(slot) {
		if slot = v.firstUnlocked(); slot == scene.Root {
			return scene.Item{}, false
		}
	}
	item := scene.Item{Entity: v.doc.Scene.At(slot).ID, Component: s.Component, Object: scene.Whole}
	if s.Component != nil {
		item.Object = s.Handles[len(s.Handles)-1]
	}
	return item, len(s.Slots) > 0
}

// centered reports whether the selection turns and scales as one, about its middle.
func (v *Viewport) centered() bool {
	return v.doc.World.System.UI.Center || len(v.doc.Selection().Handles) > 1
}

func (v *Viewport) gizmo() (g gizmos.Gizmo, ok bool) {
	ui := v.doc.World.System.UI
	item, ok := v.activeItem()
	if g.Kind = toolMotions[*v.GizmoTool()]; !ok || v.tool != nil {
		return g, false
	} else if _, other := v.rect(); other {
		return g, false
	}
	c := v.doc.World.Context(v.doc.Scene.Slot(item.Entity))
	if item.Motions(c)&g.Kind == 0 || !item.Editable(c.Entity).CanEdit(c, item.Object) {
		return g, false
	}
	pose := v.doc.Pose(item)
	g.Pose, g.Anchor = geom.Identity(), pose.Origin
	if ui.Local || g.Kind == scene.Scale { // a Transform can only scale along its own axes
		g.Pose = pose.Orthonormal()
	}
	if g.Pose.Origin = pose.Origin; v.centered() {
		bounds := v.SelectionBounds()
		g.Pose.Origin = bounds.Center()
	}
	return g, g.Pose.Within(maxDistance)
}

func (v *Viewport) hotHandle() gizmos.Handle {
	g, ok := v.gizmo()
	if !ok || !v.in.Over || v.drag != nil || v.placing.Open() {
		return gizmos.None
	}
	view := v.View()
	return g.Hit(&view, v.in.Mouse)
}

func (v *Viewport) snapping() bool { return v.doc.World.System.UI.Snap != (v.in.Mods&input.Ctrl != 0) }

// steps returns what a drag snaps to now.
func (v *Viewport) steps() gizmos.Steps {
	switch ui := &v.doc.World.System.UI; {
	case v.snapping():
		return gizmos.Steps{Grid: ui.Grid, Angle: ui.Angle, Scale: scaleStep}
	case ui.SnapTo == world.SnapToPixels && v.Flat():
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
	carry  *carry // nil until the mouse moves
	typing
}

func (v *Viewport) grabGizmo() drag {
	h := v.hotHandle()
	if h == gizmos.None {
		return nil
	}
	g, _ := v.gizmo()
	view := v.View()
	return &gizmoDrag{Drag: g.Begin(&view, h, v.in.Mouse), gizmo: g, from: v.in.Mouse, double: v.in.Double}
}

func (d *gizmoDrag) button() input.Button { return input.Left }

func (d *gizmoDrag) hint() string {
	return d.Reading() + "   ·   Type a number, then Enter   ·   Ctrl: invert snapping   ·   Esc: cancel"
}

func (d *gizmoDrag) update(v *Viewport) error {
	held, first := v.in.Down[input.Left], d.carry == nil
	amount, typed := d.amount()
	if first && !typed && v.in.Mouse.Sub(d.from).Len() < 2*v.Scale {
		if d.entered = false; held {
			return nil
		}
		return d.click(v)
	}
	if first {
		d.carry = v.beginCarry(d.gizmo.Anchor)
	}
	open := d.carry.gesture.Open()
	if !open || d.entered {
		v.drag = nil
	}
	if !open { // cancelled from outside, as by undo
		return nil
	}
	if !held && !first && !typed {
		return d.carry.apply(d.carry.applied, false)
	}
	if typed {
		d.Set(amount)
	} else {
		d.Update(v.in.Mouse, v.steps())
	}
	motions := []edit.Motion{d.motion(v)}
	if d.gizmo.Kind == scene.Move && !typed {
		motions = d.carry.magnet.bend(v, motions[0], d.Free(), d.carry.moving(v))
		d.Offset = motions[len(motions)-1].Offset
	}
	return d.carry.apply(motions, held && !d.entered)
}

// click lets a press that never moved reach a handle, or the inside of a group, that the gizmo covers.
func (d *gizmoDrag) click(v *Viewport) error {
	if item, ok := v.handleAt(d.from); ok && !d.double {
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
	if v.centered() {
		m.Pivot = &d.gizmo.Pose.Origin
	}
	return m
}
