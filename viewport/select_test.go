package viewport

import (
	"testing"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/project/edit"
)

func selecting(t *testing.T) *stage {
	s := newStage(t)
	s.Settings.Editing.Tool = SelectTool
	return s
}

func TestAClickSelectsTogglesOrClears(t *testing.T) {
	s := selecting(t)
	s.add("cube", "A", 0, 0, 0)
	s.add("cube", "B", 3, 0, 0)
	s.click(middle)
	s.wantSelected("A")
	s.hand.Mods = input.Shift
	s.click(s.pixel(3, 0, 0))
	s.click(s.pixel(-3, 0, 0))
	s.wantSelected("A B")
	s.hand.Mods = input.Ctrl
	s.click(middle)
	s.wantSelected("B")
	s.hand.Mods = 0
	s.click(s.pixel(-3, 0, 0))
	s.wantSelected("")
}

func TestAClickGoesThroughTheBackOfAOneSidedCeiling(t *testing.T) {
	s := selecting(t)
	s.add("plane", "Floor", 0, 0, 0)
	s.add("plane", "Ceiling", 0, 3, 0)
	s.set("Transform.rotation", "180 0 0")
	s.aim(geom.Vec3{0.1, 10, 0.2}, geom.Vec3{0.1, 0, 0.2})
	s.click(middle)
	s.wantSelected("Floor")
}

func TestAClickGoesThroughADoorway(t *testing.T) {
	s := selecting(t)
	s.add("cube", "Behind", 0, 0, -5)
	wall, err := edit.NewModel(s.doc.World.Assets, doorway, "Wall")
	s.check(err)
	s.check(s.doc.Do(edit.Add(wall, geom.Vec3{})))
	s.click(middle)
	s.wantSelected("Behind")
	s.click(s.pixel(1, 0, 0.5))
	s.wantSelected("Wall")
}

func TestABoxTakesWhatItTouchesButNothingBehindTheCamera(t *testing.T) {
	s := selecting(t)
	s.add("cube", "In", 0, 0, 0)
	s.add("pointlight", "Lamp", 1, 1, 0)
	s.add("cube", "Behind", 0, 0, 20)
	s.add("pointlight", "LampBehind", 0, 0, 20)
	s.add("cube", "Out", 5, 0, 0)
	s.drag(input.Left, s.pixel(2, 2, 0), s.pixel(-2, -2, 0))
	s.wantSelected("In Lamp")
	s.hand.Mods = input.Shift
	s.drag(input.Left, s.pixel(4, 2, 0), s.pixel(5, 0, 0))
	s.wantSelected("In Lamp Out")
}

func TestAClickTakesTheOutermostGroupAndEachDoubleClickGoesOneIn(t *testing.T) {
	for _, tool := range []Gizmo{SelectTool, MoveTool} {
		s := newStage(t)
		s.Settings.Editing.Tool = tool
		s.add("cube", "Leaf", 0, 0, 0)
		s.check(s.doc.Do(edit.Group("Inner")))
		s.check(s.doc.Do(edit.Group("Outer")))
		s.doc.Select()
		s.click(middle)
		s.wantSelected("Outer")
		for _, name := range []string{"Inner", "Leaf", "Leaf"} {
			s.doubleClick(middle)
			s.wantSelected(name)
		}
	}
}

func TestClicksAndBoxesPassLockedAndHiddenThings(t *testing.T) {
	s := selecting(t)
	s.add("cube", "Free", 0, 0, 0)
	for _, kind := range []string{"cube", "pointlight"} {
		s.check(s.doc.Do(edit.SetLocked([]scene.Slot{s.add(kind, "Locked", 0, 0, 2)}, true)))
		s.doc.World.Conceal([]scene.Slot{s.add(kind, "Concealed", 0, 0, 4)}, true)
		s.add(kind, "Invisible", 0, 0, 6)
		s.check(s.doc.Do(edit.SetVisible(false)))
	}
	s.click(middle)
	s.wantSelected("Free")
	s.drag(input.Left, geom.Vec2{200, 200}, geom.Vec2{600, 400})
	s.wantSelected("Free")
	s.drag(input.Right, middle, middle)
	if menu := s.TakeMenu(); menu == nil || len(menu.Under) != 3 {
		t.Errorf("a right click gives %v, want the two locked and the free", menu)
	}
}

func TestAnIconWinsOverGeometryWithinItsRadiusInPoints(t *testing.T) {
	for _, scale := range []float64{1, 2} {
		s := selecting(t)
		s.Scale = scale
		s.add("pointlight", "Lamp", 0, 0, 5)
		s.add("cube", "Wall", 0, 0, 5)
		s.click(middle.Add(geom.Vec2{12 * scale}))
		s.wantSelected("Lamp")
		s.click(middle.Add(geom.Vec2{14 * scale}))
		s.wantSelected("Wall")
	}
}

func TestAnIconBehindAWallIsLeftOutAndTakesNoClickUnlessItIsSelected(t *testing.T) {
	s := selecting(t)
	lamp := s.add("pointlight", "Lamp", 0, 0, 0)
	s.add("cube", "Wall", 0, 0, 5)
	s.click(middle)
	s.wantSelected("Wall")
	if got := s.drawn().icons; got != 0 {
		t.Errorf("%d icons show through the wall", got)
	}
	s.doc.Select(lamp)
	if got := s.drawn().icons; got != 1 {
		t.Errorf("the selected lamp has %d icons", got)
	}
}

func TestAFarIconIsADotThatTakesAClick(t *testing.T) {
	s := selecting(t)
	s.add("pointlight", "Lamp", 0, 0, -400)
	s.doc.Select()
	if got := s.drawn().icons; got != 0 {
		t.Errorf("it draws %d icons", got)
	}
	s.click(middle.Add(geom.Vec2{10}))
	s.wantSelected("")
	s.click(middle.Add(geom.Vec2{3}))
	s.wantSelected("Lamp")
}
