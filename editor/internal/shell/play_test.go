package shell

import (
	"testing"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
)

func (u *user) stepLevel(n int) {
	u.t.Helper()
	for range n {
		u.check(u.Playing().Step(nil))
	}
	u.RunFrames()
}

func (u *user) livePosition(name string) geom.Vec3 {
	return u.Doc().World.Matrix(u.Doc().Scene.Slot(u.entity(name).ID)).Origin
}

func walkable(t *testing.T) *user {
	return editing(t, "add plane Floor", "scale 100 1 100", "add pointlight Lamp", "move 0 3 -5", "add empty Player", "attach Walker", "save")
}

func TestTheToolbarPlaysPausesStepsAndStops(t *testing.T) {
	u := editing(t, "add cube", "attach Spin", "set Spin.speed 60")
	u.resize(1280, 720, 1)
	u.click("Toolbar/play", "Toolbar/togglepause", "Toolbar/step", "Toolbar/step")
	wantIn(t, u.Title(), "(playing)")
	want(t, "paused", u.Playing().Paused(), true)
	want(t, "turned", u.Doc().World.Entity(u.Doc().Selection().Active).Transform.Rotation, geom.Vec3{0, 2, 0})
	u.enter("Toolbar/timescale", "0,5")
	want(t, "time scale", u.Session.Workspace.TimeScale(), 0.5)
	u.click("Toolbar/review")
	want(t, "stopped without a question", u.Playing() == nil && u.dialog == nil, true)
	want(t, "selected", u.selected(), "Cube")
}

func TestStopListsTheTweaksToKeepOneByOne(t *testing.T) {
	u := editing(t, "add pointlight Lamp", "save")
	steps := u.steps()
	u.press("F5")
	u.enter(components+"Light/range", "4")
	u.enter(components+"Light/intensity", "7")
	u.enter(components+"Transform/position.x", "2")
	u.press("F5", "Esc")
	want(t, "the scene under the question", u.position("Lamp"), geom.Vec3{})
	u.click("Tweaks/list/3", "Tweaks/Keep")
	light := scene.Get[component.Light](u.entity("Lamp"))
	want(t, "kept", [3]float64{light.Range, light.Intensity, u.position("Lamp")[0]}, [3]float64{10, 7, 2})
	want(t, "steps", u.steps(), steps+1)
	u.press("F5", "Delete", "F5")
	u.click("Tweaks/Drop all")
	want(t, "the tree", u.tree(), "Lamp")
}

func TestClosingDuringPlayAsksAboutTweaksAndThenAboutSaving(t *testing.T) {
	u := editing(t, "add cube", "save", "play", "move 1 0 0", "exit")
	u.click("Tweaks/Keep", "Unsaved/Save")
	want(t, "quitting", u.Session.Quitting, true)
	want(t, "position", u.died().position("Cube"), geom.Vec3{1, 0, 0})
}

func TestTheGamesKeysWalkAndSwitchNoTool(t *testing.T) {
	u := walkable(t)
	u.press("E", "F5")
	u.send(input.Event{Kind: input.KeyDown, Key: "W", Place: "W"})
	u.stepLevel(60)
	u.send(input.Event{Kind: input.KeyUp, Key: "W", Place: "W"})
	u.stepLevel(30)
	at := u.livePosition("Player")
	want(t, "about 4 m forward", at[2] < -3.5 && at[2] > -4.5 && at[0] == 0, true)
	want(t, "tool", u.Session.Settings.Editing.Tool, "rotate")
	u.click("Tree/search")
	u.send(input.Event{Kind: input.KeyDown, Key: "W", Place: "W"}, input.Event{Kind: input.Text, Rune: 'w'})
	u.stepLevel(30)
	want(t, "where it is after typing", u.livePosition("Player"), at)
}

func TestAClickGivesTheGameTheMouseUntilEsc(t *testing.T) {
	u := walkable(t)
	u.press("F5")
	u.click("Viewport/picture")
	want(t, "captured", u.Captured(), true)
	u.move(geom.Vec2{500, 300})
	u.move(geom.Vec2{600, 300})
	u.stepLevel(1)
	view := u.Viewport().View()
	want(t, "it has turned right", view.Forward()[0] > 0.1, true)
	u.click("Toolbar/review")
	want(t, "a captured click reaches no button", u.Playing() != nil, true)
	u.press("Esc")
	want(t, "captured after Esc", u.Captured(), false)
	want(t, "selected", u.selected(), "Player")
}

func TestWhatFollowsEscInTheSameFrameIsTheEditors(t *testing.T) {
	u := walkable(t)
	u.press("F5")
	u.click("Viewport/picture")
	u.atOnce(func() { u.press("Esc"); u.click(row + "Lamp") })
	want(t, "selected", u.selected(), "Lamp")
}

func TestKeysDoNotEditWhileTheGameHasTheMouse(t *testing.T) {
	u := walkable(t)
	u.press("F5")
	u.click("Viewport/picture")
	before := u.tree()
	u.press("Delete")
	want(t, "the level", u.tree(), before)
	u.press("F5")
	want(t, "stopped", u.Playing() == nil, true)
	u.press("Delete")
	want(t, "Delete works again", u.tree() != before, true)
}

func TestTheEditorsCameraGivesGizmosInARunningLevel(t *testing.T) {
	u := walkable(t)
	u.press("F5", "F8")
	u.run("camera 0 3 5 0 3 -5")
	u.clickAt(u.seen(0, 3, -5), input.Left)
	want(t, "selected", u.selected(), "Lamp")
	u.drag(u.seen(1, 3, -5), u.seen(3, 3, -5))
	want(t, "tweaks", len(u.Playing().Tweaks()), 1)
	u.press("K")
	u.run("stop")
	want(t, "kept", u.position("Lamp")[0] > 1.9, true)
	want(t, "the camera stays", u.Viewport().Camera.Pivot, geom.Vec3{0, 3, -5})
}

func TestPlayFromHerePutsAWalkerThereAndLeavesNothingBehind(t *testing.T) {
	for _, hasOne := range []bool{true, false} {
		u, name := walkable(t), "Player"
		if !hasOne {
			u.run("delete")
			name = "Walker"
		}
		before := string(u.Doc().Encode())
		u.run("camera 20 20 7 5 0 7")
		u.press("Shift+F5")
		u.stepLevel(5)
		view := u.Viewport().View()
		want(t, "its place", u.livePosition(name).Sub(geom.Vec3{5, 0, 7}).Len() < 0.01, true)
		want(t, "it faces as the camera did", view.Forward()[0] < -0.99, true)
		u.press("F5")
		want(t, "the scene", string(u.Doc().Encode()), before)
		want(t, "a question", u.dialog, nil)
	}
}

func TestGameControlsAreBoundInADialog(t *testing.T) {
	u := editing(t)
	u.click("Menu/Play", "Menu/Play/Game controls…", "Controls/list/jump/Space", "Controls/list/jump/add")
	u.write("j")
	u.press("Enter")
	u.enter("Controls/new", "crouch")
	u.click("Controls/Close")
	all := u.Session.Workspace.Bindings()
	want(t, "jump", [2]input.Control(all["jump"]), [2]input.Control{"PadA", "J"})
	want(t, "actions", len(all), 2)
	u.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
	want(t, "unsaved", len(u.Session.Workspace.Unsaved()), 0)
}
