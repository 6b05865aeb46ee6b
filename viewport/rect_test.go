package viewport

import (
	"testing"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

// flatStage has a selected sprite of 4 by 2 m at the origin of a 2D scene.
func flatStage(t *testing.T) (*stage, scene.Slot) {
	s := newStage(t)
	s.aim(geom.Vec3{6, 8, 0}, geom.Vec3{})
	s.set("Scene2D.enabled", "true")
	slot := s.add("sprite", "Card", 0, 0, 0)
	s.set("Sprite.size", "4 2")
	return s, slot
}

func TestA2DSceneIsSeenFromTheFrontAndOnlyPansAndZooms(t *testing.T) {
	s, _ := flatStage(t)
	s.drag(input.Right, s.pixel(1, 1, 0), s.pixel(3, 2, 0))
	s.wantNear("the pivot after a pan", s.Camera.Pivot, geom.Vec3{-2, -1, 0})
	under := s.pixel(2, 1, 0)
	s.hand.Mouse, s.hand.Wheel = under, 3
	s.step()
	s.wantNear("the point under the wheel", s.pixel(2, 1, 0).Vec3(0), under.Vec3(0))
	s.hand.Mods = input.Alt
	s.drag(input.Left, middle, middle.Add(geom.Vec2{90, 40}))
	if view := s.View(); view.Ortho == 0 || view.Pose.Axes != geom.Identity().Axes {
		t.Errorf("the view is %+v, want a flat one along -Z", view)
	}
	s.drag(input.Right, middle, middle)
	if s.TakeMenu() == nil {
		t.Error("a right click opens no menu")
	}
	s.Magnify(2) // 64 pixels to a metre
	s.wantNear("a metre on screen", s.pixel(1, 0, 0).Sub(s.pixel(0, 0, 0)).Vec3(0), geom.Vec3{64})
	s.check(s.doc.Undo())
	s.check(s.doc.Undo())
	s.check(s.doc.Undo())
	if s.View().Ortho != 0 {
		t.Error("the scene is no longer 2D, and the view has not got its perspective back")
	}
}

func TestTheRectangleMovesResizesAndRotates(t *testing.T) {
	s, card := flatStage(t)
	s.Settings.Editing.Snap = true
	s.drag(input.Left, s.pixel(2, 1, 0), s.pixel(4.2, 1.9, 0))
	s.wantNear("the scale", s.transform(card).Scale, geom.Vec3{1.5, 1.5, 1})
	s.wantNear("the position, with the far corner in place", s.transform(card).Position, geom.Vec3{1, 0.5, 0})
	s.check(s.doc.Undo())
	s.drag(input.Left, s.pixel(-2, 0.5, 0), s.pixel(9, 3, 0))
	s.wantNear("the scale after the left side was pulled past the right", s.transform(card).Scale, geom.Vec3{0.25, 1, 1})
	s.check(s.doc.Undo())
	s.hand.Mods = input.Shift
	s.drag(input.Left, s.pixel(0.5, 1, 0), s.pixel(0.5, 3, 0))
	s.wantNear("the scale with Shift", s.transform(card).Scale, geom.Vec3{2, 2, 1})
	s.check(s.doc.Undo())
	s.hand.Mods = 0
	s.drag(input.Left, s.pixel(0, 1, 0).Sub(geom.Vec2{0, 26}), s.pixel(-3, 0.1, 0))
	s.wantNear("the rotation", s.transform(card).Rotation, geom.Vec3{0, 0, 90})
	s.drag(input.Left, s.pixel(0.3, 2, 0), s.pixel(0.3, 4, 0))
	s.wantNear("the scale of the turned card", s.transform(card).Scale, geom.Vec3{1.5, 1, 1})
	s.drag(input.Left, s.pixel(0.3, 0.3, 0), s.pixel(2.4, 1.2, 0))
	s.wantNear("the position", s.transform(card).Position, geom.Vec3{2, 2, 0})
}

func TestTheRectangleSnapsItsSidesToPixels(t *testing.T) {
	s, card := flatStage(t)
	s.set("Scene2D.pixels", "4")
	s.set("Sprite.size", "1.25 1")
	s.Settings.Editing.SnapTo = SnapToPixels
	s.drag(input.Left, s.pixel(0.1, 0.1, 0), s.pixel(1.2, 0.7, 0)) // the left side goes from -0.625 toward 0.475
	s.wantNear("the position", s.transform(card).Position, geom.Vec3{1.125, 0.5, 0})
}

func TestAClickInsideTheRectangleReachesWhatIsOnTop(t *testing.T) {
	s, card := flatStage(t)
	s.add("sprite", "Coin", 1, 0, 0)
	s.doc.Select(card)
	s.click(s.pixel(1, 0, 0))
	s.wantSelected("Coin")
	s.set("Sprite.order", "-1")
	s.doc.Select()
	s.click(s.pixel(1, 0, 0))
	s.wantSelected("Card")
}

func TestWhatIsOnTheScreenIsClickedAndDraggedThereWhateverTheCamera(t *testing.T) {
	s := newStage(t) // 600 pixels for 720 units
	s.add("cube", "Wall", 0, 0, 0)
	s.set("Transform.scale", "100 100 1")
	badge := s.add("image", "Badge", 60, -120, 0)
	s.set("Image.anchor", "top-left")
	s.set("Image.size", "120 60")
	s.click(geom.Vec2{40, 120})
	s.wantSelected("Wall")
	s.click(geom.Vec2{60, 120})
	s.wantSelected("Badge")
	s.drag(input.Left, geom.Vec2{100, 125}, geom.Vec2{150, 100})
	s.wantNear("the position", s.transform(badge).Position, geom.Vec3{120, -90, 0})
	s.drag(input.Left, geom.Vec2{200, 125}, geom.Vec2{300, 150})
	s.wantNear("the scale", s.transform(badge).Scale, geom.Vec3{2, 1.5, 1})
	if extent := renderable.Of(s.doc.World).Extent(); extent.Max[0] > 51 {
		t.Errorf("the level reaches to %v, as if the badge stood in it", extent.Max)
	}
}

func TestInA2DSceneAPointIsDraggedAsItIs(t *testing.T) {
	s, _ := flatStage(t)
	path := s.add("path", "Rail", 0, 3, 0)
	s.Settings.Editing.Snap = true
	s.drag(input.Left, s.pixel(2, 3, 0), s.pixel(4.1, 0.9, 0))
	s.wantNear("the second point", scene.Get[component.Path](s.doc.Scene.At(path)).Points[1], geom.Vec3{4, -2, 0})
	s.wantSelected("Rail")
}
