package agent_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"plinth/engine/action"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/plugins/agent"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/walker"
	"plinth/engine/rules"
	"plinth/engine/scene"
)

type vec = geom.Vec3

func block(low, high vec) *scene.Entity { return rig.Shape("cube", low, high) }

func ground() *scene.Entity { return block(vec{-30, -1, -30}, vec{30, 0, 30}) }

// guard goes 3 m/s, and has a rule for each of its events, so that they are logged.
func guard(at vec, target *scene.Entity, changes ...func(*agent.Agent)) *scene.Entity {
	heard := &rules.Rules{Rules: map[string]rules.Rule{"1": {On: action.See}, "2": {On: action.Lose}, "3": {On: action.Arrive}}}
	e := rig.Entity("Guard", at, rig.With(agent.Type, changes...), scene.Component{Type: rules.Type, Data: heard})
	if target != nil {
		scene.Get[agent.Agent](e).Target = target.ID
	}
	return e
}

func events(l *rig.Level) string {
	var all []string
	for i := l.Game.Log.Len() - 1; i >= 0; i-- {
		kind, _, _ := strings.Cut(strings.TrimPrefix(l.Game.Log.Latest(i).What, "Rules: "), ",")
		all = append(all, kind)
	}
	return strings.Join(all, " ")
}

func TestItWalksStraightAtItsSpeedAndArrivesOnce(t *testing.T) {
	target := rig.Entity("Post", vec{12, 0, 16})
	g := guard(vec{}, target, func(a *agent.Agent) { a.Sight = 0 })
	l := rig.Start(t, ground(), target, g)
	l.Run(200)
	rig.Near(t, "half way", l.At(g), vec{6, 0, 8}, 0.01)
	rig.Near(t, "its facing", l.Facing(g), vec{0.6, 0, 0.8}, 1e-3)
	l.Run(300)
	rig.Near(t, "there", l.At(g), vec{12, 0, 16}, 0.02)
	if got := events(l); got != "arrive" {
		t.Errorf("its events are %q", got)
	}
}

func TestItGoesRoundAWallAndUpStairsWithoutTouchingEither(t *testing.T) {
	target := rig.Entity("Top", vec{0, 2, -12})
	g := guard(vec{}, target)
	level := []*scene.Entity{ground(), target, g, block(vec{-5, 0, -3}, vec{4, 3, -2.8})}
	for i := range 10 {
		level = append(level, block(vec{-1, 0, -14}, vec{1, 0.2 * float64(i+1), -6 - 0.3*float64(i)}))
	}
	l := rig.Start(t, level...)
	wall := geom.Box{Min: vec{-5, 0, -3}, Max: vec{4, 3, -2.8}}
	for step := range 420 {
		l.Run(1)
		if wall.Distance(l.At(g)) < 0.2 {
			t.Fatalf("in step %d it is at %.3f", step, l.At(g))
		}
	}
	rig.Near(t, "at the top", l.At(g), vec{0, 2, -12}, 0.02)
}

func TestADoorThatOpensAndShutsChangesItsWay(t *testing.T) {
	target, door := rig.Entity("Post", vec{0, 0, -6}), block(vec{-0.5, 0, -3.1}, vec{0.5, 2, -2.9})
	g := guard(vec{}, target, func(a *agent.Agent) { a.Sight = 0 })
	l := rig.Start(t, ground(), target, g, door, block(vec{-30, 0, -3.1}, vec{-0.5, 3, -2.9}), block(vec{0.5, 0, -3.1}, vec{30, 3, -2.9}))
	l.Run(180)
	if z := l.At(g)[2]; z < -2.7 || z > -2 || events(l) != "" {
		t.Fatalf("before the shut door it is at %g, with the events %q", z, events(l))
	}
	l.Tweak(door, func(e *scene.Entity) { e.Transform.Position[1] += 2.5 })
	l.Run(150)
	rig.Near(t, "through the open door", l.At(g), vec{0, 0, -6}, 0.02)
	l.Tweak(door, func(e *scene.Entity) { e.Transform.Position[1] -= 2.5 })
	l.Run(40)
	l.Tweak(target, func(e *scene.Entity) { e.Transform.Position[2] = 5 })
	l.Run(240)
	if z := l.At(g)[2]; z > -3.3 {
		t.Errorf("with the door shut again it has got to %g", z)
	}
}

func TestItPatrolsUntilItSeesThePlayerAndGoesBackOnceItHasLostThat(t *testing.T) {
	path := rig.Entity("Beat", vec{}, scene.Component{Type: component.PathType, Data: &component.Path{Points: []vec{{}, {0, 0, -3}}}})
	g := guard(vec{}, nil, func(a *agent.Agent) { a.Patrol = path.ID })
	p, screen := rig.Entity("Player", vec{0, 0, -9}, rig.With[walker.Walker](walker.Type)), block(vec{-2, 0, -7}, vec{2, 3, -6.9})
	l := rig.Start(t, ground(), path, g, p, screen)
	l.Run(60)
	rig.Near(t, "on its way out", l.At(g), vec{0, 0, -1.5}, 0.1)
	l.Run(120)
	rig.Near(t, "on its way back", l.At(g), vec{0, 0, -1.4}, 0.25)
	l.Delete(screen)
	l.Run(30)
	if got := events(l); got != "" {
		t.Fatalf("behind a wall, and then behind its back, the player has caused %q", got)
	}
	l.Run(300)
	rig.Near(t, "at the player", l.At(g), vec{0, 0, -8.2}, 0.06)
	l.Tweak(p, func(e *scene.Entity) { e.Transform.Position = vec{25, 0, 25} })
	l.Run(600)
	if at := l.At(g); events(l) != "see arrive lose" || at[2] < -3.1 || math.Abs(at[0]) > 0.1 {
		t.Errorf("its events are %q, and it is at %.2f", events(l), at)
	}
}

func TestOneWhoseModelIsWiderThanItsRadiusArrivesAndDoesNotPushThePlayerAway(t *testing.T) {
	g, belly := guard(vec{}, nil, func(a *agent.Agent) { a.Sight = 0 }), block(vec{-0.9, 0.5, -0.9}, vec{0.9, 1.5, 0.9})
	belly.Parent = g.ID
	p := rig.Entity("Player", vec{0, 0, -6}, rig.With[walker.Walker](walker.Type))
	l := rig.Start(t, ground(), g, belly, p)
	l.Run(300)
	rig.Near(t, "the player", l.At(p), vec{0, 0, -6}, 0.01)
	if got := events(l); got != "arrive" {
		t.Errorf("its events are %q", got)
	}
}

func TestTheyKeepClearOfEachOtherAndAllGetThrough(t *testing.T) {
	level := []*scene.Entity{ground()}
	var guards, posts []*scene.Entity
	for i := range 12 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 6)
		post := rig.Entity(fmt.Sprint("Post", i), vec{-6 * sin, 0, -6 * cos})
		guards, posts = append(guards, guard(vec{6 * sin, 0, 6 * cos}, post)), append(posts, post)
	}
	l := rig.Start(t, slices.Concat(level, guards, posts)...)
	for step := range 600 {
		l.Run(1)
		for i, a := range guards {
			for _, b := range guards[:i] {
				if gap := l.At(a).Sub(l.At(b)).Len(); gap < 0.55 {
					t.Fatalf("in step %d two are %.2f m apart", step, gap)
				}
			}
		}
	}
	for i, g := range guards {
		rig.Near(t, posts[i].Name, l.At(g), l.At(posts[i]), 0.02)
	}
}

func TestWithoutAFloorItStaysAndWarnsOnce(t *testing.T) {
	target := rig.Entity("Post", vec{5, 0, 0})
	g := guard(vec{}, target)
	l := rig.Start(t, target, g)
	l.Run(30)
	if got := l.Warnings(); len(got) != 1 || !strings.Contains(got[0], "no floor") || l.At(g) != (vec{}) {
		t.Errorf("it is at %v, and warned %q", l.At(g), got)
	}
}
