package edit

import (
	"fmt"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/prefab"
)

// Replace makes the selection show what a new entity does, which is a model, a sprite or a prefab instance.
// Transforms, names and children stay, and so do the components that are an entity's own.
func Replace(with *scene.Entity) Op {
	return OnSelection("Replace", func(e *Edit) error {
		e.Grow(len(e.Selection.Slots))
		relinks := map[scene.ID]scene.ID{}
		for _, slot := range slices.Backward(e.Selection.Slots) { // inner entities before their instances
			if err := e.replace(slot, with, relinks); err != nil {
				return err
			}
		}
		return e.Relink(relinks)
	})
}

// Replace is the operation of that name for one entity.
func (e *Edit) Replace(slot scene.Slot, with *scene.Entity) error {
	relinks := map[scene.ID]scene.ID{}
	if err := e.replace(slot, with, relinks); err != nil {
		return err
	}
	return e.Relink(relinks)
}

// replace records in relinks the inner entities that go on under another ID.
func (e *Edit) replace(slot scene.Slot, with *scene.Entity, relinks map[scene.ID]scene.ID) error {
	old := e.Scene.At(slot)
	switch {
	case old.Inner() && e.doc.Selected(e.Scene.Slot(old.Prefab.Instance)):
		return nil
	case old.Inner() && (old.IsInstance() || with.IsInstance()):
		return fmt.Errorf("%s is a part of an instance; replace it in the prefab, or unpack the instance", old.Name)
	case e.doc.Running() && (old.IsInstance() || with.IsInstance()):
		return ErrPlaying
	case old.IsInstance() && with.IsInstance() && e.doc.instances.Template(old).Name == e.doc.instances.Template(with).Name && !e.doc.instances.Foreign(old):
		return nil
	case old.IsInstance() && with.IsInstance():
		if s := e.doc.instances.SwapForVariant(old, with.Prefab.PrefabRef); s != nil {
			s.NewIDs(relinks)
			return e.swapForVariant(slot, with, s)
		}
	}
	next, was := old.Copy(), scene.Get[component.Model](old)
	var overrides []scene.Override
	if old.IsInstance() {
		if err := e.liftAdded(slot); err != nil {
			return err
		}
		next, overrides = e.ownPart(old, with)
	}
	if sprite, _ := component.HeldAsset(next, asset.ImageKind); sprite != nil && was == nil { // it was what showed
		next.Remove(sprite)
	}
	next.Remove(component.ModelType)
	if with.IsInstance() || was != nil && was.Asset.Builtin() { // a primitive's colour would cover a model's own
		next.Remove(component.MaterialType)
	}
	if with.IsInstance() {
		if err := e.makeRoom(slot, e.doc.instances.Template(with).LastOrder()); err != nil {
			return err
		}
		own := next
		next = prefab.Restated(own, scene.Prefab{PrefabRef: with.Prefab.PrefabRef, Overrides: overrides})
		next.Hidden, next.Components, next.Unknown = own.Hidden, own.Components, own.Unknown
	}
	for _, c := range with.Components {
		if c.Type != component.MaterialType || next.Component(c.Type) == nil {
			next.Set(c.Type, c.Data)
		}
	}
	return e.Put(slot, next)
}

// swapForVariant makes an instance one of a variant of its prefab.
func (e *Edit) swapForVariant(root scene.Slot, with *scene.Entity, s *prefab.VariantSwap) error {
	changes, err := e.doc.instances.Changes(e.Scene, root, "")
	if err != nil {
		return err
	}
	var lifted []scene.Slot
	for _, c := range changes {
		if c.Child == scene.Root {
			continue
		}
		attached := s.Attach(e.Scene.At(c.Child))
		if attached == nil {
			lifted = append(lifted, c.Child)
		} else if err := e.Put(c.Child, attached); err != nil {
			return err
		}
	}
	if err := e.lift(root, lifted); err != nil {
		return err
	}
	return e.Put(root, prefab.Restated(e.Scene.At(root), scene.Prefab{PrefabRef: with.Prefab.PrefabRef, Overrides: s.Overrides}))
}

// liftAdded moves what has been added under an instance's inner entities to its root.
func (e *Edit) liftAdded(root scene.Slot) error {
	changes, err := e.doc.instances.Changes(e.Scene, root, "")
	if err != nil {
		return err
	}
	var added []scene.Slot
	for _, c := range changes {
		if c.Child != scene.Root {
			added = append(added, c.Child)
		}
	}
	return e.lift(root, added)
}

// lift makes added children those of their instance's root, where they stand.
func (e *Edit) lift(root scene.Slot, added []scene.Slot) error {
	deeper := slices.DeleteFunc(slices.Clone(added), func(slot scene.Slot) bool { return e.Scene.Parent(slot) == root })
	if err := e.reparent(deeper, root, e.Scene.LastChild(root)); err != nil {
		return err
	}
	for _, slot := range added {
		child := e.Scene.At(slot).Copy()
		if child.Prefab == nil {
			continue
		}
		p := *child.Prefab
		p.Instance, p.Under = 0, 0
		child.SetPrefab(p)
		if err := e.Put(slot, child); err != nil {
			return err
		}
	}
	return nil
}

// ownPart returns an instance's root as a plain entity with only the components that it overrides.
// Of those that its successor has too, it returns the overrides instead.
func (e *Edit) ownPart(root, successor *scene.Entity) (own *scene.Entity, overrides []scene.Override) {
	own = prefab.Restated(root, scene.Prefab{})
	own.Hidden = root.Hidden
	if successor.IsInstance() {
		successor = e.doc.instances.Template(successor).Root()
	}
	for _, o := range e.doc.instances.Overrides(e.Scene, root) {
		i := slices.IndexFunc(root.Components, func(c scene.Component) bool { return prefab.Within(o.Field, c.Type.Name) })
		if i < 0 || slices.Contains([]*schema.Type{component.ModelType, component.MaterialType}, root.Components[i].Type) {
			continue
		}
		if c := root.Components[i]; successor.Component(c.Type) == nil {
			own.Set(c.Type, c.Data)
		} else {
			overrides = append(overrides, scene.Override{Field: o.Field, JSON: o.JSON})
		}
	}
	return own, overrides
}

// makeRoom puts an entity's own children after an order key, where a prefab's are to come.
func (e *Edit) makeRoom(parent scene.Slot, after scene.Order) error {
	for _, slot := range slices.Collect(e.Scene.Children(parent)) {
		if child := e.Scene.At(slot); !child.Inner() && after != "" {
			child, after = child.Copy(), scene.Between(after, "")
			child.Order = after
			if err := e.Put(slot, child); err != nil {
				return err
			}
		}
	}
	return nil
}
