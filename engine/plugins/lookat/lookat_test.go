package lookat_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/lookat"
	"plinth/engine/plugins/spin"
	"plinth/engine/plugins/walker"
	"plinth/engine/scene"
)

type vec = geom.Vec3

func watcher(at vec, look lookat.LookAt) *scene.Entity {
	return rig.Entity("Watcher", at, scene.Component{Type: lookat.Type, Data: &look})
}

func TestItTurnsWithoutRollAndUprightWithoutPitch(t *testing.T) {
	for _, c := range []struct {
		target, want vec
		upright      bool
	}{
		{vec{-2, 2, 0}, vec{45, 90, 0}, false}, {vec{-2, 2, 0}, vec{0, 90, 0}, true}, {vec{0, 3, 0}, vec{90, 0, 0}, false},
	} {
		target := rig.Entity("Target", c.target)
		e := watcher(vec{}, lookat.LookAt{Target: target.ID, Upright: c.upright})
		l := rig.Start(t, e, target)
		l.Run(2)
		rig.Near(t, "its rotation", l.Now(e).Transform.Rotation, c.want, 1e-9)
	}
}

func TestItFacesAMovingTargetUnderAnyMovingParent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	some := func(size float64) vec {
		return vec{random.Float64() - 0.5, random.Float64() - 0.5, random.Float64() - 0.5}.Mul(size)
	}
	for range 30 {
		parent, hub, target := rig.Entity("Parent", some(9), rig.With[spin.Spin](spin.Type)), rig.Entity("Hub", some(9), rig.With[spin.Spin](spin.Type)), rig.Entity("Target", some(9))
		e := watcher(some(9), lookat.LookAt{Target: target.ID})
		parent.Transform.Rotation, parent.Transform.Scale, e.Transform.Scale, e.Parent, target.Parent = some(360), some(4), some(4), parent.ID, hub.ID
		l := rig.Start(t, parent, hub, e, target)
		l.Run(3)
		rig.Near(t, "its facing", l.Facing(e), geom.Unit(l.At(target).Sub(l.At(e))), 1e-6)
	}
}

func TestWithNoTargetItFacesTheFirstWalkersEye(t *testing.T) {
	e, p := watcher(vec{0, 0.62, 0}, lookat.LookAt{}), rig.Entity("Player", vec{1, 0, 0}, rig.With(walker.Type, func(w *walker.Walker) { w.Gravity = 0 }))
	l := rig.Start(t, e, p, rig.Entity("Other", vec{}, rig.With[walker.Walker](walker.Type)))
	l.Run(1)
	rig.Near(t, "its facing", l.Facing(e), vec{math.Sqrt(0.5), math.Sqrt(0.5), 0}, 1e-9)
}

func TestWithNothingToFaceItStaysAsItIs(t *testing.T) {
	same, above, gone := rig.Entity("Same", vec{}), rig.Entity("Above", vec{0, 5, 0}), rig.Entity("Gone", vec{1, 0, 0})
	for _, look := range []lookat.LookAt{{}, {Target: 12345}, {Target: gone.ID}, {Target: same.ID}, {Target: above.ID, Upright: true}} {
		e := watcher(vec{}, look)
		e.Transform.Rotation = vec{10, 20, 30}
		l := rig.Start(t, e, same.Copy(), above.Copy(), gone.Copy())
		l.Delete(gone)
		l.Run(2)
		rig.Near(t, "its rotation", l.Now(e).Transform.Rotation, vec{10, 20, 30}, 0)
	}
}
