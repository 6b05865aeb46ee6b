package walker_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"plinth/engine/component"
	"plinth/engine/play"
	"plinth/engine/plugins/goal"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/reach"
	"plinth/engine/scene"
)

var levels = flag.Int("levels", 6, "how many random levels to explore")

func exit(at vec, radius float64) *scene.Entity {
	return rig.Entity("Goal", at, rig.With(goal.Type, func(g *goal.Goal) { g.Radius = radius }))
}

// A running jump covers 8 m/s for the 0.70 s until its feet are a step below the edge, a step of 0.13 m more, and 0.29 m at each end: 6.3 m.
func TestReachHasTheLimitsThatArithmeticGives(t *testing.T) {
	near := block(vec{-3, -1, -2}, vec{3, 0, 3})
	gap := func(wide float64) []*scene.Entity {
		return []*scene.Entity{near, block(vec{-3, -1, -12 - wide}, vec{3, 0, -2 - wide}), exit(vec{0, 0, -10 - wide}, 1)}
	}
	ledge := func(high float64, more ...*scene.Entity) []*scene.Entity {
		return append(more, ground(), block(vec{-9, 0, -20}, vec{9, high, -4}), exit(vec{0, high, -12}, 1))
	}
	wall := func(parts ...*scene.Entity) []*scene.Entity {
		return append(parts, block(vec{-3, -1, -14}, vec{3, 0, 3}), exit(vec{0, 0, -12}, 1), block(vec{-30, -9, -6}, vec{-2, 9, -3}), block(vec{2, -9, -6}, vec{30, 9, -3}))
	}
	slit := func(wide float64) []*scene.Entity {
		return wall(block(vec{-2, 0, -6}, vec{0.013, 9, -3}), block(vec{0.013 + wide, 0, -6}, vec{2, 9, -3}))
	}
	window := func(sill, top float64) []*scene.Entity {
		return wall(block(vec{-2, 0, -4}, vec{2, sill, -3.8}), block(vec{-2, top, -4}, vec{2, 9, -3.8}))
	}
	slope := func(degrees float64) []*scene.Entity {
		up, landing := ramp(degrees)
		return []*scene.Entity{ground(), up, landing, exit(vec{0, 3, -20}, 1)}
	}
	for name, c := range map[string]struct {
		level []*scene.Entity
		want  bool
	}{
		"a gap of 6.2": {gap(6.2), true}, "a gap of 6.5": {gap(6.5), false},
		"a ledge of 1.45": {ledge(1.45), true}, "a ledge of 1.55": {ledge(1.55), false},
		"a ledge from a step": {ledge(1.85, block(vec{0, 0, -2}, vec{1, 0.4, -1})), true},
		"a slit of 0.62":      {slit(0.62), true}, "a slit of 0.57": {slit(0.57), false},
		"a window": {window(1, 2.85), true}, "a low window": {window(1, 2.2), false}, "a crawl space": {window(0.01, 1.7), false},
		"a slope of 49": {slope(49), true}, "a slope of 65": {slope(65), false},
		"overhead": {[]*scene.Entity{ground(), exit(vec{3, 3.7, 0}, 1)}, true}, "further overhead": {[]*scene.Entity{ground(), exit(vec{3, 3.9, 0}, 1)}, false},
		"below":           {[]*scene.Entity{near, block(vec{-3, -21, -19}, vec{3, -20, -14}), exit(vec{0, -20, -17}, 1)}, true},
		"on the way down": {[]*scene.Entity{near, exit(vec{0, -8, -9}, 1)}, true},
		"shut in":         {[]*scene.Entity{ground(), block(vec{5, 0, 5}, vec{10, 3, 10}), exit(vec{7.5, 0, 7.5}, 1)}, false},
		"no floor":        {[]*scene.Entity{exit(vec{0, 0, -30}, 1)}, false},
	} {
		level := append(c.level, player(vec{}))
		found := rig.Explore(t, level, false)
		if found.Reached(0) != c.want {
			t.Errorf("%s: reached is %v", name, !c.want)
		} else if c.want {
			playWay(t, name, level, found.Way(0))
		}
	}
}

func TestAPitIsOneOnlyWithNoWayOut(t *testing.T) {
	for depth, want := range map[float64]reach.Class{1.4: reach.Reachable, 2: reach.Pit} {
		level := []*scene.Entity{
			player(vec{}), block(vec{-9, -9, -2}, vec{9, 0, 9}), block(vec{-9, -9, -9}, vec{9, 0, -5}), block(vec{-9, -9, -5}, vec{-2, 0, -2}),
			block(vec{2, -9, -5}, vec{9, 0, -2}), block(vec{-2, -9, -5}, vec{2, -depth, -2}), block(vec{4, 0, 4}, vec{6, 3, 6}),
		}
		found := rig.Explore(t, level, true)
		for at, want := range map[vec]reach.Class{{0, -depth, -3.5}: want, {0, 0, -7}: reach.Reachable, {5, 3, 5}: reach.Unreachable} {
			if got, ok := found.At(at); got != want || !ok {
				t.Errorf("with a hole %g m deep, the floor at %v is of class %d", depth, at, got)
			}
		}
	}
}

// playWay gives a real level the input of a way, and fails unless that reaches a Goal. The Walker is the last entity.
func playWay(t *testing.T, name string, level []*scene.Entity, way []reach.Passage) {
	t.Helper()
	l, p := rig.Start(t, level...), level[len(level)-1]
	move := func(m reach.Move) {
		for action, value := range map[string]float64{"right": m.Way[0], "left": -m.Way[0], "back": m.Way[1], "forward": -m.Way[1], "run": 1} {
			l.Input.Force(action, max(value, 0))
		}
		if m.Jump {
			l.Hold(1, "jump")
		} else {
			l.Run(1)
		}
	}
	walk := func(to vec) {
		for range 30 {
			left := to.Sub(l.At(p))
			if math.Hypot(left[0], left[2]) < 1e-7 {
				return
			}
			move(reach.Move{Way: [2]float64{left[0] * 60 / 8, left[2] * 60 / 8}})
		}
	}
	for _, passage := range way {
		walk(passage.From)
		for _, m := range passage.Moves {
			move(m)
		}
		if passage.Moves == nil {
			walk(passage.End)
		}
	}
	walk(level[slices.IndexFunc(level, scene.Has[component.Goal])].Transform.Position) // a way may end on the rim of a step, a little higher than it says
	if !slices.ContainsFunc(l.Game.Reached, func(g play.Goal) bool { return g.Name == "Goal" }) {
		t.Errorf("%s: its way of %d parts ends at %.2f, and not at the Goal", name, len(way), l.At(p))
	}
}

// islands are platforms, walls and ramps over nothing.
func islands(r *rand.Rand) (level []*scene.Entity) {
	between := func(low, high float64) float64 { return low + r.Float64()*(high-low) }
	level = append(level, block(vec{-3, -1, -3}, vec{3, 0, 3}))
	for len(level) < 26 {
		low := vec{between(-13, 10), between(-3, 2.5), between(-13, 10)}
		size := [...]vec{{between(1, 5), between(0.1, 2), between(1, 5)}, {between(0.1, 0.4), between(1, 4), between(2, 6)}}[r.IntN(4)/3]
		if middle := low.Add(size.Mul(0.5)); math.Hypot(middle[0], middle[2]) > 4.5 {
			level = append(level, rig.Shape([]string{"cube", "cube", "cube", "wedge", "cylinder"}[r.IntN(5)], low, low.Add(size)))
			level[len(level)-1].Transform.Rotation[1] = float64(r.IntN(2)) * between(0, 360)
		}
	}
	return level
}

func TestEachWayThatReachFindsCanBePlayed(t *testing.T) {
	played := 0
	for seed := range uint64(*levels) {
		r := rand.New(rand.NewPCG(seed, 3))
		level := islands(r)
		for range 3 {
			on := level[1+r.IntN(len(level)-1)].Transform
			whole := append(slices.Clone(level), exit(on.Position.Add(vec{0, on.Scale[1] / 2, 0}), 0.3), player(vec{}))
			if found := rig.Explore(t, whole, false); found.Reached(0) {
				playWay(t, fmt.Sprint("seed ", seed), whole, found.Way(0))
				played++
			}
		}
	}
	if played < *levels {
		t.Errorf("only %d ways were found", played)
	}
}

func TestReachHasEveryPlaceThatRandomPlayGetsTo(t *testing.T) {
	far := 0
	for seed := range uint64(*levels) {
		r, p := rand.New(rand.NewPCG(seed, 4)), player(vec{})
		level := append(islands(r), p)
		found, l := rig.Explore(t, level, true), rig.Start(t, level...)
		l.Tasks.Cores = 1
		l.Input.Force("run", 1)
		var stood []vec
		for range 400 {
			to := level[r.IntN(len(level)-1)].Transform.Position.Sub(l.At(p))
			for action, value := range map[string]float64{"right": to[0], "left": -to[0], "back": to[2], "forward": -to[2]} {
				l.Input.Force(action, max(value, 0)/math.Hypot(to[0], to[2]+1e-9))
			}
			l.Run(r.IntN(20))
			l.Hold(r.IntN(50), "jump")
			for _, action := range []string{"right", "left", "back", "forward"} {
				l.Input.Force(action, 0)
			}
			l.Run(25)
			before := l.At(p)
			l.Run(1)
			if at := l.At(p); at != before && stood != nil { // it falls, so it tries again from where it has been
				l.Tweak(p, func(e *scene.Entity) { e.Transform.Position = stood[len(stood)-1-r.IntN(min(len(stood), 20))] })
				l.Run(1)
			} else if class, known := found.At(at); at == before && known && class == reach.Unreachable {
				t.Errorf("seed %d: play has got to %.2f", seed, at)
				break
			} else if at == before {
				stood = append(stood, at)
				far += min(int(at.Len()/8), 1)
			}
		}
	}
	if far < 10**levels {
		t.Errorf("play has got far from the start only %d times", far)
	}
}

func TestReachAfterAnEditAgreesWithAFreshOne(t *testing.T) {
	// The islands lie along a long road, so that most of the level is out of the range of any one edit.
	for seed := range uint64(*levels/3 + 1) {
		r := rand.New(rand.NewPCG(seed, 5))
		level := []*scene.Entity{player(vec{}), block(vec{-1, -1, -1}, vec{120, 0, 1})}
		for i := range 3 {
			for _, e := range islands(r)[:12] {
				e.Transform.Position[0] += 55 * float64(i)
				level = append(level, e)
			}
		}
		l := rig.Start(t, level...)
		again := func(earlier *reach.Memory) *reach.Map {
			plan, err := reach.NewPlan(l.World)
			if err != nil {
				t.Fatal(err)
			}
			found, err := plan.Explore(t.Context(), true, earlier)
			if err != nil {
				t.Fatal(err)
			}
			return found
		}
		found := again(nil)
		for edit := range 4 {
			moved := level[2+r.IntN(len(level)-2)]
			if edit%2 == 1 {
				moved = level[1] // which cuts the far islands off, and then joins them again
			}
			l.Tweak(moved, func(e *scene.Entity) { e.Transform.Position[1] += [...]float64{1, 9, -1, -9}[edit] })
			fresh := again(nil)
			found = again(found.Memory)
			for _, e := range level[1:] {
				top := l.At(e).Add(vec{0, e.Transform.Scale[1] / 2, 0})
				want, _ := fresh.At(top)
				if got, _ := found.At(top); got != want {
					t.Errorf("seed %d, edit %d: the floor at %.2f is of class %d, and afresh of %d", seed, edit, top, got, want)
				}
			}
		}
	}
}
