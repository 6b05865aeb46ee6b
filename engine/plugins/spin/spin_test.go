package spin_test

import (
	"testing"

	"plinth/engine/geom"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/spin"
	"plinth/engine/scene"
)

func TestItTurnsAboutItsOwnYAndTakesItsChildrenRound(t *testing.T) {
	for tilt, want := range map[geom.Vec3]geom.Vec3{{}: {0, 0, -1}, {90, 0, 0}: {0, 1, 0}, {0, 90, 90}: {-1, 0, 0}} {
		hub, arm := rig.Entity("Hub", geom.Vec3{}, rig.With[spin.Spin](spin.Type)), rig.Entity("Arm", geom.Vec3{1, 0, 0})
		hub.Transform.Rotation, arm.Parent = tilt, hub.ID
		l := rig.Start(t, hub, arm)
		l.Run(60)
		rig.Near(t, "the arm", l.At(arm), want, 1e-9)
	}
}

func TestATweakChangesOnlyWhatItNames(t *testing.T) {
	hub := rig.Entity("Hub", geom.Vec3{}, rig.With[spin.Spin](spin.Type))
	l := rig.Start(t, hub)
	l.Run(60)
	l.Tweak(hub, func(e *scene.Entity) { e.Transform.Position[0], scene.Get[spin.Spin](e).Speed = 5, -30 })
	l.Run(60)
	rig.Near(t, "its rotation", l.Now(hub).Transform.Rotation, geom.Vec3{0, 60, 0}, 0)
	rig.Near(t, "its place", l.At(hub), geom.Vec3{5, 0, 0}, 0)
}

func TestALargeAngleWraps(t *testing.T) {
	hub := rig.Entity("Hub", geom.Vec3{}, rig.With(spin.Type, func(s *spin.Spin) { s.Speed = 3690 }))
	l := rig.Start(t, hub)
	l.Run(60)
	rig.Near(t, "its rotation", l.Now(hub).Transform.Rotation, geom.Vec3{0, 90, 0}, 0)
}
