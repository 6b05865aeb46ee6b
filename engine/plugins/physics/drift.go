package physics

import (
	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/scene"
	"plinth/engine/world"
)

// A kinematic body follows its entity, so its velocity moves that, before the bodies take their turn.
func init() {
	play.Register(play.Plugin{Name: "Kinematic velocity", Moves: 44, Start: func(*play.Level) play.System { return play.Each(BodyType, drift) }})
}

func drift(s *play.Step, slot scene.Slot, b *Body2D) {
	if b.Kind != Kinematic || b.Velocity == (geom.Vec2{}) || s.World.Flags(slot)&world.Hidden != 0 {
		return
	}
	if into, solid := s.World.Matrix(s.World.Scene.Parent(slot)).Inverse(); solid {
		t := s.Move(slot)
		t.Position = t.Position.Add(into.Vector(b.Velocity.Mul(play.Seconds).Vec3(0)))
	}
}
