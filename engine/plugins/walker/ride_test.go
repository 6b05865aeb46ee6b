package walker_test

import (
	"testing"

	"plinth/engine/component"
	"plinth/engine/plugins/collider"
	"plinth/engine/plugins/followpath"
	"plinth/engine/plugins/internal/rig"
	"plinth/engine/plugins/spin"
	"plinth/engine/scene"
)

// carried makes an entity go from where it is by a way in each second.
func carried(e *scene.Entity, way vec) (path *scene.Entity) {
	path = rig.Entity("Path", e.Transform.Position, scene.Component{Type: component.PathType, Data: &component.Path{Points: []vec{{}, way.Mul(100)}}})
	e.Set(followpath.Type, &followpath.FollowPath{Path: path.ID, Speed: way.Len(), End: followpath.Stop})
	return path
}

func platform() *scene.Entity { return block(vec{-3, -1, -3}, vec{3, 0, 3}) }

func TestItRidesAPlatformWithoutLagging(t *testing.T) {
	for _, way := range []vec{{3, 0, 0}, {0, 5, 0}, {0, -30, 4}} {
		for _, kind := range []string{"mesh", "hidden box", "parent"} {
			p, deck := player(vec{}), platform()
			switch kind {
			case "hidden box":
				deck.Set(collider.Type, collider.Type.New())
				deck.Hidden = true
			case "parent":
				p.Parent, p.Transform.Position = deck.ID, vec{0, 0.5, 0}
			}
			l := rig.Start(t, p, deck, carried(deck, way))
			l.Run(60)
			rig.Near(t, kind, l.At(p), way, 1e-6)
			l.Hold(30, "forward")
			rig.Near(t, kind+", walking", l.At(p), way.Mul(1.5).Add(vec{0, 0, -2}), 1e-6)
		}
	}
}

func TestAJumpOnAMovingPlatformLandsWhereItBegan(t *testing.T) {
	p, deck := player(vec{}), platform()
	l := rig.Start(t, p, deck, carried(deck, vec{6, 0, 0}))
	l.Run(10)
	l.Hold(50, "jump")
	rig.Near(t, "its feet", l.At(p), vec{6, 0, 0}, 0.11)
}

func TestItTurnsWithAPlatformThatSpins(t *testing.T) {
	for _, child := range []bool{false, true} {
		p, hub, deck := player(vec{2, 0, 0}), rig.Entity("Hub", vec{}, rig.With[spin.Spin](spin.Type)), platform()
		deck.Parent = hub.ID
		if child {
			p.Parent = hub.ID
		}
		l := rig.Start(t, p, hub, deck)
		l.Run(60)
		rig.Near(t, "its feet", l.At(p), vec{0, 0, -2}, 1e-6)
		rig.Near(t, "its facing", l.Facing(p), vec{-1, 0, 0}, 1e-6)
	}
}

func TestItGoesWithAFloorThatIsDraggedAndFallsWithoutOne(t *testing.T) {
	p, deck := player(vec{}), platform()
	l := rig.Start(t, p, deck)
	l.Run(1)
	l.Tweak(deck, func(e *scene.Entity) { e.Transform.Position = vec{10, 4.5, 0} })
	l.Run(1)
	rig.Near(t, "dragged", l.At(p), vec{10, 5, 0}, 1e-6)
	l.Delete(deck)
	l.Run(30)
	rig.Near(t, "deleted", l.At(p), vec{10, 2.5, 0}, 1e-6)
}

func TestAMovingWallPushesIt(t *testing.T) {
	p, wall := player(vec{}), block(vec{-2, 0, -2}, vec{-1, 3, 2})
	l := rig.Start(t, ground(), p, wall, carried(wall, vec{3, 0, 0}))
	l.Run(60)
	rig.Near(t, "its feet", l.At(p), vec{2.3, 0, 0}, 0.051)
}
