package viewport

import (
	"testing"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/project/edit"
)

func TestAMoveSnapsToTheWorldsGridAndCtrlInvertsThat(t *testing.T) {
	for _, c := range []struct {
		snap bool
		mods input.Mods
		x    float64
	}{{false, 0, 1.7}, {true, 0, 2}, {false, input.Ctrl, 2}, {true, input.Ctrl, 1.7}} {
		s := newStage(t)
		cube := s.add("cube", "A", 0.3, 0.2, 0)
		s.Settings.Editing.Snap, s.hand.Mods = c.snap, c.mods
		s.drag(input.Left, s.pixel(1.3, 0.2, 0), s.pixel(2.7, 1, 0))
		if got := s.transform(cube).Position; got.Sub(geom.Vec3{c.x, 0.2}).Len() > 0.02 || c.x == 2 && got[0] != 2 {
			t.Errorf("%+v: it stands at %v", c, got)
		}
		s.check(s.doc.Undo())
		s.wantNear("undone once", s.transform(cube).Position, geom.Vec3{0.3, 0.2})
	}
}

func TestLocalAxesFollowTheEntity(t *testing.T) {
	for local, want := range map[bool]geom.Vec3{false: {}, true: {-2}} {
		s := newStage(t)
		cube := s.add("cube", "A", 0, 0, 0)
		s.set("Transform.rotation", "0 0 90") // its Y points left
		s.Settings.Editing.Local = local
		s.drag(input.Left, s.pixel(-1, 0, 0), s.pixel(-3, 0, 0))
		s.wantNear("position", s.transform(cube).Position, want)
	}
}

func TestSeveralTurnAboutTheirOwnPivotsOrTheirCentre(t *testing.T) {
	for center, want := range map[bool]geom.Vec3{false: {-2}, true: {-1, -1}} {
		s := newStage(t)
		a, b := s.add("cube", "A", -2, 0, 0), s.add("cube", "B", 0, 0, 0)
		s.doc.Select(a, b)
		ui, at := &s.Settings.Editing, middle
		ui.Tool, ui.Center, ui.Snap = RotateTool, center, true
		if center {
			at = s.pixel(-1, 0, 0)
		}
		s.drag(input.Left, at.Add(geom.Vec2{55, -55}), at.Add(geom.Vec2{-55, -58}))
		s.wantNear("position", s.transform(a).Position, want)
		s.wantNear("rotation", s.transform(a).Rotation, geom.Vec3{0, 0, 90})
	}
}

func TestAScaleHandleScalesOneAxis(t *testing.T) {
	s := newStage(t)
	cube := s.add("cube", "A", 0, 0, 0)
	s.Settings.Editing.Tool, s.Settings.Editing.Snap = ScaleTool, true
	s.drag(input.Left, middle.Add(geom.Vec2{92}), middle.Add(geom.Vec2{184}))
	s.wantNear("scale", s.transform(cube).Scale, geom.Vec3{2, 1, 1})
}

func TestAPathsPointIsClickedAndMovedInTheEntitysSpace(t *testing.T) {
	s := newStage(t)
	path := s.add("path", "Route", -4, 0, 0)
	s.set("Transform.scale", "2 2 2") // its second point, 2 0 0, lies at the origin
	s.click(middle)
	s.drag(input.Left, s.pixel(0, 1, 0), s.pixel(0, 3, 0))
	s.wantNear("the point", scene.Get[component.Path](s.doc.Scene.At(path)).Points[1], geom.Vec3{2, 1})
	s.wantNear("the entity", s.transform(path).Position, geom.Vec3{-4})
}

func TestTheGizmoLeavesLockedEntitiesWhereTheyAre(t *testing.T) {
	s := newStage(t)
	free, locked := s.add("cube", "Free", 0, 0, 0), s.add("cube", "Locked", 0, 3, 0)
	s.check(s.doc.Do(edit.SetLocked([]scene.Slot{locked}, true)))
	s.doc.Select(free, locked)
	s.drag(input.Left, s.pixel(1, 0, 0), s.pixel(3, 0, 0))
	s.wantNear("the free one", s.transform(free).Position, geom.Vec3{2})
	s.wantNear("the locked one", s.transform(locked).Position, geom.Vec3{0, 3})
}
