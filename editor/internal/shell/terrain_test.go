package shell

import (
	"math"
	"testing"
	"time"

	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

// sculpting has flat ground in 1 m quads, and a brush that works in full up to its edge.
func sculpting(t *testing.T, lines ...string) *user {
	return editing(t, append([]string{
		"add terrain; set Terrain.size 64; set Terrain.resolution 64; set Terrain.height 0", "option sculpt radius 4; option sculpt hardness 1", "camera 0 50 10 0 0 0",
	}, lines...)...)
}

// ground returns the terrain's height, to a centimetre.
func (u *user) ground(x, z float64) float64 {
	d := u.Doc()
	hit, _ := renderable.Of(d.World).Raycast(geom.Ray{Origin: geom.Vec3{x, 99, z}, Dir: geom.Vec3{0, -1, 0}}, math.Inf(1), func(slot scene.Slot) bool { return d.Scene.At(slot).Name == "Terrain" })
	return geom.Snap(hit.Point[1], 0.01)
}

func TestAStrokeShowsAsItIsDraggedAndIsOneStep(t *testing.T) {
	u := sculpting(t, "add cube; move -15 2 0")
	before := u.steps()
	u.press("L")
	u.pull(u.seen(-15, 0, 0), u.seen(15, 0, 0))
	want(t, "raised while dragged", u.ground(0, 0) > 0.8, true)
	u.up(input.Left)
	want(t, "beside it", u.ground(0, 7), 0)
	want(t, "steps", u.steps(), before+1)
	want(t, "selected", u.selected(), "Terrain")
	u.press("Ctrl+Z")
	want(t, "undone", u.ground(0, 0), 0)

	u.pull(u.seen(-15, 0, 0), u.seen(15, 0, 0))
	u.press("Esc")
	u.move(u.seen(0, 0, 0))
	u.up(input.Left)
	want(t, "cancelled", u.ground(0, 0), 0)
	want(t, "steps", u.steps(), before)
}

func TestKeysTurnTheBrushRoundAndSizeIt(t *testing.T) {
	u := sculpting(t, "tool sculpt")
	u.press("]", "]")
	u.holding(input.Shift, func() { u.clickAt(u.seen(0, 0, 0), input.Left) })
	want(t, "within 4 × 1.25 × 1.25 m", u.ground(6, 0), -1)
	want(t, "beyond that", u.ground(7, 0), 0)
	u.holding(input.Ctrl, func() { u.clickAt(u.seen(7, 0, 0), input.Left) })
	want(t, "the mean of three deep and six level", u.ground(7, 0), -0.33)
}

func TestFlattenTakesTheHeightWhereItBeginsAndLevelTheOneThatIsTyped(t *testing.T) {
	u := sculpting(t, "set Terrain.layers []; sculpt raise -10 0 0 --amount 3")
	u.click("Inspector/components/Terrain/tool sculpt flatten")
	u.drag(u.seen(-10, 3, 0), u.seen(10, 0, 0))
	want(t, "flattened", u.ground(5, 0), 3)
	u.run("option sculpt mode level")
	u.enter("Options/height", "-2")
	u.clickAt(u.seen(0, 0, 15), input.Left)
	want(t, "levelled", u.ground(0, 15), -2)
	u.click("Inspector/components/Terrain/unsculpt")
	want(t, "cleared", u.ground(5, 0), 0)
}

func TestTheBrushLeavesALockedTerrainAndSaysWhenItIsTooSmall(t *testing.T) {
	u := sculpting(t, "set locked true; tool sculpt")
	u.clickAt(u.seen(0, 0, 0), input.Left)
	want(t, "locked", u.ground(0, 0), 0)
	u.run("set locked false; set Terrain.resolution 1")
	u.clickAt(u.seen(5, 0, 5), input.Left)
	wantIn(t, u.said(), "widen the brush")
}

func TestABrushThatIsHeldStillGoesOnWorking(t *testing.T) {
	u := sculpting(t, "tool sculpt")
	u.grab(u.seen(0, 0, 0), input.Left)
	for range 20 {
		u.wait(100 * time.Millisecond)
	}
	u.up(input.Left)
	if got := u.ground(0, 0); math.Abs(got-(1+2*1.75)) > 0.5 {
		t.Errorf("a touch, and then two a second after the first quarter, have made %g m", got)
	}
}

func TestTheBrushsOptionsLieBelowThePlayingBadge(t *testing.T) {
	u := sculpting(t, "tool sculpt")
	below := func() float64 { return u.rect("Options").Y - u.rect("Viewport").Y }
	want(t, "while editing", below(), 8)
	u.run("play", "tool sculpt")
	want(t, "under a badge of 24 points", below(), 24+8)
	u.run("stop", "tool sculpt")
	want(t, "after play", below(), 8)
}
