package viewport

import (
	"math"
	"testing"

	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/input"
)

func TestFlyingGoesBySpeedAndTimeAndLookingStaysInPlace(t *testing.T) {
	s := newStage(t)
	s.press(input.Right, middle)
	s.hand.Fly, s.hand.Seconds = geom.Vec3{0, 0, -1}, 0.1
	s.step()
	s.wantNear("after 0.1 s at 6 m/s", s.eye(), geom.Vec3{0, 0, 9.4})
	s.hand.Mods, s.hand.Wheel = input.Shift, 1
	s.step()
	s.wantNear("with Shift and a notch", s.eye(), geom.Vec3{0, 0, 9.4 - 0.6*3*1.25})
	s.hand.Fly, s.hand.Mouse = geom.Vec3{}, middle.Add(geom.Vec2{90 / lookRate})
	s.step()
	view := s.View()
	s.wantNear("forward", view.Forward(), geom.Vec3{1})
	s.wantNear("the eye", s.eye(), geom.Vec3{0, 0, 7.15})
}

func TestBothWaysOfOrbitingGoRoundThePivot(t *testing.T) {
	for button, mods := range map[input.Button]input.Mods{input.Left: input.Alt, input.Middle: input.Ctrl} {
		s := newStage(t)
		s.hand.Mods = mods
		s.drag(button, middle, middle.Add(geom.Vec2{90 / orbitRate}))
		s.wantNear("the eye", s.eye(), geom.Vec3{-10})
	}
}

func TestPanningAndZoomingKeepThePointUnderTheCursor(t *testing.T) {
	for _, ortho := range []bool{false, true} {
		s := newStage(t)
		s.add("cube", "A", 2, 1, 3)
		s.Camera.Ortho = ortho
		to := geom.Vec2{200, 450}
		s.drag(input.Middle, s.pixel(2, 1, 3.5), to)
		s.wantNear("after a pan", s.pixel(2, 1, 3.5).Vec3(0), to.Vec3(0))
		width := s.pixel(3, 1, 3.5)[0] - to[0]
		s.hand.Wheel = 1
		s.step()
		s.wantNear("after a zoom", s.pixel(2, 1, 3.5).Vec3(0), to.Vec3(0))
		s.wantNear("a metre beside it", s.pixel(3, 1, 3.5).Vec3(0), geom.Vec3{to[0] + width/0.85, to[1]})
	}
}

func TestFramingShowsAllOfTheSelectionOrEverything(t *testing.T) {
	for _, ortho := range []bool{false, true} {
		s := newStage(t)
		s.add("cube", "A", -100, 0, 0)
		s.add("cube", "B", 300, 0, 0)
		s.Camera.Ortho = ortho
		s.Frame()
		s.wantNear("the pivot", s.Camera.Pivot, geom.Vec3{300})
		s.doc.Select()
		s.Frame()
		if left, right := s.pixel(-100.5, 0, 0.5)[0], s.pixel(300.5, 0, 0.5)[0]; left < 0 || right > 800 || right-left < 400 {
			t.Errorf("the scene spans %g to %g of 800 pixels", left, right)
		}
	}
}

func TestTheAxisCubeLooksAlongAnAxisAndSwitchesTheProjection(t *testing.T) {
	s := newStage(t)
	s.add("cube", "A", 0, 0, 0)
	center := s.axisCube().center().Vec2()
	s.click(center.Add(geom.Vec2{knobReach}))
	s.wantNear("the eye", s.eye(), geom.Vec3{10})
	s.click(center)
	s.wantNear("after a click on the same knob", s.eye(), geom.Vec3{-10})
	s.click(center.Add(geom.Vec2{0, cubeInset}))
	if !s.Camera.Ortho {
		t.Error("the caption did not switch to an orthographic view")
	}
	s.wantSelected("A")
}

func TestHugeAndZeroValuesNeverSpoilTheView(t *testing.T) {
	for _, value := range []string{"0 0 0", "1e-300 1 1", "1e15 1e15 1e15", "-1e15 0 1e-15"} {
		for _, size := range []geom.Vec2{{800, 600}, {1, 1}, {}} {
			s := newStage(t)
			s.add("cube", "A", 0, 0, 0)
			s.set("Transform.position", value)
			s.set("Transform.scale", value)
			s.Size = size
			for i, act := range []func(){
				s.Frame,
				func() { s.hand.Wheel = 1e4; s.step() },
				func() { s.hand.Wheel = -1e4; s.step() },
				func() { s.drag(input.Middle, middle, geom.Vec2{1e20, -1e20}) },
				func() { s.drag(input.Right, middle, geom.Vec2{1e9, 1e9}) },
				func() { s.Camera.Ortho = true; s.Frame() },
			} {
				act()
				s.Draw(new(debugdraw.Buffer), FrameStats{})
				view := s.View()
				for _, x := range view.Clip(view.Pose.Origin) {
					if math.IsNaN(x-x) || !s.Camera.Valid() {
						t.Fatalf("%s in %v, action %d: the view is %+v", value, size, i, view)
					}
				}
			}
		}
	}
}
