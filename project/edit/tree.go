package edit

import (
	"errors"
	"fmt"

	"plinth/engine/component"
	"plinth/engine/geom"
	"plinth/engine/scene"
)

// Parent makes the selection the last children of parent, which may be
// scene.Root, and keeps its world transform. Its present children stay where they are.
func Parent(parent scene.Slot) Op {
	return OnSelection("Reparent", func(e *Edit) error {
		if err := e.checkPlace(parent, scene.Root); err != nil {
			return err
		}
		moving := make([]scene.Slot, 0, len(e.Tops))
		for _, slot := range e.Tops {
			if e.Scene.Parent(slot) != parent {
				moving = append(moving, slot)
			}
		}
		return e.reparent(moving, parent, e.Scene.LastChild(parent))
	})
}

// Reorder puts the selection among the children of parent, directly after the
// child after, or first if that is scene.Root. It keeps its world transform.
func Reorder(parent, after scene.Slot) Op {
	return OnSelection("Reorder", func(e *Edit) error {
		if err := e.checkPlace(parent, after); err != nil {
			return err
		}
		after, next := after, e.Scene.FirstChild(parent)
		for after != scene.Root && e.doc.Selected(after) {
			after = e.Scene.Previous(after)
		}
		if after != scene.Root {
			next = e.Scene.Next(after)
		}
		moving := e.Tops
		for len(moving) > 0 && moving[0] == next { // already in place
			after, next, moving = next, e.Scene.Next(next), moving[1:]
		}
		return e.reparent(moving, parent, after)
	})
}

// checkPlace refuses a place in the tree that has gone since it was pointed at, by an edit or with a preview.
func (e *Edit) checkPlace(parent, after scene.Slot) error {
	if e.Scene.At(parent) == nil || after != scene.Root && (e.Scene.At(after) == nil || e.Scene.Parent(after) != parent) {
		return errors.New("that place in the scene tree is gone")
	}
	return nil
}

// idOf returns the ID that the children of a slot name as their parent.
func (e *Edit) idOf(parent scene.Slot) scene.ID {
	if parent == scene.Root {
		return 0
	}
	return e.Scene.At(parent).ID
}

func (e *Edit) reparent(slots []scene.Slot, parent, after scene.Slot) error {
	if len(slots) == 0 {
		return nil
	}
	e.Grow(len(slots))
	target := e.Scene.Matrix(parent)
	into, solid := target.Inverse()
	gap, from, sheared := e.Gap(parent, after), scene.Slot(-1), 0
	var change geom.Affine
	for _, slot := range slots {
		entity, old := e.Scene.At(slot).Copy(), e.Scene.Parent(slot)
		entity.Parent, entity.Order = e.idOf(parent), gap.Next()
		if old != parent {
			if !solid {
				return fmt.Errorf("%s has a scale of zero, so nothing can keep its place under it", e.Scene.At(parent).Name)
			}
			if old != from {
				matrix := e.Scene.Matrix(old)
				from, change = old, into.Mul(&matrix)
			}
			if !entity.Transform.Rebase(&change) {
				sheared++
			}
		}
		if err := e.Put(slot, entity); err != nil {
			return err
		}
	}
	if sheared > 0 {
		e.Warn("the shape of %d of the entities changed: to keep it under that parent would need shear, which a Transform cannot hold", sheared)
	}
	return nil
}

// Delete removes the selection with its descendants, or the selected handles.
func Delete() Op {
	return OnSelection("Delete", func(e *Edit) error {
		if e.Selection.Component != nil {
			return e.deleteHandles()
		}
		e.Grow(len(e.Tops))
		for _, slot := range e.Tops {
			e.Delete(slot)
		}
		return nil
	})
}

// Group puts the selection under a new group, which takes the place of its first entity.
func Group(name string) Op {
	return OnSelection("Group", func(e *Edit) error {
		group := scene.NewEntity(name)
		group.Set(component.GroupType, component.GroupType.New())
		slot, err := e.groupUnder(group)
		e.Select(slot)
		return err
	})
}

// groupUnder adds an entity in the place of the first selected one, and puts the selection under it.
func (e *Edit) groupUnder(holder *scene.Entity) (scene.Slot, error) {
	first, parent := e.Tops[0], e.Scene.Parent(e.Tops[0])
	gap := e.Gap(parent, first)
	holder.Parent, holder.Order, holder.Transform.Position = e.idOf(parent), gap.Next(), e.Scene.At(first).Transform.Position
	slot, err := e.Add(holder)
	if err != nil {
		return slot, err
	}
	return slot, e.reparent(e.Tops, slot, scene.Root)
}

// Ungroup puts the children of each selected group in its place.
func Ungroup() Op {
	return OnSelection("Ungroup", func(e *Edit) error {
		for _, slot := range e.Tops {
			group := e.Scene.At(slot)
			if group.Component(component.GroupType) == nil {
				return fmt.Errorf("%s is not a group", group.Name)
			}
			var children []scene.Slot
			for child := range e.Scene.Children(slot) {
				children = append(children, child)
			}
			if err := e.reparent(children, e.Scene.Parent(slot), slot); err != nil {
				return err
			}
			e.Select(children...)
			if len(group.Components) == 1 && len(group.Unknown) == 0 && !group.IsInstance() {
				e.Delete(slot)
				continue
			}
			group = e.Scene.At(slot).Copy() // it is more than a group, and stays as the rest
			group.Remove(component.GroupType)
			if err := e.Put(slot, group); err != nil {
				return err
			}
		}
		return nil
	})
}
