package shell

import (
	"testing"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

// twoCubes has A selected at the origin, and B, which is 2 m a side, off the grid.
func twoCubes(t *testing.T, lines ...string) *user {
	return editing(t, append([]string{"add cube B", "scale 2 2 2", "move 4.3 0.2 0", "add cube A", "camera 2 3 9 2 0 0", "tool move", "grid 1", "snap off"}, lines...)...)
}

// alongX pulls the X arrow of a gizmo at the origin by so many metres.
func (u *user) alongX(metres float64) { u.pull(u.seen(0.8, 0, 0), u.seen(0.8+metres, 0, 0)) }

func TestADistanceIsTypedDuringADrag(t *testing.T) {
	u := twoCubes(t)
	before := u.steps()
	u.alongX(0.5)
	u.write("-2,5")
	want(t, "as it is typed", u.position("A"), geom.Vec3{-2.5, 0, 0})
	u.press("Enter")
	u.move(u.seen(3, 0, 0))
	u.up(input.Left)
	want(t, "after Enter", u.position("A"), geom.Vec3{-2.5, 0, 0})
	want(t, "steps", u.steps(), before+1)
}

func TestShiftDragsACopyAndThatRepeats(t *testing.T) {
	u := twoCubes(t, "snap on")
	before := u.steps()
	u.holding(input.Shift, func() {
		u.alongX(-2)
		u.up(input.Left)
	})
	u.press("Ctrl+Shift+D")
	want(t, "tree", u.tree(), "B A A 2 A 3")
	want(t, "bounds", renderable.Of(u.Doc().World).SubtreeBounds(u.Doc().Scene.Subtree(nil, scene.Root)[1:]), geom.Box{Min: geom.Vec3{-4.5, -0.5, -0.5}, Max: geom.Vec3{0.5, 0.5, 0.5}})
	want(t, "steps", u.steps(), before+2)
}

func TestVDragsAVertexToAVertex(t *testing.T) {
	u := twoCubes(t)
	u.move(u.seen(0.45, 0.45, 0.5))
	u.send(input.Event{Kind: input.KeyDown, Key: "V", Place: "V"})
	u.drag(u.seen(0.45, 0.45, 0.5), u.seen(3.35, 1.15, 1))
	want(t, "position", u.position("A"), geom.Vec3{2.8, 0.7, 0.5})
}

func TestABoxIsDrawnToItsNeighboursSide(t *testing.T) {
	u := twoCubes(t, "snapto boxes")
	u.alongX(2.72)
	u.up(input.Left)
	want(t, "position", u.position("A"), geom.Vec3{2.8, 0, 0})
}

func TestAMoveLandsOnASurfaceAndCanStandAlongItsNormal(t *testing.T) {
	u := twoCubes(t, "snapto surfaces")
	u.drag(u.seen(0, 0, 0), u.seen(4.3, 1.2, 0))
	want(t, "height", u.position("A")[1], 1.7)
	u.run("undo", "snapto normals")
	u.drag(u.seen(0, 0, 0), u.seen(4.3, 0.2, 1))
	want(t, "on the front", u.position("A")[2], 1.5)
	want(t, "rotation", u.entity("A").Transform.Rotation, geom.Vec3{90, 0, 0})
}

func TestTheArrowKeysNudgeAsTheViewHasItAndEndDrops(t *testing.T) {
	u := twoCubes(t, "camera 14 3 0 0 0 0")
	u.move(u.seen(0, 3, 3))
	u.press("Left", "Down", "Down", "Down", "Down", "Shift+Up", "Shift+Up", "Shift+Up")
	want(t, "nudged", u.position("A"), geom.Vec3{4, 3, 1})
	u.press("End")
	want(t, "dropped", u.position("A"), geom.Vec3{4, 1.7, 1})
}

func TestThePivotGoesToACornerThatIsClicked(t *testing.T) {
	u := twoCubes(t)
	u.press("P")
	u.clickAt(u.seen(0.5, -0.5, 0.5), input.Left)
	s := u.Doc().Selection()
	want(t, "pivot", u.Doc().World.Matrix(s.Active).Origin, geom.Vec3{0.5, -0.5, 0.5})
	want(t, "geometry", renderable.Of(u.Doc().World).SubtreeBounds(s.Slots).Max, geom.Vec3{0.5, 0.5, 0.5})
}
