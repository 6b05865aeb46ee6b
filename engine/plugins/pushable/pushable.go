// Package pushable lets things fall, stack, ride and be pushed in 3D.
package pushable

import (
	"errors"

	"plinth/engine/collision"
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/plugins/internal/aim"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// Pushable is the upright box round what collides of its entity and its descendants. It never tumbles.
type Pushable struct {
	Speed   float64 `unit:"m/s" range:"0,100" help:"The fastest that a Walker can push it. With 0 it only falls and rides."`
	Gravity float64 `unit:"m/s²" range:"0,1000" step:"0.05" help:"How hard it is pulled down."`
}

// Type is the schema of [Pushable].
var Type = schema.Register(Pushable{Speed: 2, Gravity: 20}, schema.Info{
	Help: "Falls, stacks, rides and is pushed, as an upright box. It does not tumble.", Icon: "pushable",
})

// Prop makes it a [component.Prop].
func (*Pushable) Prop() {}

// Check makes it [component.Checked].
func (*Pushable) Check(c scene.Context) error {
	switch {
	case scene.Has[component.Character](c.Entity) || scene.Has[component.PlanarBody](c.Entity):
		return errors.New("the entity has another body, which moves it too; remove one of the two")
	case c.Scene == nil || c.Scene.Get(c.Entity.ID) == nil:
		return nil
	case component.Scene2DOf(c.Scene).Enabled:
		return errors.New("it works only in 3D; in a 2D scene, use a Body2D")
	case aim.Bodiless(c.Scene, c.Scene.Slot(c.Entity.ID)):
		return errors.New("there is nothing to push; give the entity a Model or a Collider")
	}
	return nil
}

// Keyframes makes it a [plinth/engine/reach.Mover].
func (*Pushable) Keyframes(*world.World, scene.Slot) ([]scene.Transform, bool) { return nil, true }

// CrateBounds makes it a [plinth/engine/reach.Crate].
func (*Pushable) CrateBounds(w *world.World, slot scene.Slot) geom.Box {
	return collision.Of(w).SubtreeBounds(slot, new(geom.Identity()))
}
