// Package lookat keeps entities turned toward others.
package lookat

import (
	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/plugins/internal/aim"
	"plinth/engine/plugins/internal/each"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/engine/world"
)

// LookAt turns its entity to a target.
type LookAt struct {
	Target  schema.EntityID `unset:"The player" help:"What to face. With none, the first Walker's eye."`
	Upright bool            `help:"Turns only about the vertical, and never tilts."`
	Flip    bool            `help:"Turns its back to the target. The front is +Z for an imported model, and otherwise -Z."`
}

// Type is the schema of [LookAt].
var Type = schema.Register(LookAt{}, schema.Info{Help: "Keeps the entity turned to a target while the level runs.", Icon: "lookat"})

// FormatVersion makes it [component.Versioned]. The first would not flip.
func (l *LookAt) FormatVersion() int {
	if l.Flip {
		return 2
	}
	return 1
}

func init() { play.Register(play.Plugin{Name: "LookAt", Moves: 50, Start: start}) }

type system struct {
	*each.Mover[LookAt, struct{}]
	characters []*schema.Type
	player     scene.Slot
}

func start(l *play.Level) play.System {
	sys := &system{characters: schema.Implementing[component.Character]()}
	sys.Mover = each.NewMover(l, Type, 512, sys.turn)
	return sys
}

func (sys *system) Plan(f *play.Frame) {
	sys.player = f.World.First(sys.characters...)
	sys.Mover.Plan(f)
}

func (sys *system) turn(s *play.Step, slot scene.Slot, look *LookAt, _ *struct{}, move *each.Move) {
	target, found := sys.target(s.World, slot, look)
	parent := s.World.NextMatrix(s.World.Scene.Parent(slot))
	if inverse, solid := parent.Inverse(); found && solid {
		direction := target.Sub(parent.Point(move.Position))
		if look.Upright {
			direction[1] = 0
		}
		aim.Along(&move.Transform, &inverse, direction.Mul(aim.Front(s.World, slot, look.Flip)))
	}
}

func (sys *system) target(w *world.World, from scene.Slot, look *LookAt) (geom.Vec3, bool) {
	slot := sys.player
	if look.Target != 0 {
		slot = w.Scene.Slot(look.Target)
	}
	if slot == scene.Root || slot == from || w.Scene.At(slot) == nil {
		return geom.Vec3{}, false
	}
	at := w.NextMatrix(slot).Origin
	if look.Target == 0 {
		character, _ := scene.Find[component.Character](w.Scene.At(slot))
		at[1] += character.EyeHeight()
	}
	return at, true
}

// Keyframes makes it a [plinth/engine/reach.Mover].
func (*LookAt) Keyframes(*world.World, scene.Slot) ([]scene.Transform, bool) { return nil, true }
