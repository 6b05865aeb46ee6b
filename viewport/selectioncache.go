package viewport

import (
	"slices"

	"plinth/engine/geom"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// selectionCache caches what follows from the selection.
type selectionCache struct {
	doc        *edit.Document
	covered    []scene.Slot // the selection with its descendants
	set        scene.Set
	coveredAt  [2]int
	bounds     geom.Box
	boundsAt   [2]int
	unlocked   scene.Slot
	unlockedAt [2]int
}

func (c *selectionCache) subtree() []scene.Slot {
	if at := [2]int{c.doc.Version()[1], c.doc.Scene.Len()}; at != c.coveredAt {
		for _, slot := range c.covered {
			c.set.Put(slot, false)
		}
		c.covered, c.coveredAt = c.covered[:0], at
		for _, top := range c.doc.Tops() {
			c.covered = c.doc.Scene.Subtree(c.covered, top)
		}
		for _, slot := range c.covered {
			c.set.Put(slot, true)
		}
	}
	return c.covered
}

// tinted returns the entities that the renderer should tint as selected, or nil.
func (c *selectionCache) tinted() *scene.Set {
	if len(c.subtree()) > maxMarks {
		return &c.set
	}
	return nil
}

// worldBounds returns the box in the world round what is selected, with its descendants.
func (c *selectionCache) worldBounds() geom.Box {
	switch {
	case c.doc.Version() == c.boundsAt:
	case c.doc.Selection().Component == nil:
		c.bounds = renderable.Of(c.doc.World).SubtreeBounds(c.doc.Tops())
		for _, slot := range c.doc.Tops()[:min(len(c.doc.Tops()), maxMarks)] { // their previews
			if w := c.doc.World; !renderable.Of(w).HasGeometry(slot) && w.Matrix(slot).Within(maxDistance) {
				if preview := renderable.Of(w).BoundsOf(c.doc.Scene.At(slot)); !preview.Empty() {
					c.bounds.Join(preview.Mapped(w.Matrix(slot)))
				}
			}
		}
	default:
		c.bounds = geom.EmptyBox()
		for _, item := range c.doc.Items() {
			c.bounds.Add(c.doc.Pose(item).Origin)
		}
	}
	c.boundsAt = c.doc.Version()
	return c.bounds
}

// firstUnlocked returns the first of the selection's tops that is not locked, or scene.Root.
func (c *selectionCache) firstUnlocked() scene.Slot {
	if at := c.doc.Version(); at != c.unlockedAt {
		c.unlocked, c.unlockedAt = scene.Root, at
		if i := slices.IndexFunc(c.doc.Tops(), unlocked(c.doc)); i >= 0 {
			c.unlocked = c.doc.Tops()[i]
		}
	}
	return c.unlocked
}

// activeItem returns what the gizmo stands on; false if nothing selected can be dragged.
func (c *selectionCache) activeItem() (scene.Item, bool) {
	s := c.doc.Selection()
	slot := s.Active
	if len(s.Slots) > 0 && !clickable(c.doc, slot) {
		slot = c.firstUnlocked()
		if slot == scene.Root {
			return scene.Item{}, false
		}
	}
	item := scene.Item{Entity: c.doc.Scene.At(slot).ID, Component: s.Component, Object: scene.Whole}
	if s.Component != nil {
		item.Object = s.Handles[len(s.Handles)-1]
	}
	return item, len(s.Slots) > 0
}
