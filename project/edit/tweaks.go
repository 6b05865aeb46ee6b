package edit

import (
	"cmp"
	"slices"

	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/internal/journal"
)

// tweaks is what the designer has done to one scene during play, apart from what the level did.
type tweaks struct {
	source *Document
	base   scene.Snapshot // the source when it was first entered
	byID   map[scene.ID]*tweak
	order  []*tweak // by their first change
	log    *journal.Log

	selection Selection // when it was left
	selected  []scene.ID
}

// tweak is one entity's record as it would be if the level had not run. Nil is an entity that does not exist.
type tweak struct {
	id        scene.ID
	base, now *scene.Entity
	posed     *scene.Entity // now with a pose that has been kept, or nil
	kept      *scene.Entity // as it was when it was last kept; at first, base
}

func latest(t *tweak) *scene.Entity {
	if t.now == nil {
		return nil
	}
	return cmp.Or(t.posed, t.now)
}

func (t *tweaks) of(id scene.ID, base *scene.Entity) *tweak {
	if t.byID[id] == nil {
		t.byID[id] = &tweak{id: id, base: base, now: base, kept: base}
		t.order = append(t.order, t.byID[id])
	}
	return t.byID[id]
}

// derive returns what a patch of the running level does to the tweaked records.
// A field that the edit named is taken whole, even in the axes that the level had already brought there.
func (t *tweaks) derive(d *Document, patch scene.Patch, named []schema.Path) (derived scene.Patch) {
	for _, c := range patch {
		own := t.of(cmp.Or(c.Before, c.After).ID, d.saved.At(c.Slot))
		next := c.After
		if c.Before != nil && own.now == nil { // it is only there for this play
			continue
		} else if c.Before != nil && c.After != nil {
			next = scene.Carry(own.now, c.Before, c.After)
			for _, p := range named {
				copyField(next, c.After, p)
			}
		}
		derived = append(derived, scene.Change{Slot: c.Slot, Before: own.now, After: next})
	}
	return derived
}

func copyField(to, from *scene.Entity, p schema.Path) {
	if to.Component(p.Type) == nil || from.Component(p.Type) == nil {
		return
	}
	v, err := p.Get(from.Component(p.Type))
	if own, lacking := p.Get(to.Component(p.Type)); err != nil || lacking == nil && own.Equal(v) {
		return
	}
	if data := p.Type.Clone(to.Component(p.Type)); p.Set(data, v) == nil {
		to.Set(p.Type, data)
	}
}

// take applies or reverts what derive returned, and journals it.
func (t *tweaks) take(derived scene.Patch, undo bool) {
	for _, c := range derived {
		if undo {
			c.Before, c.After = c.After, c.Before
		}
		own := t.byID[cmp.Or(c.Before, c.After).ID]
		if own.now = c.After; own.posed != nil && c.Before != nil && c.After != nil {
			own.posed = scene.Carry(own.posed, c.Before, c.After)
		}
	}
	source := t.source
	journals := source.workspace.journals
	edit := journal.Edit{
		State: journal.State{Name: source.Name, File: source.file, Stamp: source.stamp.Content},
		Patch: derived, Undo: undo, Paths: source.World.Assets.Paths(),
	}
	switch {
	case journals == nil || len(derived) == 0:
	case t.log != nil && !t.log.Stale():
		t.log.Append(edit)
	default:
		if t.log == nil {
			t.log = journals.New()
		}
		edit.Patch, edit.Undo = t.whole(), false
		t.log.Begin(t.base, false, edit)
	}
}

// whole returns all the tweaks as one patch for the journal, which tells only the settings' slot from the others.
func (t *tweaks) whole() (patch scene.Patch) {
	for _, own := range t.order {
		if c := (scene.Change{Slot: 1, Before: own.base, After: own.now}); c.Before != c.After {
			if own.id == scene.SettingsID {
				c.Slot = scene.Root
			}
			patch = append(patch, c)
		}
	}
	return patch
}

// replay does or undoes a step in a running level, in only the fields that it changed.
func (d *Document) replay(s *step, undo bool) {
	d.World.Settle()
	patch := slices.Clone(s.patch)
	for i, c := range patch {
		if undo {
			c.Before, c.After = c.After, c.Before
		}
		if patch[i].After = c.After; c.Before != nil && c.After != nil {
			patch[i].After = scene.Carry(d.Scene.At(c.Slot), c.Before, c.After)
		}
	}
	d.Scene.Apply(patch)
	d.tweaks.take(s.tweaks, undo)
}

// Keep marks the tweaks of some entities of a running level, as they are now, to be applied when it
// stops. With pose it also takes their transforms. An entity that was added is kept with those that were added round it.
func (d *Document) Keep(slots []scene.Slot, pose bool) {
	d.CancelGesture()
	t := d.tweaks
	added := func(slot scene.Slot) bool { return slot != scene.Root && d.saved.At(slot) == nil }
	var taken scene.Set
	for _, slot := range slots {
		family := []scene.Slot{slot}
		for added(slot) && added(d.Scene.Parent(slot)) {
			slot = d.Scene.Parent(slot)
		}
		if added(slot) && taken.Put(slot, true) {
			family = slices.DeleteFunc(d.Scene.Subtree(nil, slot), func(each scene.Slot) bool { return !added(each) })
		}
		for _, each := range family {
			own := t.of(d.Scene.At(each).ID, d.saved.At(each))
			if now := *d.World.Local(each); pose && own.now != nil && now != latest(own).Transform {
				own.posed = own.now.Copy()
				own.posed.Transform = d.World.Entity(each).Transform
			}
			own.kept = latest(own)
		}
	}
}

// KeepAll is Keep for every tweak of every scene that has run, deletions too.
func (p *Play) KeepAll(pose bool) {
	if d := p.workspace.Current; pose {
		d.Keep(d.Scene.Subtree(nil, scene.Root), true)
	}
	for _, t := range p.visited {
		for _, own := range t.order {
			own.kept = latest(own)
		}
	}
}

// Tweaked reports whether the designer has changed an entity of a running level, and whether that is kept as it is now.
func (d *Document) Tweaked(id scene.ID) (tweaked, kept bool) {
	if d.tweaks == nil || d.tweaks.byID[id] == nil {
		return false, false
	}
	own := d.tweaks.byID[id]
	return !latest(own).Equal(own.base), latest(own).Equal(own.kept)
}

func (t *tweaks) anyKept() bool {
	return slices.ContainsFunc(t.order, func(own *tweak) bool { return !own.kept.Equal(own.base) })
}

func (t *tweaks) selectedIn(s *scene.Scene) (slots []scene.Slot) {
	for _, id := range t.selected {
		if s.Get(id) != nil {
			slots = append(slots, s.Slot(id))
		}
	}
	return slots
}
