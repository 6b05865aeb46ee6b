package blockout

import (
	"fmt"
	"slices"

	"plinth/engine/geom"
	"plinth/engine/plugins/blockout"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// subject is a body that is about to be reshaped. It is read before any preview, and never changes.
type subject struct {
	slot   scene.Slot
	entity *scene.Entity // a copy that has the Solid
	solid  *blockout.Solid
	body   blockout.Body // of that, with a side for each face in the order of their handles
	scale  geom.Vec3
	place  geom.Affine
}

// subjectOf takes a room as it shows, without the walls that its neighbours have in place of its own.
func subjectOf(d *edit.Document, slot scene.Slot) (s subject, err error) {
	s = subject{slot: slot, entity: d.Scene.At(slot).Copy()}
	s.scale, s.place = blockout.Metric(d.World.Matrix(slot))
	room := scene.Get[blockout.Room](s.entity)
	if shown, ok := blockout.Carved(d.World, slot); ok && room != nil {
		if s.solid, err = (&blockout.Solid{Color: room.Color}).Rebuilt(shown, s.scale, ""); err != nil {
			return s, err
		}
		s.entity.Remove(blockout.RoomType)
		s.entity.Set(blockout.SolidType, s.solid)
	} else if s.solid, err = blockout.MakeSolid(s.entity, s.scale); err != nil {
		return s, err
	}
	if s.body, err = blockout.BodyOf(s.entity, s.scale); err != nil {
		return s, fmt.Errorf("%s is damaged: %w", s.entity.Name, err)
	}
	return s, nil
}

// selectedSubjects passes over what has no body, unless nothing has.
func selectedSubjects(d *edit.Document) (all []subject, err error) {
	d.CancelGesture()
	for _, slot := range d.Selection().Slots {
		if blockout.HasBody(d.Scene.At(slot)) {
			s, err := subjectOf(d, slot)
			if err != nil {
				return nil, err
			}
			all = append(all, s)
		}
	}
	if all == nil {
		return nil, noBody(d.Scene.At(d.Selection().Active))
	}
	return all, nil
}

// newSides returns its body with room for more sides, and a function that adds one like an old one and returns its tag.
func (s *subject) newSides() (b *blockout.Body, like func(tag int) int) {
	b = &blockout.Body{Polyhedron: s.body.Polyhedron, Sides: slices.Clone(s.body.Sides)}
	made := map[int]int{}
	return b, func(tag int) int {
		if _, known := made[tag]; !known {
			made[tag], b.Sides = len(b.Sides), append(b.Sides, blockout.Side{Surface: b.Sides[tag].Surface})
		}
		return made[tag]
	}
}

// reshaped returns its record with another body. How tells this edit from others, and failure is that of making the body.
func (s *subject) reshaped(b blockout.Body, how string, failure error) (*scene.Entity, error) {
	if failure != nil {
		return nil, blockout.Refuse(s.entity, failure, &s.place)
	}
	solid, err := s.solid.Rebuilt(b, s.scale, how)
	if err != nil {
		return nil, blockout.Refuse(s.entity, err, &s.place)
	}
	e := s.entity.Copy()
	e.Set(blockout.SolidType, solid)
	return e, nil
}

// put also says so if the entity no longer follows an outline or a path.
func (s *subject) put(e *edit.Edit, next *scene.Entity) error {
	if old := e.Scene.At(s.slot); scene.Get[blockout.Room](old) != nil || scene.Get[blockout.Sweep](old) != nil {
		e.Warn("%s is a Solid now, and no longer follows its outline or its path", old.Name)
	}
	return e.Put(s.slot, next)
}
