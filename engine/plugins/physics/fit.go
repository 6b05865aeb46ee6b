package physics

import (
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// SetDefaults makes it a [component.Defaulter]: a Tilemap gets a static body of its tiles.
func (b *Body2D) SetDefaults(c scene.Context) {
	if scene.Has[component.Tiled](c.Entity) {
		b.Kind, b.Shape = Static, Tiles
	}
}

// Fit gives a box or a circle the place and size of some bounds in the entity's space.
func (b *Body2D) Fit(bounds geom.Box) {
	b.Center, b.Size = geom.RoundVec(bounds.Center()).Vec2(), geom.RoundVec(bounds.Size()).Vec2()
	if b.Shape != Circle {
		b.Shape = Box
	}
}
