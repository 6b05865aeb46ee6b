package gizmos

import (
	"math"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/scene"
)

// front looks down -Z from 0 0 10. In the plane z = 0, a metre is 50 pixels and the origin is at 500, 500.
func front() *geom.View {
	return &geom.View{Pose: at(geom.Vec3{0, 0, 10}), FOV: 90, Near: 0.1, Far: 1e4, Size: geom.Vec2{1000, 1000}, Scale: 1}
}

func at(p geom.Vec3) geom.Affine { return new(geom.At(p)).Matrix() }

func gizmo(kind scene.Motions, p geom.Vec3) Gizmo { return Gizmo{Kind: kind, Pose: at(p), Anchor: p} }

// offset is a pixel from the middle of the picture, with y up.
func offset(x, y float64) geom.Vec2 { return geom.Vec2{500 + x, 500 - y} }

func TestTheHandleUnderTheCursorIsHit(t *testing.T) {
	for _, c := range []struct {
		kind scene.Motions
		x, y float64
		want Handle
	}{
		{scene.Move, 70, 3, X}, {scene.Move, -3, 70, Y}, {scene.Move, 30, 30, PlaneZ}, {scene.Move, 2, 2, Center},
		{scene.Move, 70, 20, None}, {scene.Move, -70, 0, None}, {scene.Scale, 85, 0, X}, {scene.Scale, 30, 30, None},
		{scene.Rotate, 55, 55, Z}, {scene.Rotate, -67, 67, Center}, {scene.Rotate, 40, 1, Y}, {scene.Rotate, 1, 40, X}, {scene.Rotate, 30, 30, None},
	} {
		if got := gizmo(c.kind, geom.Vec3{}).Hit(front(), offset(c.x, c.y)); got != c.want {
			t.Errorf("%+v: hit %d", c, got)
		}
	}
	if got := gizmo(scene.Move, geom.Vec3{0, 0, 20}).Hit(front(), offset(0, 0)); got != None {
		t.Errorf("behind the camera, hit %d", got)
	}
}

func TestWhatPointsAtTheCameraCannotBeGrabbed(t *testing.T) {
	g := gizmo(scene.Move, geom.Vec3{})
	g.Pose = geom.Euler(geom.Vec3{4, -8, 0}) // Z shows, but hardly
	for x := -100.0; x < 100; x++ {
		for y := -100.0; y < 100; y++ {
			if h := g.Hit(front(), offset(x, y)); h == Z || h == PlaneX || h == PlaneY {
				t.Fatalf("handle %d is hit at %g, %g", h, x, y)
			}
		}
	}
}

func TestAGizmoKeepsItsSizeOnScreen(t *testing.T) {
	for _, scale := range []float64{1, 2} {
		for _, ortho := range []float64{0, 3, 3000} {
			for _, z := range []float64{9, 0, -5000} {
				view, g := front(), gizmo(scene.Move, geom.Vec3{0, 0, z})
				view.Scale, view.Ortho = scale, ortho
				if g.Hit(view, offset((length+grab-1)*scale, 0)) != X || g.Hit(view, offset((length+grab+1)*scale, 0)) != None {
					t.Errorf("at scale %g, ortho %g and z = %g the arrow ends elsewhere", scale, ortho, z)
				}
			}
		}
	}
}

func TestAMoveFollowsTheCursorAndSnapsToTheWorldsGrid(t *testing.T) {
	start := geom.Vec3{0.3, 0.2, 0}
	for _, c := range []struct {
		handle Handle
		grid   float64
		want   geom.Vec3 // after 1.5 m right and 1.1 m up
	}{
		{X, 0, geom.Vec3{1.8, 0.2, 0}}, {X, 1, geom.Vec3{2, 0.2, 0}}, {Y, 0.5, geom.Vec3{0.3, 1.5, 0}},
		{PlaneZ, 0, geom.Vec3{1.8, 1.3, 0}}, {PlaneZ, 1, geom.Vec3{2, 1, 0}}, {Center, 1, geom.Vec3{2, 1, 0}},
	} {
		view := front()
		view.Ortho = 20
		d := gizmo(scene.Move, start).Begin(view, c.handle, offset(40, 40))
		d.Update(offset(-300, 7), Steps{Grid: c.grid})
		d.Update(offset(115, 95), Steps{Grid: c.grid})
		if got := start.Add(d.Offset); got.Sub(c.want).Len() > 1e-9 {
			t.Errorf("%+v: ends at %v", c, got)
		}
	}
}

func TestAlongATurnedAxisAMoveSnapsToWholeSteps(t *testing.T) {
	g := Gizmo{Kind: scene.Move, Pose: geom.Euler(geom.Vec3{0, 0, 45}), Anchor: geom.Vec3{0.3, 0, 0}}
	d := g.Begin(front(), X, offset(40, 40))
	d.Update(offset(115, 115), Steps{Grid: 1})
	if d.Offset.Sub(geom.Vec3{math.Sqrt2, math.Sqrt2, 0}).Len() > 1e-9 || d.Reading() != "2 m" {
		t.Errorf("moved by %v, which reads %q", d.Offset, d.Reading())
	}
}

func TestBeyondTheHorizonADragStaysAsItWas(t *testing.T) {
	d := gizmo(scene.Move, geom.Vec3{0, -5, 0}).Begin(front(), PlaneY, offset(0, -250))
	d.Update(offset(0, -125), Steps{})
	d.Update(offset(0, 100), Steps{})
	if d.Offset.Sub(geom.Vec3{0, 0, -10}).Len() > 1e-9 {
		t.Errorf("moved by %v", d.Offset)
	}
}

func TestARingTurnsPastHalfAndWholeTurns(t *testing.T) {
	for _, sign := range []float64{1, -1} {
		d := gizmo(scene.Rotate, geom.Vec3{}).Begin(front(), Z, offset(78, 0))
		for angle := 0.0; angle <= 410; angle += 41 {
			sin, cos := geom.SinCos(sign * angle)
			d.Update(offset(200*cos, 200*sin), Steps{Angle: 15})
		}
		if d.Angle != sign*405 || d.Axis != geom.Axis(2) {
			t.Errorf("turned %g about %v, want %g", d.Angle, d.Axis, sign*405)
		}
	}
}

func TestAnEdgeOnRingTurnsWithItsNearSide(t *testing.T) {
	d := gizmo(scene.Rotate, geom.Vec3{}).Begin(front(), Y, offset(0, 0))
	d.Update(offset(length, 30), Steps{})
	if math.Abs(d.Angle-90) > 1e-9 { // +Z turns toward +X
		t.Errorf("turned %g", d.Angle)
	}
}

func TestScalingFollowsTheCursorAndNeverReachesZero(t *testing.T) {
	d := gizmo(scene.Scale, geom.Vec3{}).Begin(front(), X, offset(length, 0))
	for x, want := range map[float64]float64{2 * length: 2, -length: -1, 1: 0.1} {
		d.Update(offset(x, 0), Steps{Scale: 0.1})
		if d.Factor.Sub(geom.Vec3{want, 1, 1}).Len() > 1e-9 {
			t.Errorf("at %g the factor is %v, want %g", x, d.Factor, want)
		}
	}
	d = gizmo(scene.Scale, geom.Vec3{}).Begin(front(), Center, offset(0, 0))
	d.Update(offset(length, 0), Steps{})
	if d.Factor != (geom.Vec3{2, 2, 2}) {
		t.Errorf("the even factor is %v", d.Factor)
	}
}
