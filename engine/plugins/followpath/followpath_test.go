package followpath_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/plugins/followpath"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/spin"
	"plinth/engine/scene"
)

type vec = geom.Vec3

// corner is 3 m along X and then 4 m along Z; closed, it is 12 m round.
func corner(closed bool) *scene.Entity {
	return rig.Entity("Route", vec{}, scene.Component{Type: component.PathType, Data: &component.Path{Points: []vec{{}, {3, 0, 0}, {3, 0, 4}}, Closed: closed}})
}

func follower(path *scene.Entity, f followpath.FollowPath) *scene.Entity {
	f.Path, f.Face = path.ID, true
	return rig.Entity("Guard", vec{9, 9, 9}, scene.Component{Type: followpath.Type, Data: &f})
}

func TestWhereItIsAfterASecond(t *testing.T) {
	for _, c := range []struct {
		end           followpath.End
		closed        bool
		speed, offset float64
		at, facing    vec
	}{
		{followpath.Loop, false, 2, 0, vec{2, 0, 0}, vec{1, 0, 0}},
		{followpath.Loop, false, 2, 3, vec{3, 0, 2}, vec{0, 0, 1}},
		{followpath.Loop, false, 8, 0, vec{1, 0, 0}, vec{1, 0, 0}},
		{followpath.Loop, false, -1, 0, vec{3, 0, 3}, vec{0, 0, -1}},
		{followpath.Loop, false, 70001, 0, vec{1, 0, 0}, vec{1, 0, 0}},
		{followpath.Loop, false, 0, -2, vec{3, 0, 2}, vec{0, 0, 1}},
		{followpath.Stop, false, 50, 0, vec{3, 0, 4}, vec{0, 0, 1}},
		{followpath.Bounce, false, 8, 0, vec{3, 0, 3}, vec{0, 0, -1}},
		{followpath.Bounce, false, 15, 0, vec{1, 0, 0}, vec{1, 0, 0}},
		{followpath.Bounce, false, 1412, 0, vec{2, 0, 0}, vec{-1, 0, 0}},
		{followpath.Bounce, false, 1, 8, vec{3, 0, 2}, vec{0, 0, -1}},
		{followpath.Loop, true, 9.5, 0, vec{1.5, 0, 2}, vec{-0.6, 0, -0.8}},
		{followpath.Stop, true, 13, 0, vec{1, 0, 0}, vec{1, 0, 0}},
	} {
		path := corner(c.closed)
		guard := follower(path, followpath.FollowPath{End: c.end, Speed: c.speed, Offset: c.offset})
		l := rig.Start(t, path, guard)
		l.Run(60)
		rig.Near(t, fmt.Sprint(c, ": its place"), l.At(guard), c.at, 1e-6)
		rig.Near(t, fmt.Sprint(c, ": its facing"), l.Facing(guard), c.facing, 1e-6)
	}
}

func TestItsSpeedIsInTheWorldUnderAnyParent(t *testing.T) {
	path, parent := corner(false), rig.Entity("Parent", vec{5, 1, 2}, rig.With[spin.Spin](spin.Type))
	guard := follower(path, followpath.FollowPath{End: followpath.Loop, Speed: 8})
	path.Transform = scene.Transform{Position: vec{0, 1, 0}, Rotation: vec{0, 90, 0}, Scale: vec{2, 1, 5}}
	parent.Transform.Rotation, parent.Transform.Scale, guard.Parent = vec{20, 30, 40}, vec{-1, 2, 3}, parent.ID
	l := rig.Start(t, path, parent, guard)
	l.Run(60)
	rig.Near(t, "its place", l.At(guard), vec{2, 1, -6}, 1e-9)
	rig.Near(t, "its facing", l.Facing(guard), vec{1, 0, 0}, 1e-9)
}

func TestItGoesOnFromWhereItIsAfterATweak(t *testing.T) {
	path := corner(false)
	guard := follower(path, followpath.FollowPath{End: followpath.Loop, Speed: 4})
	l := rig.Start(t, path, guard)
	l.Run(60)
	l.Tweak(guard, func(e *scene.Entity) { scene.Get[followpath.FollowPath](e).Speed = 0.5 })
	l.Run(60)
	rig.Near(t, "slower", l.At(guard), vec{3, 0, 1.5}, 1e-9)
	for i, change := range []func(p *component.Path){
		func(p *component.Path) { p.Points[0] = vec{-20, 0, 0} },
		func(p *component.Path) { p.CopyHandle(0) },
		func(p *component.Path) { p.Points = slices.Delete(p.Points, 0, 2) },
	} {
		l.Tweak(path, func(e *scene.Entity) { change(scene.Get[component.Path](e)) })
		l.Run(60)
		rig.Near(t, fmt.Sprint("change ", i), l.At(guard), vec{3, 0, 2 + 0.5*float64(i)}, 1e-9)
	}
	l.Tweak(path, func(e *scene.Entity) { scene.Get[component.Path](e).Points = []vec{{7, 7, 7}} })
	l.Run(2)
	rig.Near(t, "with one point", l.At(guard), vec{7, 7, 7}, 0)
}

func TestACopyAndOneThatComesBackStartAfresh(t *testing.T) {
	path := corner(false)
	first, second := follower(path, followpath.FollowPath{End: followpath.Loop, Speed: 1}), follower(path, followpath.FollowPath{End: followpath.Loop, Speed: 2})
	l := rig.Start(t, path, first, second)
	l.Run(60)
	twin := l.Now(second).Copy()
	twin.ID = scene.NewID()
	l.Add(twin)
	l.Delete(first)
	l.Run(30)
	l.Add(first)
	l.Run(30)
	for e, want := range map[*scene.Entity]vec{first: {0.5, 0, 0}, second: {3, 0, 1}, twin: {2, 0, 0}} {
		rig.Near(t, "its place", l.At(e), want, 1e-9)
	}
}

func TestWithoutAUsablePathItStaysAndWarnsOnce(t *testing.T) {
	for want, link := range map[string]func(guard, path *scene.Entity) scene.ID{
		"has no path": func(_, _ *scene.Entity) scene.ID { return 0 },
		"deleted":     func(_, _ *scene.Entity) scene.ID { return 12345 },
		"has no Path": func(_, path *scene.Entity) scene.ID { path.Remove(component.PathType); return path.ID },
		"no points":   func(_, path *scene.Entity) scene.ID { scene.Get[component.Path](path).Points = nil; return path.ID },
	} {
		path := corner(false)
		guard := follower(path, followpath.FollowPath{End: followpath.Loop, Speed: 1})
		scene.Get[followpath.FollowPath](guard).Path = link(guard, path)
		l := rig.Start(t, path, guard)
		l.Run(3)
		if got := l.Warnings(); len(got) != 1 || !strings.Contains(got[0], want) || !strings.Contains(got[0], "Guard") || l.At(guard) != (vec{9, 9, 9}) {
			t.Errorf("%s: it is at %v, and warned %q", want, l.At(guard), got)
		}
	}
}

func TestAPathThatMovesWithItCountsAsItLayAtTheStart(t *testing.T) {
	path := corner(false)
	guard := follower(path, followpath.FollowPath{End: followpath.Stop, Speed: 5})
	path.Parent, path.Transform.Position = guard.ID, vec{}
	l := rig.Start(t, path, guard)
	l.Run(60)
	rig.Near(t, "3 m along and 2 m round the corner", l.At(guard), vec{12, 9, 11}, 1e-9)
}

func TestALiftStaysLevelAndACameraOrATiltedThingDoesNot(t *testing.T) {
	for name, c := range map[string]struct {
		to, facing  vec
		solid, tilt bool
	}{
		"straight up": {vec{0, 4, 0}, vec{0, 0, -1}, true, false},
		"a slope":     {vec{3, 4, 0}, vec{1, 0, 0}, true, false},
		"tilted":      {vec{3, 4, 0}, vec{0.6, 0.8, 0}, true, true},
		"no body":     {vec{3, 4, 0}, vec{0.6, 0.8, 0}, false, false},
	} {
		path := rig.Entity("Path", vec{}, scene.Component{Type: component.PathType, Data: &component.Path{Points: []vec{{}, c.to}}})
		lift, deck := follower(path, followpath.FollowPath{End: followpath.Stop, Speed: 2, Tilt: c.tilt}), rig.Shape("cube", vec{}, vec{1, 1, 1})
		if c.solid {
			deck.Parent = lift.ID
		}
		l := rig.Start(t, path, lift, deck)
		l.Run(30)
		rig.Near(t, name, l.Facing(lift), c.facing, 1e-9)
	}
}
