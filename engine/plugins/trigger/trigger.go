// Package trigger runs actions when something enters or leaves a box.
package trigger

import (
	"slices"

	"plinth/engine/action"
	"plinth/engine/debugdraw"
	"plinth/engine/geom"
	"plinth/engine/internal/box"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Trigger is a box that watches for a Walker or a Platformer, or for one entity. It works while it is hidden too.
type Trigger struct {
	Center  geom.Vec3       `unit:"m" help:"Of the box, in the entity's space."`
	Size    geom.Vec3       `unit:"m" range:"0," help:"Of the box. Click a face's handle in the viewport to drag it."`
	Enabled bool            `help:"While this is off, nothing enters or leaves."`
	Once    bool            `help:"Acts only on the first entering and the first leaving."`
	By      schema.EntityID `unset:"The player" help:"The entity whose origin sets it off. With none, any Walker or Platformer. A Walker, a Pushable or a Body2D counts with its whole body."`
	AnyBody bool            `help:"With none named, every Pushable and dynamic Body2D sets it off too, as a crate does a pressure plate."`
	Enter   []action.Action `help:"What happens on entering, in order."`
	Leave   []action.Action `help:"What happens on leaving, in order."`
}

// Type is the schema of [Trigger].
var Type = schema.Register(Trigger{Size: geom.Vec3{2, 2, 2}, Enabled: true},
	schema.Info{Help: "A box that runs actions when something enters or leaves it. With a Body2D, it runs them when another body touches that.", Icon: "trigger", Kind: true})

func (t *Trigger) bounds() geom.Box { return box.Of(t.Center, t.Size) }

// Handles has one for each face.
func (t *Trigger) Handles(scene.Context) []scene.Motions { return box.Handles() }

// CanEdit is true for every face.
func (t *Trigger) CanEdit(_ scene.Context, face int) bool { return box.Has(face) }

// Transform returns the middle of a face.
func (t *Trigger) Transform(_ scene.Context, face int) geom.Transform {
	return box.Handle(t.bounds(), face)
}

// SetTransform moves a face, and leaves the opposite one where it is.
func (t *Trigger) SetTransform(_ scene.Context, face int, to geom.Transform) error {
	box.Drag(t.bounds(), face, to.Position, &t.Center, &t.Size)
	return nil
}

// Sketch draws the box.
func (t *Trigger) Sketch(b *debugdraw.Buffer, m *geom.Affine, s debugdraw.Style) {
	b.Box(t.bounds(), m, s)
}

// FormatVersion is that of a [component.Versioned].
func (t *Trigger) FormatVersion() int {
	version := 1
	for _, a := range t.Actions() {
		version = max(version, a.FormatVersion())
	}
	return version
}

// Sensed makes it a [component.Sensor].
func (t *Trigger) Sensed() (geom.Box, scene.ID) { return t.bounds(), t.By }

// Entrance makes it a [reach.Entrance].
func (t *Trigger) Entrance() (actions []action.Action, always, forPlayer bool) {
	return t.Enter, t.Enabled && !t.Once, !t.AnyBody
}

// Actions makes it an [action.Holder].
func (t *Trigger) Actions() []action.Action { return slices.Concat(t.Enter, t.Leave) }
