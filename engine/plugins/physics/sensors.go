package physics

import (
	"slices"

	"plinth/engine/geom"
	"plinth/engine/play"
	"plinth/engine/plugins/physics/internal/form"
	"plinth/engine/plugins/physics/internal/space"
	"plinth/engine/scene"
)

// Sensors tells a plugin whose turn is later what the bodies of its level touch after a step.
// In each step one of its tasks places the boxes and calls Sense; after that any may call Visitors.
type Sensors struct{ sys *system }

// SensorsOf returns those of a level that runs.
func SensorsOf(l *play.Level) Sensors {
	sys, _ := l.System(pluginName).(*system)
	return Sensors{sys}
}

// Needed is false until the level has had a body. Until then nothing else may be called.
func (s Sensors) Needed() bool { return s.sys != nil && s.sys.space != nil }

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
func (s Sensors) Place(slot scene.Slot, box geom.Box, m geom.Affine) {
	list, pose := &s.sys.sensors, form.Pose{At: m.Origin.Vec2()}
	if !pose.Valid() || !m.Within(1e30) {
		return
	}
	own := list.bySlot[slot]
	if own == nil {
		if own = new(sensor); list.bySlot == nil {
			list.bySlot = map[scene.Slot]*sensor{}
		}
		list.all, list.bySlot[slot] = append(list.all, own), own
	}
	if own.body == nil || own.box != box || own.matrix.Axes != m.Axes {
		if own.body != nil {
			own.body.Remove()
		}
		own.body = s.sys.space.Add(space.Spec{Slot: slot, Kind: space.Sensor, Form: form.Shadow(box, &m)}, pose)
	} else if own.matrix.Origin != m.Origin {
		own.body.Put(pose)
	}
	own.box, own.matrix, own.placed = box, m, s.sys.planned
}

// Sense finds what is in the boxes.
func (s Sensors) Sense() { s.sys.space.Sense() }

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

// Visitor is a body that touches something.
type Visitor struct {
	Slot                scene.Slot
	Dynamic, Platformer bool
	Passed              bool // right through the box, within the step
}

// Visitors visits the bodies in an entity's box; or without one, those that touch its own body. It may visit one twice.
func (s Sensors) Visitors(slot scene.Slot, visit func(Visitor)) {
	meet := func(b *space.Body, passed bool) {
		if a := s.sys.actorAt(b.Slot); a != nil && a.body == b {
			visit(Visitor{b.Slot, a.recipe.body.Kind == Dynamic, a.steered, passed})
		}
	}
	if own := s.sys.sensors.bySlot[slot]; own != nil && own.placed == s.sys.planned {
		for _, b := range own.body.Overlapping() {
			meet(b, false)
		}
		for _, b := range own.body.Crossed() {
			meet(b, true)
		}
	} else if a := s.sys.actorAt(slot); a != nil && a.body != nil {
		for c := range a.body.Contacts() {
			meet(c.Other, false)
		}
	}
}
