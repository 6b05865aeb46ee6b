package shell

import (
	"math"
	"testing"
	"time"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/viewport"
)

func TestAClickPicksWhatIsUnderItAtEveryDisplayScale(t *testing.T) {
	u := threeCubes(t)
	for _, scale := range []float64{1, 2, 1.25} {
		u.run("select")
		u.resize(1280*scale, 720*scale, scale)
		metre := u.rect("Viewport/picture").H / (2 * 11.5 * math.Tan(math.Pi/6))
		u.atOnce(func() { u.clickAt(u.at("Viewport/picture").Add(geom.Vec2{3 * metre}), input.Left) })
		want(t, "selected", u.selected(), "B")
	}
}

func TestUndoOrEscInAGizmoDragCancelsItAndTheStepBeforeStands(t *testing.T) {
	u := editing(t, "add cube A", "camera 0 0 10 0 0 0", "tool move", "snap on", "grid 1")
	u.drag(u.seen(1, 0, 0), u.seen(3, 0, 0))
	want(t, "dragged", u.position("A"), geom.Vec3{2})
	for _, key := range []string{"Esc", "Shift+Esc", "Ctrl+Z"} {
		u.pull(u.seen(3, 0, 0), u.seen(5, 0, 0))
		want(t, "live", u.position("A"), geom.Vec3{4})
		u.press(key, key)
		u.move(u.seen(6, 0, 0))
		u.up(input.Left)
		want(t, key, u.position("A"), geom.Vec3{2})
		want(t, key, u.selected(), "A")
	}
	u.press("Ctrl+Z")
	want(t, "undone", u.position("A"), geom.Vec3{})
}

func TestKeysThatFlyTypeOrBelongToAChordNeverSwitchTools(t *testing.T) {
	u := editing(t, "add cube A", "camera 0 0 10 0 0 0")
	u.press("R")
	u.grab(u.at("Viewport/picture"), input.Right)
	forward := input.Event{Kind: input.KeyDown, Key: "Z", Place: "W"} // as on a French keyboard
	u.send(forward)
	u.wait(100 * time.Millisecond)
	want(t, "flown at 6 m/s", geom.RoundVec(u.Viewport().View().Pose.Origin), geom.Vec3{0, 0, 9.4})
	u.press("Q", "E", "W")
	u.up(input.Right)
	u.send(input.Event{Kind: input.KeyDown, Key: "W", Place: "W", Repeat: true}, input.Event{Kind: input.KeyUp, Key: "W", Place: "W"})
	u.press("Ctrl+W", "Ctrl+E")
	for _, open := range []string{"F2", "Ctrl+F", "Ctrl+P", "`"} {
		u.atOnce(func() { u.press(open, "W", "E", "Q", "Esc") })
	}
	want(t, "tool", u.Session.Settings.Editing.Tool, viewport.ScaleTool)
	u.press("E")
	want(t, "tool", u.Session.Settings.Editing.Tool, viewport.RotateTool)
}

func TestARightClickListsAllThatIsUnderTheCursor(t *testing.T) {
	u := editing(t, "add cube Front", "add cube Behind", "move 0 0 -3", "select", "camera 0 0 10 0 0 0")
	u.clickAt(u.at("Viewport/picture"), input.Right)
	want(t, "nearest first", u.rect("Viewport/menu/Front").Y < u.rect("Viewport/menu/Behind").Y, true)
	u.click("Viewport/menu/Behind")
	want(t, "selected", u.selected(), "Behind")
}

func TestADoubleClickGoesIntoAGroup(t *testing.T) {
	u := threeCubes(t)
	u.run("select A C", "group G", "select")
	u.doubleClick(u.seen(6, 0, 0.5))
	want(t, "selected", u.selected(), "G/C")
}
