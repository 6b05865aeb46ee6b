package play

import "plinth/engine/scene"

// Spawn adds a copy of an entity's record as the last child of parent, or of scene.Root, once the step's tasks have ended. It has
// a new ID, which is the same in every run. Spawned, unless nil, is then given its slot, which the World has from the next step.
func (s *Step) Spawn(e *scene.Entity, parent scene.Slot, spawned func(scene.Slot)) {
	s.later(func(l *Level) error {
		slot, err := l.spawner.Spawn(l.World.Scene, e, parent)
		if err == nil && spawned != nil {
			spawned(slot)
		}
		return err
	})
}

// Destroy deletes an entity with its descendants, once the step's tasks have ended. If it was spawned, another
// may get its slot at the end of the next step, so a system must forget the slot in that one.
func (s *Step) Destroy(slot scene.Slot) {
	s.later(func(l *Level) error {
		l.destroy(slot)
		return nil
	})
}

func (l *Level) destroy(slot scene.Slot) {
	s := l.World.Scene
	if slot == scene.Root || s.At(slot) == nil {
		return
	}
	if l.Editor != nil && s.Open() != nil {
		l.Editor.Destroying(slot)
	}
	if s.At(slot) != nil {
		l.subtree = s.Subtree(l.subtree[:0], slot)
		l.spawner.Destroy(s, l.subtree)
	}
}

// Editor is what edits a level while it runs.
type Editor interface {
	// Destroying is called while a transaction is open. It must take that back if it bears on the entity or its descendants.
	Destroying(scene.Slot)
	// Follow takes the place of [world.World.Follow], and must call that.
	Follow(scene.Patch)
}
