package shell

import (
	"slices"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project"
)

// withKit starts on an empty scene of the sample, whose pieces are 2 m long and whose floors are 0.5 m thick.
func withKit(t *testing.T, lines ...string) *user {
	u := atStartPage(t, t.TempDir())
	u.check(project.CreateSample(u.dir()))
	u.check(u.OpenProject(u.dir(), "", false))
	u.run("newscene crypt", "save", "closescene", "setscene crypt", "camera 10 26 30 10 0 10")
	u.run(lines...)
	return u
}

// piece finds one in the Assets panel and clicks it.
func (u *user) piece(name string) {
	u.t.Helper()
	u.enter("Assets/search", name+".glb")
	u.click(tiles + "kit/" + name + ".glb")
}

func (u *user) named(name string) (slots []scene.Slot) {
	for slot, e := range u.Doc().Scene.All() {
		if e.Name == name {
			slots = append(slots, slot)
		}
	}
	return slots
}

// hit returns the name of what a ray meets, or "".
func (u *user) hit(from, dir geom.Vec3) string {
	if hit, ok := renderable.Of(u.Doc().World).Raycast(geom.Ray{Origin: from, Dir: dir}, 100, func(scene.Slot) bool { return true }); ok {
		return u.Doc().Scene.At(hit.Slot).Name
	}
	return ""
}

// This is the tutorial of docs/placing.md.
func TestAFloorTakesThreeActionsAndARoomWithADoorwayFourMore(t *testing.T) {
	u := withKit(t)
	u.piece("floor_flagstones")
	u.press("S")
	u.drag(u.seen(1, 0, 1), u.seen(19, 0, 19))
	floor := u.named("floor_flagstones")
	want(t, "tiles", len(floor), 100)
	want(t, "floor", renderable.Of(u.Doc().World).SubtreeBounds(floor), geom.Box{Max: geom.Vec3{20, 0.5, 20}})
	want(t, "steps", u.steps(), 1)

	u.piece("wall")
	u.drag(u.seen(4.2, 0.5, 4.2), u.seen(11.8, 0.5, 9.8))
	want(t, "walls", len(u.named("wall")), 2*(4+3))
	u.piece("wall_doorway")
	u.clickAt(u.seen(7, 2, 10.26), input.Left)
	want(t, "walls that are left", len(u.named("wall")), 13)
	want(t, "doorway", u.position("wall_doorway"), geom.Vec3{7, 0.5, 10})
	want(t, "steps", u.steps(), 3)

	var open []geom.Vec3
	for x := 5.0; x < 12; x += 2 {
		for z := 5.0; z < 10; z += 2 {
			for _, dir := range []geom.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}} {
				if way := (geom.Vec3{x, 0, dir[2]}); u.hit(geom.Vec3{x, 1.5, z}, dir) == "" && !slices.Contains(open, way) {
					open = append(open, way)
				}
			}
		}
	}
	if !slices.Equal(open, []geom.Vec3{{7, 0, 1}}) {
		t.Errorf("the ways out, as x and direction, are %v", open)
	}
}

func TestEscTakesBackAStrokeAndThenPutsTheStampDown(t *testing.T) {
	u := withKit(t, "tool stamp floor_planks")
	u.pull(u.seen(1, 0, 1), u.seen(5, 0, 3))
	want(t, "during the drag", u.Doc().Scene.Len(), 6)
	u.press("Esc")
	u.up(input.Left)
	want(t, "after Esc", u.Doc().Scene.Len(), 0)
	u.press("Esc")
	u.clickAt(u.seen(1, 0, 1), input.Left)
	want(t, "steps", u.steps(), 0)
}

func TestTheStampTurnsAndFollowsTheWorkingPlane(t *testing.T) {
	u := withKit(t, "grid 1", "tool stamp wall")
	u.move(u.seen(8, 0, 9))
	u.press("T", "PageUp", "PageUp", "PageUp", "PageDown")
	u.clickAt(u.seen(8, 2, 9), input.Left)
	want(t, "position", u.position("wall"), geom.Vec3{8, 2, 9})
	want(t, "rotation", u.entity("wall").Transform.Rotation, geom.Vec3{0, 90, 0})
}

func TestAWallGoesOnTopOfAnotherKindOnceThePlaneIsRaisedToIt(t *testing.T) {
	u := withKit(t, "stamp wall 9 0 10", "plane 3", "tool stamp wall_window", "camera 9 9 13 9 3 10")
	u.clickAt(u.seen(9, 3, 10), input.Left)
	want(t, "tree", u.tree(), "wall wall_window")
	want(t, "position", u.position("wall_window"), geom.Vec3{9, 3, 10})
}

func TestTheBrushStrewsInOneStepAndShiftErases(t *testing.T) {
	u := withKit(t, "shape box 0 -1 0 20 0 20", "select")
	u.piece("rock")
	u.press("G")
	u.drag(u.seen(4, 0, 10), u.seen(16, 0, 10))
	rocks := u.named("rock")
	want(t, "some", len(rocks) > 10, true)
	for _, slot := range rocks {
		p := u.Doc().World.Matrix(slot).Origin
		want(t, "within the radius of the stroke", geom.Vec2{p[0] - min(max(p[0], 4), 16), p[2] - 10}.Len() < 2.01, true)
	}
	want(t, "steps", u.steps(), 2)
	u.run("option scatter radius 2.1")
	u.holding(input.Shift, func() { u.drag(u.seen(3, 0, 10), u.seen(17, 0, 10)) })
	want(t, "after erasing", u.tree(), "Box")
}
