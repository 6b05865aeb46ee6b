package shell

import (
	"testing"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/renderable"
)

func TestTheArrangeDialogPreviewsAndIsOneStepOrNone(t *testing.T) {
	u := editing(t, "add cube A")
	for _, end := range []struct {
		button, tree string
		steps        int
	}{{"Cancel", "A", 1}, {"OK", "A A A", 2}} {
		u.press("Shift+A")
		u.enter("Arrange/fields/copies", "2")
		u.enter("Arrange/fields/step.x", "5")
		want(t, "the preview's end", renderable.Of(u.Doc().World).SubtreeBounds(u.named("A")).Max[0], 10.5)
		u.click("Arrange/" + end.button)
		want(t, end.button, u.tree(), end.tree)
		want(t, "steps", u.steps(), end.steps)
	}
}

func TestClicksPassALayerThatIsLockedOrHidden(t *testing.T) {
	for _, button := range []string{"lock", "eye"} {
		u := editing(t, "add cube Back", "add cube Front", "move 0 0 2", "layer Props", "select", "save", "panel layers on", "camera 0 0 9 0 0 0")
		for _, picked := range []string{"Back", "Front"} {
			u.click("Layers/Layers/list/Props/" + button)
			u.clickAt(u.seen(0.3, -0.3, 0), input.Left)
			want(t, button, u.selected(), picked)
			u.press("Esc")
		}
		want(t, "unsaved", u.Doc().Unsaved(), false)
	}
}

func TestABookmarkBringsTheCameraBack(t *testing.T) {
	u := editing(t, "camera 3 4 5 0 1 0")
	before := u.seen(1, 0, 0)
	u.move(before)
	u.press("Ctrl+2")
	u.run("camera 0 9 -9 0 0 0")
	u.press("2")
	want(t, "the same view", u.seen(1, 0, 0).Sub(before).Len() < 0.01, true)
}

func TestAMaterialIsDroppedOnAShapeOrWithShiftOnOneFace(t *testing.T) {
	u := blocking(t, "shape box -1 0 -1 1 2 1", "select", "newmaterial wood", "panel assets on")
	u.holding(input.Shift, func() { u.drag(u.at("Assets/list/wood.material"), u.seen(0, 2, 0)) })
	u.run("select Box", "get Shape.faces")
	want(t, "faces", u.said(), `{"top":"assets/wood.material"}`)
	u.run("undo", "select")
	u.pull(u.at("Assets/list/wood.material"), u.seen(0, 1, 1))
	want(t, "the viewport gives the hint", u.Panes.withMouse().Placing(u.Host), true)
	u.up(input.Left)
	u.run("select Box", "get Material.shared")
	want(t, "whole", u.said(), `"assets/wood.material"`)
}

func TestDraggingASharedMaterialsNumberIsOneStep(t *testing.T) {
	u := editing(t, "newmaterial wood", "panel assets on")
	u.doubleClick(u.at("Assets/list/wood.material"))
	field := u.at("Inspector/components/SharedMaterial/metallic")
	u.drag(field, field.Add(geom.Vec2{1500, 0}))
	u.run("material wood metallic")
	want(t, "metallic", u.said(), "1")
	want(t, "steps, with the making", u.steps(), 2)
	u.press("Ctrl+Z")
	u.run("material wood metallic")
	want(t, "after undo", u.said(), "0")
}
