package physics_test

import (
	"math"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/physics"
	"plinth/engine/plugins/sprite"
	"plinth/engine/scene"
)

func player(x, y float64) *scene.Entity {
	return with(body(x, y+0.5+skin), rig.With[physics.Platformer](physics.PlatformerType), rig.With[sprite.Sprite](sprite.Type))
}

func TestAPlayerRunsOverSeamsAtItsSpeed(t *testing.T) {
	var boxes []*scene.Entity
	var cells []geom.Vec2
	for x := -2.0; x < 30; x++ {
		boxes, cells = append(boxes, body(x, -0.5, static)), append(cells, geom.Vec2{x, -1})
	}
	mirrored := tiles(100, geom.Vec2{-50, -1})
	mirrored.Transform.Scale[0] = -1
	for name, ground := range map[string][]*scene.Entity{"boxes": boxes, "tiles": {tiles(1, cells...)}, "mirrored tiles": {mirrored}} {
		p := player(0, 0)
		l := rig.Start(t, append(ground, p)...)
		l.Hold(30, "right")
		from := l.At(p)
		l.Hold(240, "turnRight")
		rig.Near(t, name, l.At(p).Sub(from), geom.Vec3{20, 0, 0}, 0.01)
	}
}

func TestAJumpReachesItsHeightAndOnlyFromTheGround(t *testing.T) {
	p := player(0, 0)
	l, top := rig.Start(t, floor(), p), 0.0
	l.Run(60)
	for i := range 50 {
		if i%4 == 0 {
			l.Hold(1, "jump")
		}
		l.Run(1)
		top = max(top, l.At(p)[1]-0.5-skin)
	}
	about(t, "the top", top, 2.2, 0.01)
}

func TestAPlayerDoesNotStickToAWallOrItsSeams(t *testing.T) {
	p := player(0, 0)
	all := []*scene.Entity{p}
	for y := -10.0; y < 3; y++ {
		all = append(all, body(1+skin, y, static))
	}
	l := rig.Start(t, all...)
	l.Hold(60, "right")
	about(t, "its height", l.At(p)[1], 0.5+skin-fallen(60), 0.1)
}

func TestAPlayerStandsOnAGentleSlopeAndSlidesDownASteepOne(t *testing.T) {
	for slope, stands := range map[float64]bool{30: true, 60: false} {
		ramp, p := floor(), player(0, 2)
		ramp.Transform.Rotation[2] = slope
		l := rig.Start(t, ramp, p)
		l.Run(90)
		from := l.At(p)
		l.Run(60)
		if l.At(p).Sub(from).Len() < 0.01 != stands {
			t.Errorf("on %g degrees it went from %.3f to %.3f", slope, from, l.At(p))
		}
		from = l.At(p)
		l.Hold(60, "right")
		if l.At(p)[1] > from[1] != stands {
			t.Errorf("up %g degrees it went from %.3f to %.3f", slope, from, l.At(p))
		}
	}
}

func TestAPlayerRidesAPlatform(t *testing.T) {
	for _, to := range []geom.Vec3{{2, 0, 0}, {0, 2, 0}, {30, -40, 0}} {
		path, platform := shuttle(to)
		p := player(0, 0)
		l := rig.Start(t, path, platform, p)
		l.Run(100)
		rig.Near(t, "its place on it", l.At(p).Sub(l.At(platform)), geom.Vec3{0, 1 + skin, 0}, 0.1)
	}
}

func TestAPlayerPushesALightCrateAndNotAHeavyOne(t *testing.T) {
	for density, moves := range map[float64]bool{1: true, 100: false} {
		p, crate := player(0, 0), body(2, 0.5+skin, func(b *physics.Body2D) { b.Density = density })
		l := rig.Start(t, floor(), p, crate)
		l.Hold(120, "right")
		if l.At(crate)[0] > 5 != moves {
			t.Errorf("a crate of %g kg is at %.3f", density, l.At(crate))
		}
	}
}

func TestAPlayerJumpsUpThroughAOneWayLedge(t *testing.T) {
	p := player(0, 0)
	l := rig.Start(t, floor(), p, body(0, 1.5, static, sized(4, 0.2), func(b *physics.Body2D) { b.OneWay = true }))
	l.Run(10)
	l.Hold(120, "jump")
	about(t, "its height", l.At(p)[1], 2.1+skin, 0.01)
}

func TestTheSpriteFacesAndPlaysAsItRuns(t *testing.T) {
	p := player(0, 0)
	l := rig.Start(t, floor(), p)
	for _, c := range []struct {
		action           string
		flipped, playing bool
	}{{"left", true, true}, {"run", true, false}, {"right", false, true}} {
		l.Hold(10, c.action)
		if s := scene.Get[sprite.Sprite](l.Now(p)); s.FlipX != c.flipped || s.Playing != c.playing {
			t.Errorf("after %s it has flipX %v and playing %v", c.action, s.FlipX, s.Playing)
		}
	}
}

func TestAPlayerWhoFallsOutOfTheLevelComesBack(t *testing.T) {
	p := player(0, 0)
	l := rig.Start(t, body(0, -0.5, static), p)
	l.Hold(30, "right")
	l.Run(int(math.Sqrt(2*32/g)/dt) + 30)
	rig.Near(t, "its place", l.At(p), geom.Vec3{0, 0.5 + skin, 0}, 0.01)
	if view, ok := l.View(geom.Vec2{16, 9}); !ok || !l.Led() || l.Steered() || view.Pose.Origin.Vec2() != l.At(p).Vec2() {
		t.Errorf("the view is %+v", view)
	}
}
