package trigger

import (
	"plinth/engine/plugins/physics"
	"plinth/engine/scene"
	"plinth/engine/world"
)

func hasBody2D(w *world.World, slot scene.Slot) bool {
	return w.Scene.At(slot).Component(physics.BodyType) != nil
}

// placeSensors gives the 2D physics the box of each trigger that has no body to be touched.
func (sys *system) placeSensors(w *world.World) {
	if !sys.sensors.Needed() {
		return
	}
	for _, e := range sys.Now {
		if t := e.Data.(*Trigger); t.Enabled && !hasBody2D(w, e.Slot) {
			sys.sensors.Place(e.Slot, t.bounds(), w.NextMatrix(e.Slot))
		}
	}
	sys.sensors.Sense()
}

func (sys *system) meetBodies2D(w *world.World, slot scene.Slot, t *Trigger) (seen visit) {
	if !sys.sensors.Needed() {
		return 0
	}
	solid := hasBody2D(w, slot)
	sys.sensors.Visitors(slot, func(v physics.Visitor) {
		switch {
		case t.By != 0 && t.By != w.Scene.At(v.Slot).ID:
		case t.By == 0 && !solid && !v.Platformer && (!t.AnyBody || !v.Dynamic):
		case v.Passed:
			seen |= between
		default:
			seen |= atFirst | atLast
		}
	})
	return seen
}
