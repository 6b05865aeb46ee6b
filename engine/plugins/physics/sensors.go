package physics

import (
	"slices"

	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/plugins/physics/internal/form"
	"plinth/engine/plugins/physics/internal/space"
	"plinth/engine/scene"
)

// HasBodies makes the system a [play.Sensors].
func (sys *system) HasBodies() bool { return sys.space != nil }

type sensors struct {
	all    []*sensor
	bySlot map[scene.Slot]*sensor
}

type sensor struct {
	body   *space.Body
	box    geom.Box
	matrix geom.Affine
	placed int // the step
}

// Place gives an entity a box for this step, in the space that m maps into the world. Its depth does not count.
func (sys *system) Place(slot scene.Slot, box geom.Box, m geom.Affine) {
	list, pose := &sys.sensors, form.Pose{At: m.Origin.Vec2()}
	if !pose.Valid() || !m.Within(1e30) {
		return
	}
	own := list.bySlot[slot]
	if own == nil {
		own = new(sensor)
		if list.bySlot == nil {
			list.bySlot = map[scene.Slot]*sensor{}
		}
		list.all, list.bySlot[slot] = append(list.all, own), own
	}
	if own.body == nil || own.box != box || own.matrix.Axes != m.Axes {
		if own.body != nil {
			own.body.Remove()
		}
		own.body = sys.space.Add(space.Spec{Slot: slot, Kind: space.Sensor, Form: form.Shadow(box, &m)}, pose)
	} else if own.matrix.Origin != m.Origin {
		own.body.Put(pose)
	}
	own.box, own.matrix, own.placed = box, m, sys.planned
}

// Sense finds what is in the boxes.
func (sys *system) Sense() { sys.space.Sense() }

// sweepSensors removes those that the last step did not place.
func (sys *system) sweepSensors() {
	list := &sys.sensors
	list.all = slices.DeleteFunc(list.all, func(own *sensor) bool {
		stale := own.placed < sys.planned-1
		if stale {
			own.body.Remove()
			delete(list.bySlot, own.body.Slot)
		}
		return stale
	})
	if len(list.all) == 0 {
		sys.space.Sense() // which forgets what has moved
	}
}

// Visitors appends the bodies in an entity's box; or without one, those that touch its own body. It may list one twice.
func (sys *system) Visitors(slot scene.Slot, to []play.Visitor) []play.Visitor {
	meet := func(b *space.Body, passed bool) {
		if a := sys.actorAt(b.Slot); a != nil && a.body == b {
			to = append(to, play.Visitor{Slot: b.Slot, Dynamic: a.key.body.Kind == Dynamic, Player: a.steered, Passed: passed})
		}
	}
	if own := sys.sensors.bySlot[slot]; own != nil && own.placed == sys.planned {
		for _, b := range own.body.Overlapping() {
			meet(b, false)
		}
		for _, b := range own.body.Crossed() {
			meet(b, true)
		}
	} else if a := sys.actorAt(slot); a != nil && a.body != nil {
		for c := range a.body.Contacts() {
			meet(c.Other, false)
		}
	}
	return to
}

// Cast makes the system a [play.Caster].
func (sys *system) Cast(r geom.Ray, limit float64, accept func(scene.Slot) bool) (scene.Slot, float64, bool) {
	if sys.space == nil {
		return scene.Root, 0, false
	}
	hit, share := sys.space.Cast(r.Origin.Vec2(), r.At(limit).Vec2(), accept)
	if hit == nil {
		return scene.Root, 0, false
	}
	return hit.Slot, share * limit, true
}
