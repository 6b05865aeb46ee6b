package space

import (
	b2 "github.com/ByteArena/box2d"

	"plinth/engine/geom"
	"plinth/engine/scene"
)

// Cast returns the first solid body between two points that accept takes, or nil; and the share of the way to it.
func (s *Space) Cast(from, to geom.Vec2, accept func(scene.Slot) bool) (hit *Body, share float64) {
	if to.Sub(from).LenSqr() < 1e-12 { // which Box2D asserts
		return nil, 0
	}
	s.world.RayCast(func(f *b2.B2Fixture, _, _ b2.B2Vec2, at float64) float64 {
		b := f.GetBody().GetUserData().(*Body)
		if b.Kind == Sensor || !accept(b.Slot) {
			return -1
		}
		hit, share = b, at
		return at
	}, vec(from), vec(to))
	return hit, share
}
