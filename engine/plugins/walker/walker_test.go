package walker_test

import (
	"math"
	"testing"

	"plinth/engine/geom"
	"plinth/engine/plugins/collider"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/walker"
	"plinth/engine/scene"
)

func TestItWalksAndRunsAtItsSpeedTheWayThatItFaces(t *testing.T) {
	p := player(vec{})
	l := rig.Start(t, ground(), p)
	l.Hold(60, "forward")
	rig.Near(t, "walking", l.At(p), vec{0, 0, -4}, 1e-6)
	l.Hold(30, "right", "run")
	rig.Near(t, "running", l.At(p), vec{4, 0, -4}, 1e-6)
	l.Hold(60, "back", "left")
	rig.Near(t, "diagonally", l.At(p), vec{4 - math.Sqrt(8), 0, -4 + math.Sqrt(8)}, 1e-6)
	l.Hold(36, "turnLeft")
	from := l.At(p)
	l.Hold(15, "forward")
	rig.Near(t, "after a turn", l.At(p).Sub(from), vec{-1, 0, 0}, 1e-6)
	rig.Near(t, "its rotation", l.Now(p).Transform.Rotation, vec{0, 90, 0}, 1e-6)
}

func TestTheViewIsFromTheFirstVisibleWalkersEye(t *testing.T) {
	hidden, first, second := player(vec{9, 0, 0}), player(vec{1, 0, 2}, func(w *walker.Walker) { w.FOV = 75 }), player(vec{5, 0, 0})
	hidden.Hidden, first.Transform.Rotation[1] = true, -90
	l := rig.Start(t, ground(), hidden, first, second)
	v := view(t, l)
	rig.Near(t, "before a step", v.Pose.Origin, vec{1, 1.62, 2}, 1e-9)
	rig.Near(t, "forward", v.Forward(), vec{1, 0, 0}, 1e-9)
	if v.FOV != 75 || !l.Steered() {
		t.Errorf("the field of view is %g", v.FOV)
	}
	l.Hold(12, "lookUp", "forward")
	v = view(t, l)
	rig.Near(t, "looking up", v.Forward(), vec{math.Sqrt(0.75), 0.5, 0}, 1e-9)
	rig.Near(t, "the entity", l.Now(first).Transform.Rotation, vec{0, -90, 0}, 0)
	rig.Near(t, "the other", l.At(second), vec{5, 0, 0}, 0)
	l.Hold(100, "lookDown")
	if view(t, l).Pose.Axes[1][1] <= 0 {
		t.Error("it looks down until it is upside down")
	}
	l.Delete(first)
	rig.Near(t, "the next player", view(t, l).Pose.Origin, vec{5, 1.62, 0}, 1e-9)
	l.Delete(second)
	if l.Steered() {
		t.Error("a hidden Walker has the camera")
	}
}

func highest(l *rig.Level, e *scene.Entity, steps int, actions ...string) float64 {
	top := math.Inf(-1)
	for range steps {
		l.Hold(1, actions...)
		top = max(top, l.At(e)[1])
	}
	return top
}

func TestAJumpReachesItsHeightOrTheCeiling(t *testing.T) {
	for ceiling, want := range map[float64]float64{9: 1, 2.2: 0.4} {
		p := player(vec{})
		l := rig.Start(t, ground(), p, rig.Shape("plane", vec{-2, ceiling - 1, -2}, vec{2, ceiling + 1, 2}))
		l.Run(1)
		if math.Abs(highest(l, p, 60, "jump")-want) > 0.005 || l.At(p) != (vec{}) {
			t.Errorf("under a ceiling at %g it did not reach %g, or ended at %v", ceiling, want, l.At(p))
		}
	}
}

func TestItFallsByGravityAndNeverThroughAThinFloor(t *testing.T) {
	p := player(vec{0, 500, 0})
	l := rig.Start(t, ground(), p)
	l.Run(60)
	rig.Near(t, "after a second", l.At(p), vec{0, 490, 0}, 1e-6)
	l.Run(600)
	rig.Near(t, "in the end", l.At(p), vec{}, 1e-6)
}

func TestItStandsOnAFloorThatItWasPlacedIn(t *testing.T) {
	for _, depth := range []float64{0.01, 0.3, 0.6} {
		p := player(vec{0, -depth, 0})
		l := rig.Start(t, block(vec{-5, -0.2, -5}, vec{5, 0, 5}), p)
		l.Run(1)
		rig.Near(t, "its feet", l.At(p), vec{}, 1e-6)
	}
}

func TestItGetsOutOfWhatItWasPlacedIn(t *testing.T) {
	beside, within := player(vec{0, 0, 0.2}), player(vec{})
	l := rig.Start(t, ground(), block(vec{-5, 0, -0.1}, vec{5, 3, 0.1}), beside)
	l.Run(1)
	rig.Near(t, "pushed out", l.At(beside), vec{0, 0, 0.4}, 1e-3)
	l = rig.Start(t, ground(), block(vec{-0.5, 1.5, -0.5}, vec{0.5, 3, 0.5}), within)
	l.Hold(30, "back")
	if l.At(within)[2] < 1 {
		t.Errorf("it is stuck at %v", l.At(within))
	}
}

func TestItIsPutBackAfterFallingFarBelowTheLevel(t *testing.T) {
	p, hat := player(vec{1, 0, 0}), block(vec{-0.2, 1.8, -0.2}, vec{0.2, 2, 0.2})
	hat.Parent = p.ID
	l := rig.Start(t, block(vec{-2, -1, -2}, vec{2, 0, 2}), block(vec{50, -80, 0}, vec{51, -79, 1}), p, hat)
	l.Hold(45, "forward")
	lowest := 0.0
	for range 300 {
		l.Run(1)
		lowest = min(lowest, l.At(p)[1])
	}
	rig.Near(t, "its feet", l.At(p), vec{1, 0, 0}, 1e-6)
	if lowest > -109 || lowest < -111 {
		t.Errorf("it fell to %g, and not 30 m below the lowest thing", lowest)
	}
}

func TestItFollowsATweakOfItsPositionAndForgetsItsFall(t *testing.T) {
	p := player(vec{0, 100, 0})
	l := rig.Start(t, ground(), p)
	l.Run(120)
	l.Tweak(p, func(e *scene.Entity) { e.Transform.Position = vec{7, 20, 0} })
	l.Run(30)
	l.Tweak(p, func(e *scene.Entity) { e.Name = "Renamed" })
	l.Run(30)
	rig.Near(t, "its feet", l.At(p), vec{7, 10, 0}, 1e-6)
}

func TestItIgnoresItsOwnGeometryAndItsDescendants(t *testing.T) {
	p, shield := block(vec{-0.5, -0.5, -0.5}, vec{0.5, 0.5, 0.5}, rig.With[walker.Walker](walker.Type)), block(vec{-1, 0, -0.4}, vec{1, 2, -0.2})
	shield.Parent = p.ID
	shield.Set(collider.Type, collider.Type.New())
	l := rig.Start(t, ground(), p, shield)
	l.Hold(60, "forward")
	rig.Near(t, "its feet", l.At(p), vec{0, 0, -4}, 1e-6)
}

func TestItWalksAndTurnsInTheWorldUnderAnyParent(t *testing.T) {
	parent, p := rig.Entity("Parent", vec{1, 0, 1}), player(vec{})
	parent.Transform.Rotation, parent.Transform.Scale, p.Parent = vec{0, 90, 0}, vec{-3, 2, 3}, parent.ID
	l := rig.Start(t, ground(), parent, p)
	l.Hold(60, "forward")
	rig.Near(t, "its feet", l.At(p), vec{-3, 0, 1}, 1e-6)
	l.Hold(36, "turnLeft")
	rig.Near(t, "its facing", l.Facing(p), vec{0, 0, 1}, 1e-6)
}

func TestWhatCollidesGoesByCollidersAndNotByLooks(t *testing.T) {
	const through, atFace, atBox = -8, -1.7, -0.7
	shaped := func(shape collider.Shape, size geom.Vec3) []scene.Component {
		return []scene.Component{{Type: collider.Type, Data: &collider.Collider{Shape: shape, Size: size}}}
	}
	for name, c := range map[string]struct {
		components                []scene.Component
		hidden, concealed, locked bool
		stops                     float64
	}{
		"plain":       {stops: atFace},
		"hidden":      {hidden: true, stops: through},
		"concealed":   {concealed: true, locked: true, stops: atFace},
		"none":        {components: shaped(collider.None, vec{}), stops: through},
		"hidden mesh": {components: shaped(collider.Mesh, vec{}), hidden: true, stops: atFace},
		"hidden box":  {components: shaped(collider.Box, vec{}), hidden: true, stops: atFace},
		"larger box":  {components: shaped(collider.Box, vec{0, 0, 2}), stops: atBox},
	} {
		p, thing := player(vec{}), block(vec{-1, 0, -4}, vec{1, 2, -2}, c.components...)
		thing.Hidden, thing.Locked = c.hidden, c.locked
		l := rig.Start(t, ground(), p, thing)
		l.World.Conceal([]scene.Slot{l.Slot(thing)}, c.concealed)
		l.Hold(120, "forward")
		rig.Near(t, name, l.At(p), vec{0, 0, c.stops}, 1e-3)
	}
}

func TestABoxWithoutGeometryIsAWallForAsLongAsItIsThere(t *testing.T) {
	p, wall := player(vec{}), rig.Entity("Wall", vec{0, 0.5, -2}, rig.With[collider.Collider](collider.Type))
	l := rig.Start(t, ground(), p)
	l.Run(1)
	l.Add(wall)
	l.Hold(60, "forward")
	rig.Near(t, "added", l.At(p), vec{0, 0, -1.2}, 1e-3)
	l.Tweak(wall, func(e *scene.Entity) { e.Transform.Position[2] = -3 })
	l.Hold(60, "forward")
	rig.Near(t, "moved", l.At(p), vec{0, 0, -2.2}, 1e-3)
	l.Delete(wall)
	l.Hold(60, "forward")
	rig.Near(t, "deleted", l.At(p), vec{0, 0, -6.2}, 1e-3)
}
