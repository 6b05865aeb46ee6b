package walker_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/walker"
	"plinth/engine/scene"
)

func TestItTakesStepsUpToItsLimit(t *testing.T) {
	for height, want := range map[float64]vec{0.05: {0, 0.05, -4}, 0.5: {0, 0.5, -4}, 0.51: {0, 0, -0.7}} {
		p := player(vec{})
		l := rig.Start(t, ground(), p, block(vec{-2, 0, -9}, vec{2, height, -1}))
		l.Hold(60, "forward")
		rig.Near(t, fmt.Sprint("a step of ", height), l.At(p), want, 1e-3)
	}
}

func TestLedgesTooNarrowForAFootAreNoStairs(t *testing.T) {
	p := player(vec{})
	l := rig.Start(t, append(stairs(0.3, 0.04), ground(), p)...)
	if top := highest(l, p, 120, "forward"); top != 0 {
		t.Errorf("it climbed to %g", top)
	}
}

func TestOnStairsTheFeetKeepToTheTreadsAndTheEyeIsSmooth(t *testing.T) {
	for _, actions := range [][]string{{"forward"}, {"forward", "run"}} {
		p := player(vec{})
		l := rig.Start(t, append(stairs(0.2, 0.3), ground(), p)...)
		l.Run(1)
		for _, sign := range []float64{1, -1} {
			eye, speed := view(t, l).Pose.Origin[1], 0.0
			for range 90 {
				l.Hold(1, actions...)
				feet, now := l.At(p)[1], view(t, l).Pose.Origin[1]
				if math.Abs(math.Remainder(feet, 0.2)) > 1e-6 || (now-eye)*sign < -1e-4 || math.Abs(now-eye-speed) > 0.025 {
					t.Fatalf("%v: the feet are at %g, and the eye went by %g after %g", actions, feet, now-eye, speed)
				}
				eye, speed = now, now-eye
			}
			l.Run(40)
			rig.Near(t, "its eye at rest", view(t, l).Pose.Origin, vec{0, 1 + sign + 1.62, l.At(p)[2]}, 1e-3)
			actions[0] = "back"
		}
	}
}

func TestItKeepsToARampUpAndDownAndRestsOnIt(t *testing.T) {
	for _, c := range []struct{ degrees, limit, step float64 }{{10, 50, 0.4}, {50, 50, 0.4}, {45, 50, 0}, {75, 80, 0.4}} {
		p := player(vec{}, func(w *walker.Walker) { w.MaxSlope, w.StepHeight = c.limit, c.step })
		slope, landing := ramp(c.degrees)
		l, rise := rig.Start(t, ground(), p, slope, landing), math.Tan(c.degrees*math.Pi/180)
		height := func(z float64) float64 { return min(max((-1-z)*rise, 0), 3) }
		for sign, action := range []string{"forward", "back"} {
			for i := range 150 {
				before := l.At(p)
				l.Hold(1, action, "run")
				if at := l.At(p); at[1] < height(at[2])-1e-5 || at[1] > height(at[2]-0.3)+1e-5 || (at[1]-before[1])*(0.5-float64(sign)) < -1e-8 {
					t.Fatalf("%+v: going %s, it went from %v to %v", c, action, before, at)
				}
				if i == 9 {
					rests(t, l, p)
				}
			}
			rig.Near(t, fmt.Sprint(c, action), l.At(p), []vec{{0, 3, -20}, {}}[sign], 1e-4)
		}
	}
}

func TestItCannotWalkOrJumpUpASteeperSlopeAndSlidesDownIt(t *testing.T) {
	for _, c := range []struct{ degrees, limit float64 }{{51, 50}, {70, 50}, {25, 20}} {
		p := player(vec{}, func(w *walker.Walker) { w.MaxSlope = c.limit })
		slope, landing := ramp(c.degrees)
		l := rig.Start(t, ground(), p, slope, landing)
		if top := highest(l, p, 60, "forward"); top > 1e-6 {
			t.Errorf("%+v: it walked up to %g", c, top)
		}
		rests(t, l, p, "forward")
		for range 100 {
			if top := max(highest(l, p, 2, "forward", "jump"), highest(l, p, 2, "forward")); top > 1.001 {
				t.Fatalf("%+v: it jumped up to %g", c, top)
			}
		}
		l.Tweak(p, func(e *scene.Entity) { e.Transform.Position = vec{0, 4, slope.Transform.Position[2]} })
		l.Run(240)
		if math.Abs(l.At(p)[1]) > 1e-6 || l.At(p)[2] < -2 {
			t.Errorf("%+v: it slid to %v", c, l.At(p))
		}
	}
}

// sheet is a wall of no thickness through a point, whose front is turned from +Z by some degrees.
func sheet(at vec, degrees float64) *scene.Entity {
	e := rig.Shape("plane", at.Sub(vec{30, 0.5, 30}), at.Add(vec{30, 0.5, 30}))
	e.Transform.Rotation = vec{90, degrees, 0}
	return e
}

func TestItSlidesAlongAWallOfManyPieces(t *testing.T) {
	p := player(vec{0, 0, -0.7})
	level := []*scene.Entity{ground(), p}
	for x := -1.0; x < 6; x += 0.5 {
		level = append(level, block(vec{x, 0, -2}, vec{x + 0.5, 3, -1}))
	}
	l := rig.Start(t, level...)
	l.Hold(60, "forward", "right")
	rig.Near(t, "its feet", l.At(p), vec{math.Sqrt(8), 0, -0.7}, 1e-3)
}

func TestItRestsInACornerAndLeavesIt(t *testing.T) {
	for _, half := range []float64{15, 45, 75} {
		p := player(vec{0.1, 0, 0})
		l := rig.Start(t, ground(), p, sheet(vec{0, 0, -3}, 90-half), sheet(vec{0, 0, -3}, half-90))
		l.Hold(120, "forward", "run")
		rig.Near(t, fmt.Sprint("in a corner of ", 2*half), l.At(p), vec{0, 0, -3 + 0.3/math.Sin(half*math.Pi/180)}, 1e-3)
		rests(t, l, p, "forward")
		from := l.At(p)
		l.Hold(15, "back")
		rig.Near(t, "leaving", l.At(p), from.Add(vec{0, 0, 1}), 1e-3)
	}
}

func TestNoSpeedTakesItThroughAThinWallFromEitherSide(t *testing.T) {
	for _, degrees := range []float64{0, 180} {
		p := player(vec{}, func(w *walker.Walker) { w.Speed, w.RunFactor = 100, 10 })
		l := rig.Start(t, ground(), p, sheet(vec{0, 0, -7}, degrees))
		l.Hold(5, "forward", "run")
		rig.Near(t, "its feet", l.At(p), vec{0, 0, -6.7}, 1e-3)
	}
}

func TestItPassesOnlyGapsThatItFits(t *testing.T) {
	for gap, passes := range map[[2]float64]bool{{0.62, 1.82}: true, {0.58, 3}: false, {2, 1.78}: false} {
		p, x := player(vec{0.1, 0, 0}), gap[0]/2
		l := rig.Start(t, ground(), p, block(vec{-5, 0, -2}, vec{-x, 4, -1}), block(vec{x, 0, -2}, vec{5, 4, -1}), block(vec{-x, gap[1], -2}, vec{x, 4, -1}))
		l.Hold(90, "forward")
		if l.At(p)[2] < -3 != passes {
			t.Errorf("at a gap of %v it got to %v", gap, l.At(p))
		}
	}
}

func TestItStandsWedgedBetweenSteepSlopesAndCanJump(t *testing.T) {
	p, left, right := player(vec{0, 3, -0.4}), rig.Shape("wedge", vec{-5, 0, -2}, vec{5, 6, 0}), rig.Shape("wedge", vec{-5, 0, 0}, vec{5, 6, 2})
	right.Transform.Rotation[1] = 180
	l := rig.Start(t, p, left, right)
	l.Run(120)
	rig.Near(t, "its feet", l.At(p), vec{0, 0.4, 0}, 0.01) // its knee is where the gap is 0.6 m wide
	rests(t, l, p)
	if highest(l, p, 30, "jump") < 1.35 {
		t.Error("it cannot jump")
	}
}

func TestNoRompAmongClutterTakesItOutOfAClosedRoom(t *testing.T) {
	for seed := range uint64(6) {
		random, p := rand.New(rand.NewPCG(seed, 1)), player(vec{0, 2, 0})
		level := []*scene.Entity{p, block(vec{-4, 0, -4}, vec{4, 4, 4})}
		for range 20 {
			at, size := vec{8*random.Float64() - 4, 0, 8*random.Float64() - 4}, vec{0.1 + random.Float64(), 0.1 + random.Float64(), 0.1 + random.Float64()}
			e := rig.Shape([]string{"cube", "wedge", "cone", "sphere"}[random.IntN(4)], at.Sub(size), at.Add(size))
			e.Transform.Rotation = vec{40 * random.Float64(), 360 * random.Float64(), 0}
			level = append(level, e)
		}
		l, travelled := rig.Start(t, level...), 0.0
		for range 100 {
			actions := []string{[]string{"forward", "back", "left", "right"}[random.IntN(4)], "run", []string{"jump", "turnLeft"}[random.IntN(2)]}
			for range 12 {
				from := l.At(p)
				l.Hold(1, actions...)
				at := l.At(p)
				travelled += at.Sub(from).Len()
				if max(math.Abs(at[0]), math.Abs(at[2])) > 3.701 || at[1] < -1e-6 || at[1] > 2.201 || at.Sub(from).Len() > 0.7 {
					t.Fatalf("seed %d: it went from %v to %v", seed, from, at)
				}
			}
		}
		if travelled < 60 {
			t.Errorf("seed %d: it got stuck after %g m", seed, travelled)
		}
	}
}
