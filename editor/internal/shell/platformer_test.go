package shell

import (
	"testing"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/scene"
	"plinth/project/edit"
)

func TestAPlatformerIsPlayedFromHereWithKeysAndAFreeMouse(t *testing.T) {
	u := editing(t, "add body2d Floor", "set Body2D.kind static", "set Body2D.size 100 1", "move 0 -0.5 0")
	want(t, "marking it 2D", u.Doc().Do(edit.Op{Run: func(e *edit.Edit) error {
		settings, flat := e.Scene.At(scene.Root).Copy(), *component.Scene2DOf(e.Scene)
		flat.Enabled = true
		settings.Set(component.Scene2DType, &flat)
		return e.Put(scene.Root, settings)
	}}), nil)
	u.run("camera 7 2 20 7 2 0")
	u.press("Shift+F5")
	u.stepLevel(60)
	want(t, "it stands under the middle of the view", u.livePosition("Player").Sub(geom.Vec3{7, 0.465, 0}).Len() < 0.01, true)
	want(t, "in the game's view", u.game.showing(), true)
	u.click("Viewport")
	want(t, "the mouse is captured", u.Captured(), false)
	u.send(input.Event{Kind: input.KeyDown, Key: "Space", Place: "Space"})
	u.stepLevel(20)
	want(t, "it has jumped", u.livePosition("Player")[1] > 2, true)
}

func TestABodyHangsFromTheGizmoDuringPlay(t *testing.T) {
	u := editing(t, "add body2d Crate", "camera 0 0 10 0 0 0")
	u.run("play", "pause")
	u.grab(u.seen(0.8, 0, 0), input.Left)
	u.move(u.seen(2.8, 0, 0))
	for range 60 {
		u.check(u.Playing().Step(nil))
	}
	want(t, "held", u.livePosition("Crate").Sub(geom.Vec3{2, 0, 0}).Len() < 0.05, true)
	u.up(input.Left)
	u.stepLevel(60)
	want(t, "it has fallen from rest", u.livePosition("Crate")[1], -4.98675)
}
