package edit

import (
	"cmp"
	"slices"

	"plinth/engine/scene"
	"plinth/project/internal/merge"
)

// Change is how an entity differs from the last commit.
type Change uint8

// The changes.
const (
	Unchanged    Change = iota
	ChangedBelow        // only its descendants differ
	Added
	Modified
	Removed
)

// Changes compares a scene with the last commit, and follows its edits at a cost in proportion to them.
type Changes struct {
	Committed *scene.Scene

	doc       *Document
	differing map[scene.ID]struct{}
	list      []scene.ID // nil until it is asked for
	above     scene.Set  // the ancestors of those in list
}

// Changes returns nil unless the scene is being compared.
func (d *Document) Changes() *Changes { return d.changes }

// StopComparing forgets the last commit.
func (d *Document) StopComparing() { d.changes = nil }

func (c *Changes) follow(patch scene.Patch) {
	if c == nil {
		return
	}
	for _, each := range patch {
		if id := cmp.Or(each.After, each.Before).ID; each.After.SameStored(c.Committed.Get(id)) {
			delete(c.differing, id)
		} else {
			c.differing[id] = struct{}{}
		}
	}
	c.list = nil
}

// List returns the entities that differ: those of the scene in tree order, then those that it has lost. The caller must not change it.
func (c *Changes) List() []scene.ID {
	if c.list != nil {
		return c.list
	}
	s := c.doc.Scene
	var present, lost []scene.Slot
	c.list, c.above = make([]scene.ID, 0, len(c.differing)), scene.Set{}
	for id := range c.differing {
		switch e := s.Get(id); {
		case id == scene.SettingsID:
			c.list = append(c.list, id)
		case e.Stored() == nil:
			lost = append(lost, c.Committed.Slot(id))
			c.markFrom(s.Slot(c.Committed.Get(id).Parent))
		default:
			present = append(present, s.Slot(id))
			c.markFrom(s.Slot(e.Parent))
		}
	}
	for _, slot := range s.Sort(present) {
		c.list = append(c.list, s.At(slot).ID)
	}
	slices.Sort(lost) // a scene that has just been read has its slots in tree order
	for _, slot := range lost {
		c.list = append(c.list, c.Committed.At(slot).ID)
	}
	return c.list
}

func (c *Changes) markFrom(slot scene.Slot) {
	for s := c.doc.Scene; slot != scene.Root && s.At(slot) != nil && c.above.Put(slot, true); {
		slot = s.Parent(slot)
	}
}

// Of tells how an entity differs. With nil Changes none does.
func (c *Changes) Of(id scene.ID) Change {
	if c == nil {
		return Unchanged
	}
	switch _, differs := c.differing[id]; {
	case differs && c.Committed.Get(id) == nil:
		return Added
	case differs && c.doc.Scene.Get(id).Stored() == nil:
		return Removed
	case differs:
		return Modified
	}
	c.List()
	if c.above.Has(c.doc.Scene.Slot(id)) {
		return ChangedBelow
	}
	return Unchanged
}

// Describe returns an entity's lines of `plinth diff`.
func (c *Changes) Describe(id scene.ID) []string {
	s := c.doc.Scene
	return merge.Describe(id, c.Committed, s, merge.NamesIn(c.doc.World.Assets.Path, s, c.Committed))
}

// Title returns the path of an entity, which may have been removed, on one line.
func (c *Changes) Title(id scene.ID) string {
	in := c.doc.Scene
	if c.Of(id) == Removed {
		in = c.Committed
	}
	return merge.Title(in, in.Slot(id))
}
