package physics_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/plugins/goal"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/physics"
	"plinth/engine/reach"
	"plinth/engine/scene"
)

// slab is a static box between two corners.
func slab(left, bottom, right, top float64, changes ...func(*physics.Body2D)) *scene.Entity {
	return rig.Entity("Slab", geom.Vec3{(left + right) / 2, (bottom + top) / 2}, rig.With(physics.BodyType, append(changes, func(b *physics.Body2D) {
		b.Kind, b.Size = physics.Static, geom.Vec2{right - left, top - bottom}
	})...))
}

func onlyItsTop(b *physics.Body2D) { b.OneWay = true }

// hero is 0.6 by 0.9 m, runs 7.5 m/s, and jumps 2.2 m at 19.62 m/s².
func hero(x, y float64) *scene.Entity {
	body := rig.With(physics.BodyType, func(b *physics.Body2D) { b.Size, b.Gravity = geom.Vec2{0.6, 0.9}, 2 })
	return rig.Entity("Hero", geom.Vec3{x, y}, body, rig.With[physics.Platformer](physics.PlatformerType))
}

func exit(x, y float64) *scene.Entity {
	return rig.Entity("Goal", geom.Vec3{x, y}, rig.With(goal.Type, func(g *goal.Goal) { g.Radius = 0.4 }))
}

func steer(l *rig.Level, way float64) {
	l.Input.Force("run", 1)
	l.Input.Force("right", max(way, 0))
	l.Input.Force("left", max(-way, 0))
}

// playWay gives a real level the input of a way, and fails unless that reaches the Goal. The hero is the last entity.
func playWay(t *testing.T, name string, level []*scene.Entity, way []reach.Passage) {
	t.Helper()
	l, p := rig.Start(t, level...), level[len(level)-1]
	walk := func(to geom.Vec3, within float64) {
		for i, still := 0, 0; i < 200 && still < 3; i++ {
			left := to[0] - l.At(p)[0]
			if math.Abs(left) < within {
				still++
			} else {
				still = 0
			}
			steer(l, min(max(left*1.5, -0.3), 0.3))
			l.Run(1)
		}
	}
	for _, passage := range way {
		if passage.Moves == nil {
			walk(passage.End, 0.05)
			continue
		}
		if !passage.Placed {
			walk(passage.From, 1e-4)
		}
		for _, m := range passage.Moves {
			steer(l, m.Way[0])
			l.Input.Force("back", -m.Way[1])
			if m.Jump {
				l.Hold(1, "jump")
			} else {
				l.Run(1)
			}
		}
	}
	if last := way[len(way)-1]; last.Moves == nil {
		walk(last.End, 1e-4)
	}
	if len(l.Game.Reached) == 0 {
		t.Errorf("%s: its way of %d parts ends at %.2f, and not at the Goal", name, len(way), l.At(p))
	}
}

// A jump lasts 0.95 s, which covers 7.1 m; its width and the grace after an edge add 1.1 m.
func TestReachHasTheLimitsThatArithmeticGives(t *testing.T) {
	gap := func(wide float64) []*scene.Entity {
		return []*scene.Entity{slab(-5, -1, 2, 0), slab(2+wide, -1, 9+wide, 0), exit(7+wide, 0.5)}
	}
	ledge := func(high float64) []*scene.Entity {
		return []*scene.Entity{slab(-5, -1, 9, 0), slab(2, 0, 19, high), exit(17, high+0.5)}
	}
	tunnel := func(high float64) []*scene.Entity {
		return []*scene.Entity{slab(-5, -1, 19, 0), slab(2, high, 9, 9), exit(17, 0.5)}
	}
	shaft := func(changes ...func(*physics.Body2D)) []*scene.Entity {
		return []*scene.Entity{slab(-3, -1, 3, 0), slab(-4, -1, -3, 9), slab(3, -1, 4, 9), slab(-3, 1.8, 3, 2, changes...), slab(-3, 3.8, 3, 4, changes...), exit(2, 4.5)}
	}
	for name, c := range map[string]struct {
		level []*scene.Entity
		want  bool
	}{
		"a gap of 7.9": {gap(7.9), true}, "a gap of 8.5": {gap(8.5), false}, "a ledge of 2.15": {ledge(2.15), true}, "a ledge of 2.3": {ledge(2.3), false},
		"a tunnel of 1": {tunnel(1), true}, "a tunnel of 0.85": {tunnel(0.85), false}, "one-way floors": {shaft(onlyItsTop), true}, "solid floors": {shaft(), false},
	} {
		level := append(c.level, hero(0, 0.5))
		if found := rig.Explore(t, level, false); found.Reached(0) != c.want {
			t.Errorf("%s: reached is %v", name, !c.want)
		} else if c.want {
			playWay(t, name, level, found.Way(0))
		}
	}
}

func platforms(r *rand.Rand) (level []*scene.Entity) {
	between := func(low, high float64) float64 { return low + r.Float64()*(high-low) }
	for level = append(level, slab(-3, -1, 3, 0)); len(level) < 22; {
		x, y, wide, high := between(-25, 22), between(-4, 7), between(0.5, 5), between(0.2, 2.5)
		e := slab(x, y, x+wide, y+high, func(b *physics.Body2D) { b.OneWay = r.IntN(4) == 0 })
		if r.IntN(5) == 0 {
			e.Transform.Rotation[2] = between(-40, 40)
		}
		if x > 2 || x+wide < -2 {
			level = append(level, e)
		}
	}
	return level
}

var levels = flag.Int("levels", 12, "how many random levels to try")

func TestEachWayThatReachFindsCanBePlayed(t *testing.T) {
	played := 0
	for seed := range uint64(*levels) {
		r := rand.New(rand.NewPCG(seed, 3))
		level := platforms(r)
		for range 3 {
			on := level[1+r.IntN(len(level)-1)]
			whole := append(slices.Clone(level), exit(on.Transform.Position[0], on.Transform.Position[1]+scene.Get[physics.Body2D](on).Size[1]/2+0.5), hero(0, 0.5))
			if found := rig.Explore(t, whole, false); found.Reached(0) {
				playWay(t, fmt.Sprint("seed ", seed), whole, found.Way(0))
				played++
			}
		}
	}
	if played < *levels/2 {
		t.Errorf("only %d ways were found", played)
	}
}

func TestReachHasEveryPlaceThatRandomPlayGetsTo(t *testing.T) {
	far := 0
	for seed := range uint64(*levels) {
		r, p := rand.New(rand.NewPCG(seed, 4)), hero(0, 0.5)
		level := append(platforms(r), p)
		found, l := rig.Explore(t, level, true), rig.Start(t, level...)
		l.Tasks.Cores = 1
		stood := []geom.Vec3{{0, 0.5}}
		for range 200 {
			steer(l, float64(2*r.IntN(2)-1))
			l.Run(r.IntN(30))
			l.Hold(r.IntN(60), "jump")
			steer(l, 0)
			l.Run(40)
			before := l.At(p)
			l.Run(5)
			if at := l.At(p); at.Sub(before).Len() > 1e-3 {
				l.Tweak(p, func(e *scene.Entity) { e.Transform.Position = stood[len(stood)-1-r.IntN(min(len(stood), 20))] })
				l.Run(2)
			} else if class, known := found.At(at); known && class == reach.Unreachable {
				t.Errorf("seed %d: play has got to %.2f", seed, at)
				break
			} else {
				stood = append(stood, at)
				far += min(int(at.Len()/8), 1)
			}
		}
	}
	if far < 10**levels {
		t.Errorf("play has got far from the start only %d times", far)
	}
}

func TestWedgedBetweenTwoSteepSlopesItCanJump(t *testing.T) {
	p := hero(0, 2)
	notch := rig.Entity("Notch", geom.Vec3{}, rig.With(physics.BodyType, func(b *physics.Body2D) {
		b.Kind, b.Shape, b.Points = physics.Static, physics.Polygon, []geom.Vec2{{-2, 3}, {0, 0}, {2, 3}, {2, -1}, {-2, -1}}
	}))
	l := rig.Start(t, notch, p)
	l.Run(120)
	rest := l.At(p)
	l.Hold(28, "jump")
	rig.Near(t, "at the top of its jump", l.At(p), rest.Add(geom.Vec3{0, 2.2}), 0.05)
}
