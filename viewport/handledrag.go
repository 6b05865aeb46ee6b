package viewport

import (
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/gizmos"
	"plinth/project/edit"
)

// handleDrag drags one handle of a [scene.Sliding] along its line, or in a 2D scene any other over the plane, and leaves the selection as it is.
type handleDrag struct {
	*gizmos.Drag
	item    scene.Item
	from    geom.Vec2
	gesture *edit.Gesture // nil until the mouse moves
	applied geom.Vec3
}

// slideAt returns the handle under the mouse, and the part of a gizmo that would move it. The middle of the real gizmo comes first.
func (m manipulator) slideAt() (item scene.Item, g gizmos.Gizmo, part gizmos.Handle, ok bool) {
	item, ok = m.viewport.picker().handleAt(m.viewport.in.Mouse)
	if !ok || m.hotHandle() == gizmos.Center {
		return item, g, part, false
	}
	slot := m.viewport.doc.Selection().Active
	var along geom.Vec3
	if sliding, ok := item.Editable(m.viewport.doc.Scene.At(slot)).(scene.Sliding); ok {
		along = geom.Unit(m.viewport.doc.World.Matrix(slot).Vector(sliding.Direction(item.Object)))
	}
	g.Kind, g.Anchor = scene.Move, m.viewport.doc.Pose(item).Origin
	if along == (geom.Vec3{}) {
		g.Pose = geom.Identity()
		g.Pose.Origin = g.Anchor
		return item, g, gizmos.PlaneZ, m.viewport.Is2D() && item.Motions(m.viewport.doc.World.Context(slot))&scene.Move != 0
	}
	y, z := geom.Perpendiculars(along)
	g.Pose = geom.Affine{Axes: [3]geom.Vec3{along, y, z}, Origin: g.Anchor}
	return item, g, gizmos.X, true
}

func (m manipulator) grabHandle() drag {
	item, g, part, ok := m.slideAt()
	if !ok {
		return nil
	}
	return &handleDrag{Drag: g.Begin(new(m.viewport.View()), part, m.viewport.in.Mouse), item: item, from: m.viewport.in.Mouse}
}

func (s *handleDrag) button() input.Button { return input.Left }

func (s *handleDrag) hint() string {
	return s.Reading() + "   ·   Ctrl: invert snapping   ·   Esc: cancel"
}

func (s *handleDrag) update(v *Viewport) error {
	held := v.in.Down[input.Left]
	switch {
	case s.gesture == nil && v.Moved(s.from):
		s.gesture = v.doc.Begin()
	case s.gesture == nil && held:
		return nil
	case s.gesture == nil:
		return v.clickHandle(s.item, v.extending())
	case !s.gesture.Open(): // cancelled from outside, as by undo
		v.drag = nil
		return nil
	}
	if !held {
		defer s.gesture.End()
	}
	s.Update(v.in.Mouse, v.steps())
	if s.Offset == s.applied {
		return nil
	}
	s.applied = s.Offset
	move := edit.Motion{Kind: scene.Move, Offset: s.Offset}.Op()
	return s.gesture.Update(edit.Op{Label: "Resize", Run: func(e *edit.Edit) error {
		defer func(selected edit.Selection) { e.Selection = selected }(e.Selection)
		e.Selection.Component, e.Selection.Handles = s.item.Component, []int{s.item.Object}
		return move.Run(e)
	}})
}
