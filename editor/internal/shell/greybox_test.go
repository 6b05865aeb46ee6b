package shell

import (
	"fmt"
	"strings"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/plugins/blockout"
	"plinth/engine/scene"
)

func (u *user) clickPoints(points ...geom.Vec3) {
	for _, p := range points {
		u.clickAt(u.seen(p[0], p[1], p[2]), input.Left)
	}
}

func (u *user) volume(name string) float64 {
	b, _ := blockout.Carved(u.Doc().World, u.Doc().Scene.Slot(u.entity(name).ID))
	return geom.Round(geom.Snap(b.Volume(), 1e-6))
}

func (u *user) keys(text string) { u.press(strings.Fields(text)...) }

func TestAnLShapedRoomWithADoorTakesTenActionsAndMovingAWallOne(t *testing.T) {
	for _, view := range []string{"plan off", "plan on"} {
		u := editing(t, "camera 8 16 20 2 0 2", view)
		u.press("O")
		u.clickPoints(geom.Vec3{-4.2, 0, -4}, geom.Vec3{8, 0, -3.8}, geom.Vec3{8, 0, 2}, geom.Vec3{2, 0, 2}, geom.Vec3{2, 0, 8}, geom.Vec3{-4, 0, 8})
		u.press("Enter", "D")
		u.clickPoints(geom.Vec3{5, 1, 2.25})
		const door = 2.25 * 0.25
		want(t, view, u.volume("Room"), (12.5*12.5-36)*3.5-108*3-door)
		u.drag(u.seen(8, 0, -1), u.seen(10.2, 0, -1))
		want(t, "after one drag", u.volume("Room"), (12.5*12.5-36+13)*3.5-120*3-door)
		want(t, "steps", u.steps(), 3)
	}
}

func TestLengthsAndAnglesAreTyped(t *testing.T) {
	u := editing(t, "camera 0 16 8 0 0 0", "tool outline solid")
	u.clickPoints(geom.Vec3{})
	u.move(u.seen(2, 0, 0.1))
	u.keys("2 . 5 Enter")
	u.move(u.seen(3, 0, -3))
	u.keys("9 9 Enter Backspace 4 Tab 3 0 Enter Enter 0 . 1 Enter")
	want(t, "half of 2.5 by 4 by the sine of 30, by 0.1", u.volume("Solid"), 0.25)
}

func TestADragDrawsAFigureAndAHoleGoesThroughTheFloorButNotTheStairs(t *testing.T) {
	u := editing(t, "room -4 -4 4 -4 4 4 -4 4", "shape stairs -1 0 3 1 3.25 -1", "camera 0 16 8 0 0 0", "select", "plan", "tool outline")
	stairs := u.volume("Stairs")
	u.press("Shift+PageUp")
	u.drag(u.seen(-4, 0, -4), u.seen(4, 0, 4))
	want(t, "the upper storey", u.position("Room 2"), geom.Vec3{0, 3.25, 0})
	before := u.volume("Room") + u.volume("Room 2")
	u.run("option outline make hole")
	u.drag(u.seen(-1, 0, -1), u.seen(1, 0, 2))
	want(t, "what has gone", before-u.volume("Room")-u.volume("Room 2"), 6*0.25)
	want(t, "the stairs", u.volume("Stairs"), stairs)
	u.run("cutaway down", "option outline make walls", "option outline sides 8")
	u.drag(u.seen(8, 0, 0), u.seen(10, 0, 0))
	want(t, "an octagon of walls", u.volume("Walls"), geom.Snap(32*0.41421356237*0.25*3, 1e-6))
}

func TestAWallThatBeginsAtAnotherStandsOnTheFloor(t *testing.T) {
	for _, view := range []string{"camera 8 6 9 0 0 0", "camera 0 12 1 0 0 0; look top; ortho on"} {
		u := editing(t, "shape wall -4 0 0 0 3 0", view, "tool draw wall")
		u.drag(u.seen(-0.05, 1, 0.1), u.seen(0, 0, 4))
		u.keys("3 Enter")
		want(t, view, u.position("Wall 2"), geom.Vec3{0, 0, 2})
		want(t, view, u.shape("Wall 2").Size, geom.Vec3{4, 3, 0.25})
	}
}

func TestAFloorIsThinnerThanTheGridThatItSnapsTo(t *testing.T) {
	u := editing(t, "camera 5 6 12 0 1 0", "tool draw")
	u.drag(u.seen(-1.1, 0, -2.1), u.seen(3, 0, 1))
	u.clickAt(u.seen(3, 0.27, 1), input.Left)
	want(t, "size", u.shape("Box").Size, geom.Vec3{4, 0.25, 3})
}

func TestFacesEdgesAndVerticesAreClickedBoxedAndDragged(t *testing.T) {
	u := editing(t, "shape box -2 0 -2 2 2 2", "select", "camera 6 7 9 0 1 0")
	u.doubleClick(u.seen(-1, 1, 2))
	want(t, "face", fmt.Sprint(u.Doc().SelectedFaces()), "[front]")
	want(t, "still a shape", u.shape("Box") != nil, true)
	u.drag(u.seen(2, 0.5, -1), u.seen(3.1, 0.5, -1))
	want(t, "a face pulled", u.volume("Box"), 40)
	u.clickPoints(geom.Vec3{-2, 2, 2})
	u.run("look front", "ortho on")
	u.drag(u.seen(-4, 3, 0), u.seen(0, 1.5, 0))
	want(t, "vertices, the covered one too", len(u.Doc().Selection().Handles), 2)
	u.press("Shift+Up")
	want(t, "nudged", u.volume("Box"), 50)
	u.run("tool select")
	u.pull(u.seen(-2, 3, 2), u.seen(0, -4, 2))
	wantIn(t, u.said(), "would break Box")
	want(t, "marked", u.Doc().Refusal() != nil, true)
	u.press("Esc")
	want(t, "as it was", u.volume("Box"), 50)
}

func TestTheReshapeClipAndSurfaceToolsWorkInAnyOfFourViews(t *testing.T) {
	u := editing(t, "shape box -2 0 -2 2 2 2", "camera 6 7 9 0 1 0", "views 4", "tool reshape inset")
	u.pull(u.seen(0, 2, 0), u.seen(1, 2, 0))
	u.keys("1 Enter")
	u.up(input.Left)
	u.run("option reshape mode extrude")
	u.drag(u.seen(0, 2, 0), u.seen(0, 4, 0))
	want(t, "inset and extruded", u.volume("Box"), 40)
	u.press("C")
	u.move(u.at("Viewport/3/picture"))
	u.wheel(1)
	u.drag(u.seen(-3, 1, 0), u.seen(3, 1, 0))
	u.clickPoints(geom.Vec3{0, 3, 0})
	want(t, "clipped from the front", u.volume("Box"), 16)
	u.press("U")
	u.drag(u.seen(0, 0.5, 2), u.seen(1.25, 0.5, 2))
	want(t, "shifted", scene.Get[blockout.Solid](u.entity("Box")).Surfaces["front"].Offset, geom.Vec2{-1.25, 0})
	want(t, "steps", u.steps(), 5)
}

func TestWhatIsCutAwayTakesNoClickAndACutWallDoes(t *testing.T) {
	u := editing(t, "room -4 -4 4 -4 4 4 -4 4", "add cube Crate", "add pointlight Lamp", "move 0 2.5 0", "shape wall -3 0 2 3 3 3", "select", "camera 0 12 1 0 0 0")
	u.press("J")
	for name, z := range map[string]float64{"Crate": 0, "Wall": 2.5, "Room": -4.1} {
		u.run("select")
		u.clickPoints(geom.Vec3{0, 0, z})
		want(t, "selected", u.selected(), name)
	}
	u.press("J")
	want(t, "cut away after the plan", u.Shell.Viewport().Cut().On, false)
}

func TestWhatIsMadeByMouseOrKeyGetsANumber(t *testing.T) {
	u := editing(t, "add cube", "add cube")
	u.press("Ctrl+D", "Ctrl+D")
	want(t, "names", u.tree(), "Cube Cube Cube 2 Cube 3")
}
