package trigger_test

import (
	"testing"

	"plinth/engine/action"
	"plinth/engine/geom"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/physics"
	"plinth/engine/plugins/trigger"
	"plinth/engine/scene"
)

// flyer is a weightless box of 1 m that flies along X.
func flyer(x, speed float64) *scene.Entity {
	return rig.Entity("Flyer", geom.Vec3{x, 0, 0}, rig.With(physics.BodyType, func(b *physics.Body2D) { b.Gravity, b.Velocity[0] = 0, speed }))
}

// signal returns a trigger at the origin, and an entity that is visible while something is in that.
func signal(change func(*trigger.Trigger)) (zone, sign *scene.Entity) {
	sign = rig.Entity("Sign", geom.Vec3{})
	sign.Hidden = true
	return rig.Entity("Zone", geom.Vec3{}, rig.With(trigger.Type, func(t *trigger.Trigger) {
		t.Enter, t.Leave = []action.Action{{Do: action.Show, Target: sign.ID}}, []action.Action{{Do: action.Hide, Target: sign.ID}}
	}, change)), sign
}

func wantSign(t *testing.T, l *rig.Level, steps int, sign *scene.Entity, shown bool) {
	t.Helper()
	l.Run(steps)
	if l.Now(sign).Hidden == shown {
		t.Errorf("after %d steps it is inside: %v", l.Steps, !shown)
	}
}

func TestABody2DEntersAndLeavesWithItsWholeShape(t *testing.T) {
	box := flyer(-2.55, 6) // it touches from X = -1.5 to 1.5
	zone, sign := signal(func(t *trigger.Trigger) { t.By = box.ID })
	l := rig.Start(t, zone, sign, box)
	wantSign(t, l, 10, sign, false)
	wantSign(t, l, 1, sign, true)
	wantSign(t, l, 29, sign, true)
	wantSign(t, l, 1, sign, false)
}

func TestOnlyAPlatformerSetsItOffUnlessAnyBodyMay(t *testing.T) {
	for _, c := range []struct{ platformer, anyBody bool }{{false, false}, {true, false}, {false, true}} {
		box := flyer(0, 0)
		if c.platformer {
			box.Set(physics.PlatformerType, physics.PlatformerType.New())
		}
		zone, sign := signal(func(t *trigger.Trigger) { t.AnyBody = c.anyBody })
		l := rig.Start(t, zone, sign, box)
		wantSign(t, l, 120, sign, c.platformer || c.anyBody) // by when a crate is asleep
		l.Delete(box)
		wantSign(t, l, 1, sign, false)
	}
}

func TestATriggerThatIsMovedOntoAStaticBodyFindsIt(t *testing.T) {
	wall := flyer(10, 0)
	scene.Get[physics.Body2D](wall).Kind = physics.Static
	zone, sign := signal(func(t *trigger.Trigger) { t.By = wall.ID })
	l := rig.Start(t, zone, sign, wall)
	wantSign(t, l, 2, sign, false)
	l.Tweak(zone, func(e *scene.Entity) { e.Transform.Position[0] = 9 })
	wantSign(t, l, 1, sign, true)
	l.Tweak(wall, func(e *scene.Entity) { scene.Get[physics.Body2D](e).Friction = 1 })
	wantSign(t, l, 1, sign, true)
	l.Tweak(wall, func(e *scene.Entity) { e.Hidden = true })
	wantSign(t, l, 1, sign, false)
}

func TestAFastBody2DDoesNotSlipThroughAThinTrigger(t *testing.T) {
	zone, sign := signal(func(t *trigger.Trigger) { t.AnyBody, t.Size[0], t.Leave = true, 0, nil })
	wantSign(t, rig.Start(t, zone, sign, flyer(-3, 119)), 3, sign, true)
}

func TestATriggerWithABody2DFiresOnTouch(t *testing.T) {
	zone, sign := signal(func(t *trigger.Trigger) { t.Size = geom.Vec3{9, 9, 9} })
	zone.Set(physics.BodyType, rig.With(physics.BodyType, func(b *physics.Body2D) { b.Kind, b.Bounce = physics.Static, 1 }).Data)
	l := rig.Start(t, zone, sign, flyer(-2.05, 6))
	wantSign(t, l, 10, sign, false)
	wantSign(t, l, 1, sign, true)
	wantSign(t, l, 5, sign, false)
}
