package workspace

import (
	"cmp"
	"slices"

	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/edit"
	"plinth/project/internal/journal"
)

// tweaks is what the designer has done to one scene during play, apart from what the level did.
type tweaks struct {
	source *edit.Document
	base   scene.Snapshot // the source when it was first entered
	byID   map[scene.ID]*tweak
	order  []*tweak // by their first change
	log    *journal.Log
	track  *journal.Track // nil until there is a tweak

	selection edit.Selection // when it was left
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
func (t *tweaks) derive(d *edit.Document, patch scene.Patch, named []schema.Path) (derived scene.Patch) {
	for _, c := range patch {
		own := t.of(cmp.Or(c.Before, c.After).ID, storedOf(d).Saved().At(c.Slot))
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
		own.now = c.After
		if own.posed != nil && c.Before != nil && c.After != nil {
			own.posed = scene.Carry(own.posed, c.Before, c.After)
		}
	}
	if len(derived) > 0 {
		t.journal(derived, undo)
	}
}

func (t *tweaks) journal(derived scene.Patch, undo bool) {
	if t.track == nil {
		t.track = t.log.Begin(&t.base)
	}
	t.log.Append(t.source.World.Assets.Paths(), journal.Entry{Track: t.track, State: storedOf(t.source).State(), Patch: derived, Undo: undo})
}

// journalStates is for after a save, which may have given the scenes other files. A nil Play is ignored.
func (p *Play) journalStates() {
	if p == nil {
		return
	}
	for _, t := range p.visited {
		if t.track != nil {
			t.journal(nil, false)
		}
	}
}

// tweakStep is a step's patch of a running level, with what that did to the tweaked records.
type tweakStep struct {
	running        *edit.Document
	tweaks         *tweaks
	patch, derived scene.Patch
}

// Apply does or undoes the step, in only the fields that it changed, and to only the entities that the level has left.
func (s *tweakStep) Apply(undo bool) error {
	d := s.running
	d.World.WriteBack()
	d.Scene.Reapply(s.patch, undo)
	s.tweaks.take(s.derived, undo)
	return nil
}

// Keep marks the tweaks of some entities of a running level, as they are now, to be applied when it
// stops. With pose it also takes their transforms. An entity that was added is kept with those that were added round it.
func (p *Play) Keep(slots []scene.Slot, pose bool) {
	d := p.workspace.Current
	d.CancelGesture()
	t := tweaksOf(d)
	added := func(slot scene.Slot) bool { return slot != scene.Root && storedOf(d).Saved().At(slot) == nil }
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
			own := t.of(d.Scene.At(each).ID, storedOf(d).Saved().At(each))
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
		p.Keep(d.Scene.Subtree(nil, scene.Root), true)
	}
	for _, t := range p.visited {
		for _, own := range t.order {
			own.kept = latest(own)
		}
	}
	for _, s := range p.copies {
		s.keep()
	}
}

// keptIn names the scenes and other files that have tweaks which are to be kept.
func (p *Play) keptIn() (names []string) {
	for _, t := range p.visited {
		if t.anyKept() {
			names = append(names, t.source.Name)
		}
	}
	for _, s := range p.copies {
		if len(s.list(s.kept, p.visited[0].source)) > 0 {
			names = append(names, s.source.Path())
		}
	}
	return names
}

// Tweaked reports whether the designer has changed an entity of a running level, and whether that is kept as it is now.
func Tweaked(d *edit.Document, id scene.ID) (tweaked, kept bool) {
	t := tweaksOf(d)
	if t == nil || t.byID[id] == nil {
		return false, false
	}
	own := t.byID[id]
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
