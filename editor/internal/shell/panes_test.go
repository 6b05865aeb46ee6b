package shell

import (
	"testing"

	"plinth/engine/renderable"
)

func TestCommandsActOnTheViewThatWasClickedLast(t *testing.T) {
	u := editing(t)
	u.run("add cube Crate; select; views 4")
	if first, last := u.rect("Viewport/picture"), u.rect("Viewport/4/picture"); last.X < first.X+first.W || last.Y < first.Y+first.H {
		t.Errorf("the first view is at %v and the last at %v", first, last)
	}
	u.click("Viewport/2/picture")
	want(t, "selected from the top", len(u.Doc().Selection().Slots), 1)
	u.run("shading wireframe")
	for i, shading := range []renderable.Shading{renderable.SolidShading, renderable.WireShading, renderable.SolidShading, renderable.SolidShading} {
		want(t, "shading", *u.Viewports()[i].Shading(), shading)
	}
	u.run("play; stop; newscene other")
	want(t, "shading in another scene", *u.Viewport().Shading(), renderable.WireShading)
	u.run("views 1")
	want(t, "the view that is left", u.Viewport().ID(), 1)
}
