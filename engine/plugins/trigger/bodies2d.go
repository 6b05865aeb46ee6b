package trigger

import (
	"plinth/engine/component"
	"plinth/engine/play"
	"plinth/engine/scene"
	"plinth/engine/task"
	"plinth/engine/world"
)

func hasBody2D(w *world.World, slot scene.Slot) bool {
	return scene.Has[component.PlanarBody](w.Scene.At(slot))
}

// placeSensors gives the 2D physics the box of each trigger that has no body to be touched.
func (sys *system) placeSensors(w *world.World) {
	if sys.sensors == nil || !sys.sensors.HasBodies() {
		return
	}
	for _, e := range sys.Now {
		if t := e.Data.(*Trigger); t.Enabled && !hasBody2D(w, e.Slot) {
			sys.sensors.Place(e.Slot, t.bounds(), w.NextMatrix(e.Slot))
		}
	}
	sys.sensors.Sense()
}

func (sys *system) meetBodies2D(s *play.Step, t *Trigger) (seen visit, first scene.Slot) {
	if sys.sensors == nil || !sys.sensors.HasBodies() {
		return 0, scene.Root
	}
	w, slot := s.World, s.Subject
	solid := hasBody2D(w, slot)
	for _, v := range sys.sensors.Visitors(slot, task.Scratch[play.Visitor](s.Arena, 8)[:0]) {
		switch {
		case t.By != 0 && t.By != w.Scene.At(v.Slot).ID:
		case t.By == 0 && !solid && !v.Player && (!t.AnyBody || !v.Dynamic):
		case v.Passed:
			seen |= between
		default:
			seen |= atFirst | atLast
		}
		if seen != 0 && first == scene.Root {
			first = v.Slot
		}
	}
	return seen, first
}
