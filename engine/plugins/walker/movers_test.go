package walker_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"plinth/engine/action"
	"plinth/engine/component"
	"plinth/engine/plugins/followpath"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/pushable"
	"plinth/engine/plugins/spin"
	"plinth/engine/plugins/walker"
	"plinth/engine/rules"
	"plinth/engine/scene"
)

var seeds = flag.Int("seeds", 100, "how many random levels to try")

// shuttle makes an entity go to and fro.
func shuttle(e *scene.Entity, way vec, speed float64) (path *scene.Entity) {
	path = rig.Entity("Path", e.Transform.Position, scene.Component{Type: component.PathType, Data: &component.Path{Points: []vec{{}, way}}})
	e.Set(followpath.Type, &followpath.FollowPath{Path: path.ID, Speed: speed, End: followpath.Bounce})
	return path
}

// tweened has a rule take an entity along a way, in so many seconds.
func tweened(e *scene.Entity, way vec, seconds float64) *scene.Entity {
	tween := action.Action{Do: action.Tween, Field: "Transform.position", By: true, Value: fmt.Sprint(way[0], way[1], way[2]), Seconds: seconds, Ease: action.Linear}
	e.Set(rules.Type, &rules.Rules{Rules: map[string]rules.Rule{"1": {On: action.Timer, Seconds: 0.1, Once: true, Do: []action.Action{tween}}}})
	return e
}

func TestACeilingBlocksALiftUntilTheWalkerStepsOff(t *testing.T) {
	for _, kind := range []string{"path", "tween"} {
		p, lift := player(vec{}), block(vec{-1, -0.2, -1}, vec{1, 0, 1})
		level := []*scene.Entity{p, lift, block(vec{-9, 3, -9}, vec{9, 3.2, 9}), block(vec{-9, -2, -9}, vec{9, -1, 9})}
		if kind == "path" {
			level = append(level, carried(lift, vec{0, 2, 0}))
		} else {
			tweened(lift, vec{0, 20, 0}, 10)
		}
		l := rig.Start(t, level...)
		l.Run(300)
		rig.Near(t, kind+": its feet, with its head at the ceiling", l.At(p), vec{0, 1.2, 0}, 0.04)
		l.Hold(20, "forward")
		l.Run(30)
		if y := l.At(lift)[1]; y < 1.8 || y > 2.3 {
			t.Errorf("%s: half a second later the lift is at %g; it should go on from 1.1 at 2 m/s", kind, y)
		}
	}
}

func TestAFastWallPushesItAndIsBlockedByAnother(t *testing.T) {
	for _, speed := range []float64{20, 200, 5000} {
		p, wall := player(vec{}), block(vec{-2.5, 0, -9}, vec{-2, 3, 9})
		l := rig.Start(t, ground(), p, wall, carried(wall, vec{speed, 0, 0}), block(vec{90, 0, -9}, vec{91, 3, 9}))
		l.Run(400)
		if x, face := l.At(p)[0], l.At(wall)[0]+0.25; math.Abs(x-face-0.3) > 0.01 || x > 89.701 || x < 89.7-speed/60 {
			t.Errorf("at %g m/s it ends at %g, and the wall's face at %g", speed, x, face)
		}
	}
}

func TestADoorThatIsSetShutOnItWaitsUntilItHasGone(t *testing.T) {
	p, door := player(vec{}), tweened(block(vec{-2, 3, -0.5}, vec{2, 6, 0.5}), vec{0, -3, 0}, 0)
	l := rig.Start(t, ground(), p, door)
	l.Run(30)
	rig.Near(t, "the door, with it below", l.At(door), vec{0, 4.5, 0}, 0)
	l.Hold(30, "forward")
	rig.Near(t, "the door, once it has gone", l.At(door), vec{0, 1.5, 0}, 0)
}

// inside reports whether the Walker's axis, from its knee to its head, comes within 0.2 m of the inside of a cube.
func inside(l *rig.Level, p, cube *scene.Entity) bool {
	into, _ := l.World.Matrix(l.Slot(cube)).Inverse()
	for _, side := range []vec{{}, {0.2, 0, 0}, {-0.2, 0, 0}, {0, 0, 0.2}, {0, 0, -0.2}} {
		for y := 0.55; y < 1.79; y += 0.04 {
			if at := into.Point(l.At(p).Add(side).Add(vec{0, y, 0})); max(math.Abs(at[0]), math.Abs(at[1]), math.Abs(at[2])) < 0.5 {
				return true
			}
		}
	}
	return false
}

func TestNoMoverPutsItInsideOrThroughAnything(t *testing.T) {
seeds:
	for seed := range uint64(*seeds) {
		r := rand.New(rand.NewPCG(seed, 21))
		between := func(low, high float64) float64 { return low + r.Float64()*(high-low) }
		speed := func() float64 { return math.Pow(10, 3.5*r.Float64()*r.Float64()) }
		p, top := player(vec{}), between(2, 5)
		piston := block(vec{-5, -1, -7}, vec{-5 + between(0.02, 0.6), 7, 7}) // which spans the room, so the Walker must stay on its right
		cubes := []*scene.Entity{
			piston, block(vec{-7, -0.1, -7}, vec{7, 0, 7}), block(vec{-7, top, -7}, vec{7, top + 0.1, 7}),
			block(vec{6, 0, -7}, vec{6.1, 6, 7}), block(vec{-7, 0, 6}, vec{7, 6, 6.1}), block(vec{-7, 0, -6.1}, vec{7, 6, -6}),
		}
		others := []*scene.Entity{p, shuttle(piston, vec{between(0, 13), 0, 0}, speed())}
		for i := range 5 {
			low := vec{between(-4, 4), between(-1, top), between(1.5, 3)}
			cube := block(low, low.Add(vec{between(0.05, 3), between(0.05, 2), between(0.05, 2)}))
			way := vec{between(-2, 2), between(-1, 2), between(-2, 2)}.Sub(cube.Transform.Position).Mul(2)
			switch r.IntN(5) {
			case 0:
				tweened(cube, way, float64(r.IntN(3))*between(0, 2))
			case 1:
				cube.Set(spin.Type, &spin.Spin{Speed: 20 * speed(), Axis: "xyz"[i%3 : i%3+1]})
				others = append(others, shuttle(cube, way, speed()))
			case 2:
				cube.Set(pushable.Type, pushable.Type.New())
			case 3:
				cube = block(vec{-2, -0.3, -2}, vec{2, -0.1, 2})
				others = append(others, shuttle(cube, vec{between(-1, 1), 6, between(-1, 1)}, speed()))
			default:
				others = append(others, shuttle(cube, way, speed()))
				scene.Get[followpath.FollowPath](cube).End = followpath.Loop
			}
			cubes = append(cubes, cube)
		}
		l := rig.Start(t, append(others, cubes...)...)
		for step := range 90 {
			if step%15 == 0 {
				for _, name := range []string{"forward", "back", "left", "right", "jump", "run"} {
					l.Input.Force(name, float64(r.IntN(3)/2))
				}
			}
			l.Run(1)
			at := l.At(p)
			if at[0] < l.At(piston)[0] || at[0] > 6 || math.Abs(at[2]) > 6 || at[1] < -0.001 || at[1]+1.8 > top+0.001 {
				t.Fatalf("seed %d, step %d: it has gone through something, to %.3f", seed, step, at)
			}
			for i, cube := range cubes {
				if inside(l, p, cube) {
					t.Errorf("seed %d, step %d: at %.3f it is inside cube %d, which is at %.3f, with %v", seed, step, at, i, l.At(cube), cube.Components[0].Data)
					continue seeds
				}
			}
		}
	}
}

func third(w *walker.Walker) { w.View = walker.Third }

func TestFromBehindTheCameraFollowsAndStaysOutOfWalls(t *testing.T) {
	p := player(vec{}, third)
	l := rig.Start(t, ground(), p, block(vec{-5, 0, 2}, vec{5, 9, 3}))
	l.Run(1)
	if z := view(t, l).Pose.Origin[2]; z < 1.5 || z > 1.9 {
		t.Errorf("before a wall at 2 the camera is at %g", z)
	}
	l.Hold(120, "forward")
	sin, cos := math.Sincos(15 * math.Pi / 180)
	rig.Near(t, "the camera, 4 m from its eye", view(t, l).Pose.Origin, vec{0, 1.62 + 4*sin, -8 + 4*cos}, 1e-6)
	l.Hold(30, "right")
	rig.Near(t, "its feet", l.At(p), vec{2, 0, -8}, 1e-6)
	rig.Near(t, "its facing", l.Facing(p), vec{1, 0, 0}, 1e-6)
	v := view(t, l)
	rig.Near(t, "the camera's facing", v.Forward(), vec{0, -sin, -cos}, 1e-6)
}
