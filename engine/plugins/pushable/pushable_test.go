package pushable_test

import (
	"testing"

	"plinth/engine/action"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/plugins/followpath"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/pushable"
	"plinth/engine/plugins/trigger"
	"plinth/engine/plugins/walker"
	"plinth/engine/scene"
)

type vec = geom.Vec3

func block(low, high vec) *scene.Entity { return rig.Shape("cube", low, high) }

func ground() *scene.Entity { return block(vec{-50, -1, -50}, vec{50, 0, 50}) }

// crate is a metre each way, about its middle.
func crate(at vec) *scene.Entity {
	return rig.Shape("cube", at.Sub(vec{0.5, 0.5, 0.5}), at.Add(vec{0.5, 0.5, 0.5}), rig.With[pushable.Pushable](pushable.Type))
}

func player(at vec) *scene.Entity {
	return rig.Entity("Player", at, rig.With[walker.Walker](walker.Type))
}

func moving(e *scene.Entity, way vec) (path *scene.Entity) {
	path = rig.Entity("Path", e.Transform.Position, scene.Component{Type: component.PathType, Data: &component.Path{Points: []vec{{}, way.Mul(100)}}})
	e.Set(followpath.Type, &followpath.FollowPath{Path: path.ID, Speed: way.Len(), End: followpath.Stop})
	return path
}

func TestTheyFallAndStack(t *testing.T) {
	low, middle, high := crate(vec{0, 2, 0}), crate(vec{0.3, 3.5, 0}), crate(vec{0.6, 9, 0.2})
	high.Transform.Rotation[1] = 30
	l := rig.Start(t, high, ground(), low, middle)
	l.Run(15)
	rig.Near(t, "after a quarter of a second at 20 m/s²", l.At(low), vec{0, 2 - 0.625, 0}, 1e-6)
	l.Run(120)
	for e, want := range map[*scene.Entity]vec{low: {0, 0.5, 0}, middle: {0.3, 1.5, 0}, high: {0.6, 2.5, 0.2}} {
		rig.Near(t, "at rest", l.At(e), want, 1e-3)
	}
	rig.Near(t, "its turn", l.Now(high).Transform.Rotation, vec{0, 30, 0}, 0)
	l.Delete(low)
	l.Run(60)
	rig.Near(t, "without the lowest", l.At(high), vec{0.6, 1.5, 0.2}, 1e-3)
}

func TestAWalkerPushesARowOfThemStraightUpToAWall(t *testing.T) {
	first, second, top, p := crate(vec{0.2, 0.5, -2}), crate(vec{0.2, 0.5, -4}), crate(vec{0.2, 1.5, -2}), player(vec{})
	l := rig.Start(t, ground(), first, second, top, p, block(vec{-5, 0, -9}, vec{5, 3, -8}))
	l.Hold(18+15, "forward") // it gets there in 0.3 s, and then pushes at 2 m/s
	rig.Near(t, "on its way", l.At(first), vec{0.2, 0.5, -2.5}, 0.05)
	l.Hold(400, "forward")
	for e, want := range map[*scene.Entity]vec{second: {0.2, 0.5, -7.5}, first: {0.2, 0.5, -6.5}, top: {0.2, 1.5, -6.5}, p: {0, 0, -5.7}} {
		rig.Near(t, e.Name, l.At(e), want, 2e-3)
	}
}

func TestItDropsIntoAHoleOfItsOwnSizeAndBridgesIt(t *testing.T) {
	box, p := crate(vec{0, 0.5, -2}), player(vec{})
	l := rig.Start(t, box, p, block(vec{-5, -1, -4}, vec{5, 0, 5}), block(vec{-5, -1, -30}, vec{5, 0, -5}), block(vec{-5, -2, -9}, vec{5, -1, 0}))
	l.Hold(240, "forward")
	rig.Near(t, "the crate", l.At(box), vec{0, -0.5, -4.5}, 2e-3)
	if at := l.At(p); at[2] > -8 || at[1] != 0 {
		t.Errorf("the Walker is at %.3f", at)
	}
}

func TestAStackRidesALiftAndBlocksItAtTheCeiling(t *testing.T) {
	lift, low, high, beside := block(vec{-3, -0.2, -3}, vec{3, 0, 3}), crate(vec{0, 0.5, 0}), crate(vec{0, 1.5, 0}), crate(vec{1, 0.5, 0})
	l := rig.Start(t, lift, moving(lift, vec{3, 3, 0}), low, high, beside, block(vec{-50, 8, -9}, vec{50, 9, 9}))
	l.Run(60)
	rig.Near(t, "the upper", l.At(high), vec{3, 4.5, 0}, 1e-3)
	rig.Near(t, "the one beside", l.At(beside), vec{4, 3.5, 0}, 1e-3)
	l.Run(240)
	rig.Near(t, "the upper, at the ceiling", l.At(high), vec{6, 7.5, 0}, 0.08)
	rig.Near(t, "the lift, under them", l.At(lift), l.At(high).Sub(vec{0, 1.6, 0}), 1e-3)
}

func TestAMovingWallPushesItAndTheWalkerBehindIt(t *testing.T) {
	wall, box, p := block(vec{-3, 0, -3}, vec{-2, 3, 3}), crate(vec{0, 0.5, 0}), player(vec{2, 0, 0})
	l := rig.Start(t, ground(), wall, moving(wall, vec{6, 0, 0}), box, p, block(vec{10, 0, -3}, vec{11, 3, 3}))
	l.Run(300)
	rig.Near(t, "the Walker, at the far wall", l.At(p), vec{9.7, 0, 0}, 0.1)
	rig.Near(t, "the crate", l.At(box), l.At(p).Add(vec{-0.8, 0.5, 0}), 1e-3)
	rig.Near(t, "the wall", l.At(wall), l.At(box).Add(vec{-1, 1, 0}), 1e-3)
}

func TestItPressesAPlateThatTakesAnyBody(t *testing.T) {
	for _, anyBody := range []bool{false, true} {
		plate := rig.Entity("Plate", vec{0.8, 0, 0}, rig.With(trigger.Type, func(t *trigger.Trigger) {
			t.Size, t.AnyBody, t.Enter = vec{1, 0.2, 1}, anyBody, []action.Action{{Do: action.Hide, Ease: action.Linear}}
		}))
		l := rig.Start(t, ground(), plate, crate(vec{0, 3, 0}))
		l.Run(60)
		if pressed := l.Now(plate).Hidden; pressed != anyBody {
			t.Errorf("with anyBody %v, pressed is %v", anyBody, pressed)
		}
	}
}
