package trigger_test

import (
	"testing"

	"plinth/engine/action"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/plugins/followpath"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/spin"
	"plinth/engine/plugins/trigger"
	"plinth/engine/plugins/walker"
	"plinth/engine/scene"
)

type vec = geom.Vec3

// level has a trigger of 2 m round the origin, which sets the lamp's intensity on entering
// and its range on leaving, and a Walker that floats and goes 4 m/s toward -Z.
type level struct {
	*rig.Level
	zone, lamp, player *scene.Entity
}

func start(t *testing.T, at vec, change func(*level, *trigger.Trigger), more ...*scene.Entity) *level {
	l := &level{
		zone:   rig.Entity("Zone", vec{}, rig.With[trigger.Trigger](trigger.Type)),
		lamp:   rig.Entity("Lamp", vec{}, rig.With[component.Light](component.LightType)),
		player: rig.Entity("Player", at, rig.With(walker.Type, func(w *walker.Walker) { w.Gravity = 0 })),
	}
	zone := scene.Get[trigger.Trigger](l.zone)
	zone.Enter = []action.Action{{Do: action.Set, Target: l.lamp.ID, Field: "Light.intensity", Value: "2*3"}}
	zone.Leave = []action.Action{{Do: action.Set, Target: l.lamp.ID, Field: "light.range", Value: "1,5"}}
	if change != nil {
		change(l, zone)
	}
	l.Level = rig.Start(t, append(more, l.zone, l.lamp, l.player)...)
	return l
}

// expect checks what has fired since it was last called.
func (l *level) expect(t *testing.T, entered, left bool) {
	t.Helper()
	if light := scene.Get[component.Light](l.Now(l.lamp)); light.Intensity == 6 != entered || light.Range == 1.5 != left {
		t.Errorf("with the player at %.4g, entered is %t and left is %t", l.At(l.player), light.Intensity == 6, light.Range == 1.5)
	}
	l.Tweak(l.lamp, func(e *scene.Entity) { e.Set(component.LightType, component.LightType.New()) })
}

func (l *level) put(at vec) {
	l.Tweak(l.player, func(e *scene.Entity) { e.Transform.Position = at })
	l.Run(1)
}

func TestItFiresInTheStepsInWhichABodyTouchesAndClearsIt(t *testing.T) {
	l := start(t, vec{0, 0, 2}, nil)
	for _, c := range []struct {
		steps         int
		entered, left bool
	}{{10, false, false}, {1, true, false}, {38, false, false}, {1, false, true}, {9, false, false}} {
		l.Hold(c.steps, "forward")
		l.expect(t, c.entered, c.left)
	}
}

func TestAWalkerCountsFromHeadToFootAndIsRound(t *testing.T) {
	for at, inside := range map[vec]bool{
		{0, -2.79, 0}: true, {0, -2.81, 0}: false, {0, 0.99, 0}: true, {0, 1.01, 0}: false, {1.2, 0, 1.2}: true, {1.22, 0, 1.22}: false,
	} {
		l := start(t, at, nil)
		l.Run(1)
		l.expect(t, inside, false)
	}
	for at, inside := range map[vec]bool{{0, 0, -7.2}: true, {0, 0, -7.4}: false, {0, 0, -2.6}: false} {
		l := start(t, at, func(l *level, zone *trigger.Trigger) {
			zone.Center, l.zone.Transform.Rotation, l.zone.Transform.Scale = vec{2.5, 0, 0}, vec{0, 90, 0}, vec{2, 1, 1}
		})
		l.Run(1)
		l.expect(t, inside, false)
	}
}

func TestADashCrossesAThinTriggerAndATeleportDoesNot(t *testing.T) {
	l := start(t, vec{0, 0, 0.8}, func(l *level, zone *trigger.Trigger) { zone.Size[2], scene.Get[walker.Walker](l.player).Speed = 0, 100 })
	l.Hold(1, "forward")
	l.expect(t, true, true)
	l.put(vec{0, 0, 5})
	l.expect(t, false, false)
}

func TestByWatchesOneEntitysOriginButNotItsLeapBackToTheStart(t *testing.T) {
	path := rig.Entity("Path", vec{}, scene.Component{Type: component.PathType, Data: &component.Path{Points: []vec{{-10, 0, 0}, {10, 0, 0}}}})
	ball := rig.Entity("Ball", vec{10, 0, 0}, rig.With(followpath.Type, func(f *followpath.FollowPath) { f.Path, f.Speed = path.ID, 360 }))
	l := start(t, vec{}, func(_ *level, zone *trigger.Trigger) { zone.By = ball.ID }, path, ball)
	for _, crosses := range []bool{false, true, false, false} {
		l.Run(1)
		l.expect(t, crosses, crosses)
	}
	l.Delete(ball)
	l.Run(3)
	if len(l.Warnings()) != 1 {
		t.Errorf("it warned %q", l.Warnings())
	}
}

func TestATriggerThatSweepsOverABodyFires(t *testing.T) {
	l := start(t, vec{10, 0, -1}, func(l *level, zone *trigger.Trigger) {
		zone.Center, zone.Size[2] = vec{10, 0, 0}, 0
		l.zone.Set(spin.Type, &spin.Spin{Speed: 900})
	})
	l.Run(1)
	l.expect(t, true, true)
}

func TestOnceAndEnabledLimitIt(t *testing.T) {
	l := start(t, vec{}, func(_ *level, zone *trigger.Trigger) { zone.Once, zone.Enabled = true, false })
	l.Run(1)
	l.expect(t, false, false)
	l.Tweak(l.zone, func(e *scene.Entity) { scene.Get[trigger.Trigger](e).Enabled = true })
	for _, first := range []bool{true, false} {
		l.put(vec{})
		l.expect(t, first, false)
		l.put(vec{9, 0, 0})
		l.expect(t, false, first)
	}
}

func TestStartingInsideIsEnteringButSwitchesNoScene(t *testing.T) {
	l := start(t, vec{}, func(_ *level, zone *trigger.Trigger) {
		zone.Once, zone.Enter = true, append(zone.Enter, action.Action{Do: action.Switch, Scene: "hall"})
	})
	for i, want := range []string{"", "hall", ""} {
		l.put(vec{})
		l.put(vec{9, 0, 0})
		l.expect(t, i == 0, i == 0)
		if l.TakeSwitch() != want {
			t.Errorf("visit %d did not ask for %q", i, want)
		}
	}
}

func TestAWalkerThatIsHiddenOrDeletedHasLeft(t *testing.T) {
	l := start(t, vec{}, nil)
	for _, hidden := range []bool{false, true, false} {
		l.Tweak(l.player, func(e *scene.Entity) { e.Hidden = hidden })
		l.Run(1)
		l.expect(t, !hidden, hidden)
	}
	l.Delete(l.player)
	l.Run(1)
	l.expect(t, false, true)
}

func TestDraggingAFaceLeavesTheOppositeOneAndStopsShortOfIt(t *testing.T) {
	for _, c := range []struct {
		face             int
		to, center, size vec
	}{
		{1, vec{3, 7, 7}, vec{1, 0, 0}, vec{4, 2, 2}},
		{2, vec{0, 0.5, 0}, vec{0, 0.75, 0}, vec{2, 0.5, 2}},
		{5, vec{0, 0, -9}, vec{0, 0, -0.995}, vec{2, 2, 0.01}},
	} {
		zone := trigger.Type.New().(*trigger.Trigger)
		var handled scene.Handled = zone
		if err := handled.SetTransform(scene.Context{}, c.face, geom.At(c.to)); err != nil || zone.Center != c.center || zone.Size != c.size {
			t.Errorf("face %d: got %v and %v (%v)", c.face, zone.Center, zone.Size, err)
		}
	}
}
