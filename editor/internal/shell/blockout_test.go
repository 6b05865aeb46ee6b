package shell

import (
	"testing"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/plugins/blockout"
	"plinth/engine/scene"
)

func blocking(t *testing.T, lines ...string) *user {
	u := editing(t, append(lines, "camera 5 6 12 0 1 0")...)
	ui := &u.Session.Settings.Editing
	ui.Snap, ui.Grid = true, 0.5
	return u
}

func (u *user) shape(name string) *blockout.Shape { return scene.Get[blockout.Shape](u.entity(name)) }

func TestABoxIsDrawnByItsFootprintAndHeight(t *testing.T) {
	u := blocking(t)
	u.press("B")
	u.drag(u.seen(-1.1, 0, -2.1), u.seen(3, 0, 1))
	u.clickAt(u.seen(3, 2.5, 1), input.Left)
	want(t, "size", u.shape("Box").Size, geom.Vec3{4, 2.5, 3})
	want(t, "position", u.position("Box"), geom.Vec3{1, 0, -0.5})
	want(t, "steps", u.steps(), 1)

	u.run("option draw shape stairs")
	u.drag(u.seen(-0.5, 2.5, -1), u.seen(2.5, 2.5, 0))
	u.clickAt(u.seen(2.5, 3.5, 0), input.Left)
	want(t, "on the box", u.position("Stairs"), geom.Vec3{1, 2.5, -0.5})
	want(t, "size", u.shape("Stairs").Size, geom.Vec3{1, 1, 3})
	want(t, "rising toward +X", u.entity("Stairs").Transform.Rotation, geom.Vec3{0, -90, 0})
}

func TestAShapeGrowsOutOfAWallAndEscTakesItBack(t *testing.T) {
	u := blocking(t, "add wall", "tool draw")
	u.drag(u.seen(-1, 1, 0.125), u.seen(1, 1.5, 0.125))
	u.move(u.seen(1, 1.5, 2.125))
	want(t, "size", u.shape("Box").Size, geom.Vec3{2, 0.5, 2})
	want(t, "position", u.position("Box"), geom.Vec3{0, 1, 1.125})
	u.press("Esc")
	want(t, "entities", u.Doc().Scene.Len(), 1)
	want(t, "steps", u.steps(), 1)
}

func TestAnOpeningIsDrawnOnAWall(t *testing.T) {
	u := blocking(t, "add wall", "tool draw opening")
	u.drag(u.seen(0.5, 2, 0.125), u.seen(1.5, -1, 0.125))
	want(t, "opening", u.shape("Wall").Openings[0], blockout.Opening{Offset: 1, Width: 1, Height: 2})
	want(t, "steps", u.steps(), 2)
}

func TestAFaceIsDraggedOntoTheGridAndAllElseStays(t *testing.T) {
	u := blocking(t, "add wall", "opening window -1", "addchild empty Hook", "select Wall")
	u.drag(u.seen(2, 1.5, 0), u.seen(4.1, 1.5, 0))
	want(t, "size", u.shape("Wall").Size, geom.Vec3{6, 3, 0.25})
	want(t, "position", u.position("Wall"), geom.Vec3{1, 0, 0})
	want(t, "window", u.shape("Wall").Openings[0].Offset, -2)
	want(t, "child", u.entity("Hook").Transform.Position, geom.Vec3{-1, 0, 0})
	want(t, "handles selected", len(u.Doc().Selection().Handles), 0)
	u.press("Ctrl+Z")
	want(t, "size", u.shape("Wall").Size, geom.Vec3{4, 3, 0.25})
}

func TestTheMeasureToolSaysHowFar(t *testing.T) {
	u := blocking(t)
	u.click("Tools/measure")
	u.drag(u.seen(-1, 0, -2), u.seen(2.1, 0, 2))
	u.move(u.seen(0, 0, 0))
	wantIn(t, u.Shell.Viewport().Hint(), "5 m   ·   X 3 m, Y 0 m, Z 4 m")
	want(t, "steps", u.steps(), 0)
}
