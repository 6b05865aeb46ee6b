package action

import (
	"fmt"
	"math"

	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/scene"
)

// intoParent maps the world into the space that an entity's Transform lies in.
func intoParent(s *play.Step, slot scene.Slot) (geom.Affine, error) {
	parent := s.World.NextMatrix(s.World.Scene.Parent(slot))
	into, solid := parent.Inverse()
	if !solid {
		return into, fmt.Errorf("the parent of %s has a scale of 0", s.World.Scene.At(slot).Name)
	}
	return into, nil
}

// MoveTo puts an entity at a point of the world, without passing the places on the way.
func MoveTo(s *play.Step, slot scene.Slot, point geom.Vec3) error {
	into, err := intoParent(s, slot)
	if err == nil {
		s.Teleport(slot).Position = geom.RoundVec(into.Point(point))
	}
	return err
}

// Face turns an entity's -Z along a direction in the world, and keeps it upright. In a 2D scene it turns its X, about Z.
func Face(s *play.Step, slot scene.Slot, direction geom.Vec3) error {
	into, err := intoParent(s, slot)
	if err != nil || direction == (geom.Vec3{}) {
		return err
	}
	d := into.Vector(direction)
	turn := geom.Vec3{geom.Atan2(d[1], math.Sqrt(d[0]*d[0]+d[2]*d[2])), geom.Atan2(-d[0], -d[2]), 0}
	if s.World.Is2D() {
		turn = geom.Vec3{0, 0, geom.Atan2(d[1], d[0])}
	}
	s.Move(slot).Rotation = geom.RoundVec(turn)
	return nil
}
