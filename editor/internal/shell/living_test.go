package shell

import (
	"math"
	"path/filepath"
	"testing"
	"time"

	"plinth/editor/command"
	"plinth/engine/geom"
	"plinth/engine/input"
	"plinth/engine/plugins/animation"
	"plinth/engine/plugins/particles"
	"plinth/engine/renderable"
	"plinth/engine/scene"
)

var limbFile, _ = filepath.Abs("../../../engine/plugins/animation/testdata/limb.gltf")

func animating(t *testing.T) *user {
	return editing(t, "import "+command.Quote(limbFile), "place limb", "attach Animator", "save", "camera 0 1 8 0 1 0")
}

// in returns a point of a widget, in parts of its size.
func (u *user) in(path string, x, y float64) geom.Vec2 {
	r := u.rect(components + path)
	return geom.Vec2{r.X + x*r.W, r.Y + y*r.H}
}

func (u *user) clipTime() float64 {
	time, _ := renderable.Of(u.Doc().World).Poses.Current(u.Doc().Selection().Active).Time()
	return math.Round(time*10) / 10
}

func (u *user) pass(tenths int) {
	for range tenths {
		u.wait(100 * time.Millisecond)
	}
}

func TestAClipIsChosenScrubbedAndRunWithoutPlay(t *testing.T) {
	u := animating(t)
	u.drag(u.in("Animator/scrub", 0.1, 0.5), u.in("Animator/scrub", 0.75, 0.5))
	want(t, "three quarters of 2 s", u.clipTime(), 1.5)
	u.click(components + "Animator/animate")
	before := u.clipTime()
	u.pass(3)
	want(t, "the time that it has run", math.Round(10*math.Mod(u.clipTime()-before+2, 2)), 3)
	u.click(components + "Animator/animate")
	held := u.clipTime()
	u.pass(3)
	want(t, "held", u.clipTime(), held)
	want(t, "unsaved", u.Doc().Unsaved(), false)
	u.click(components+"Animator/clip", components+"Animator/clip/list/Twist")
	want(t, "clip", scene.Get[animation.Animator](u.entity("limb")).Clip, "Twist")
	want(t, "its time", u.clipTime(), 0)
}

func TestAJointIsClickedAndTurnedWithTheGizmo(t *testing.T) {
	u := animating(t)
	u.run("tool select")
	u.clickAt(u.seen(0, 1, 0), input.Left)
	u.run("tool rotate", "rotate 0 0 30")
	want(t, "the offset", scene.Get[animation.Animator](u.entity("limb")).Joints["Lower_L"], animation.Offset{Turn: geom.Vec3{0, 0, 30}})
	u.run("tool move")
	u.drag(u.seen(0, 1, 0), u.seen(2, 1, 0))
	if got := scene.Get[animation.Animator](u.entity("limb")).Joints["Lower_L"].Move; got.Sub(geom.Vec3{2, 0, 0}).Len() > 0.05 {
		t.Errorf("dragged 2 m along X, it has moved by %v", got)
	}
	want(t, "the entity's position", u.position("limb"), geom.Vec3{})
	u.click(components + "Animator/joints.Lower_L/reset")
	want(t, "offsets after a reset", len(scene.Get[animation.Animator](u.entity("limb")).Joints), 0)
}

func TestParticlesRunWhileTheirEmitterIsSelected(t *testing.T) {
	u := editing(t, "add empty Torch", "addchild emitter", "set Emitter.rate 100", "select")
	count := renderable.ParticlesOf(u.Doc().World).Count
	u.pass(5)
	want(t, "with nothing selected", count(), 0)
	u.run("select Torch")
	u.pass(30)
	want(t, "with its parent selected", count(), 200)
	u.run("preview off")
	u.pass(1)
	want(t, "switched off", count(), 0)
	u.run("select", "preview all")
	u.pass(30)
	want(t, "with all in motion", count(), 200)
}

func TestGradientsAndCurvesAreEditedByMouse(t *testing.T) {
	u := editing(t, "add emitter")
	u.resize(1600, 1400, 1)
	emitter, before := func() *particles.Emitter { return scene.Get[particles.Emitter](u.entity("Emitter")) }, u.steps()
	u.drag(u.in("Emitter/sizes/keys", 0.3, 0.9), u.in("Emitter/sizes/keys", 0.5, 0.5))
	if p := emitter().Sizes; len(p) != 3 || math.Abs(p[1].At-0.5) > 0.011 || math.Abs(p[1].Value-0.75) > 0.03 {
		t.Errorf("the curve is %v; want a point in the middle of a box that is 1.5 high", p)
	}
	want(t, "steps", u.steps(), before+1)
	u.clickAt(u.in("Emitter/colors/keys", 0.5, 0.5), input.Left)
	want(t, "the new stop's alpha", emitter().Colors[1].Color[3], 128)
	u.enter(components+"Emitter/colors.1.color", "#ff0000")
	want(t, "its colour", emitter().Colors[1].Color, geom.RGB(0xff0000))
	u.clickAt(u.in("Emitter/colors/keys", 0.5, 0.5), input.Right)
	want(t, "stops after a right click", len(emitter().Colors), 2)
	u.click(components + "Emitter/sizes/remove")
	want(t, "points after the button", len(emitter().Sizes), 2)
}
