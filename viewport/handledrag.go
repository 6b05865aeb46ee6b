package viewport

import (
	"math"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/gizmos"
	"plinth/project/edit"
)

// handleDrag drags a handle without the gizmo: one of a [scene.Sliding] along its line, a face along its normal, and others over a plane.
// If it is selected, so are those that go with it. Otherwise the selection stays as it is.
type handleDrag struct {
	*gizmos.Drag
	item    scene.Item
	from    geom.Vec2
	gesture *edit.Gesture // nil until the mouse moves
	applied geom.Vec3
	refused bool
	NumberEntry
}

// slideAt returns the handle under the mouse, and the part of a gizmo that would move it. The middle of the real gizmo comes first, and before an element, all of it.
func (m manipulator) slideAt() (item scene.Item, g gizmos.Gizmo, part gizmos.Handle, ok bool) {
	v := m.viewport
	item, ok = v.picker().handleAt(v.in.Mouse)
	surface, editing := selectedSurface(v.doc)
	if hot := m.hotHandle(); !ok || hot == gizmos.Center || editing && (hot != gizmos.None || v.in.Mods&input.Shift != 0) {
		return item, g, part, false
	}
	c := v.doc.World.Context(v.doc.Selection().Active)
	var along geom.Vec3
	if sliding, ok := item.Editable(c.Entity).(scene.Sliding); ok {
		along = geom.Unit(v.doc.World.Matrix(v.doc.Selection().Active).Vector(sliding.Direction(item.Object)))
	}
	g.Kind, g.Anchor = scene.Move, v.doc.Pose(item).Origin
	g.Pose = geom.Identity()
	g.Pose.Origin = g.Anchor
	if editing {
		g.Anchor = surface.point(item.Object, 0)
		if surface.elements[item.Object].Kind == scene.Face {
			along = surface.normal(item.Object)
		}
	}
	if along == (geom.Vec3{}) {
		_, grounded := item.Editable(c.Entity).(scene.Grounded)
		return item, g, gizmos.PlaneX + gizmos.Handle(v.PlaneAxis()), (v.Is2D() || grounded || editing) && item.Motions(c)&scene.Move != 0
	}
	y, z := geom.Perpendiculars(along)
	g.Pose.Axes = [3]geom.Vec3{along, y, z}
	return item, g, gizmos.X, !editing || math.Abs(along.Dot(new(v.View()).Toward(g.Pose.Origin))) < 0.98
}

func (m manipulator) grabHandle() drag {
	item, g, part, ok := m.slideAt()
	if !ok {
		return nil
	}
	return &handleDrag{Drag: g.Begin(new(m.viewport.View()), part, m.viewport.in.Mouse), item: item, from: m.viewport.in.Mouse}
}

func (v *Viewport) draggingHandle() bool {
	_, is := v.drag.(*handleDrag)
	return is && v.doc.Dragging()
}

func (s *handleDrag) button() input.Button { return input.Left }

func (s *handleDrag) hint() string {
	return s.Reading() + "   ·   Type a number, then Enter   ·   Ctrl: invert snapping   ·   Esc: cancel"
}

func (s *handleDrag) update(v *Viewport) error {
	amount, typed := s.Amount()
	held := v.in.Down[input.Left] && !s.Entered
	switch {
	case s.gesture == nil && (v.Moved(s.from) || typed):
		if v.manipulator().editsElements() && !s.isAmong(v.doc.Selection()) {
			_ = v.doc.SelectHandles(s.item.Component, s.item.Object) // it has just been found there
		}
		s.gesture = v.doc.Begin()
	case s.gesture == nil && v.in.Down[input.Left]:
		s.Entered = false
		return nil
	case s.gesture == nil:
		return v.clickHandle(s.item, v.extending())
	case !s.gesture.Open(): // cancelled from outside, as by undo
		v.drag = nil
		return nil
	}
	if !held {
		v.drag = nil
		defer s.gesture.End()
	}
	if typed {
		s.Set(amount)
	} else {
		s.Update(v.in.Mouse, v.steps())
	}
	if s.Offset == s.applied {
		return nil
	}
	s.applied = s.Offset
	err := s.gesture.Update(s.op())
	if s.refused { // once is enough to say so
		return nil
	}
	s.refused = err != nil
	return err
}

func (s *handleDrag) isAmong(selected edit.Selection) bool {
	return selected.Component == s.item.Component && slices.Contains(selected.Handles, s.item.Object)
}

func (s *handleDrag) op() edit.Op {
	move := edit.Motion{Kind: scene.Move, Offset: s.Offset}.Op()
	return edit.Op{Label: "Resize", Run: func(e *edit.Edit) error {
		if !s.isAmong(e.Selection) {
			defer func(selected edit.Selection) { e.Selection = selected }(e.Selection)
			e.Selection.Component, e.Selection.Handles = s.item.Component, []int{s.item.Object}
		}
		return move.Run(e)
	}}
}
