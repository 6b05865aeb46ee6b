package edit

import (
	"maps"
	"slices"

	"plinth/engine/component"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/reference"
)

// Spelled returns a component as people read it: what its actions' values name has its path there, not its ID;
// and a script has all its inputs.
func (d *Document) Spelled(t *schema.Type, data schema.Data) schema.Data {
	return reference.Spelled(scene.Component{Type: t, Data: component.WithDefaults(data, d.World.Assets)}, d.Scene.Types(), d.Names())
}

// pinned returns a record of s whose actions' values hold IDs, so that a copy of it can be relinked.
func (d *Document) pinned(s *scene.Scene, e *scene.Entity) *scene.Entity {
	return reference.Pin(e, s.Types(), reference.NamesIn(s, d.World.Assets))
}

// pinValues puts IDs into the actions' values that the edit has set, and into older ones that hold a
// name or a path which it has made untrue. The rest keep their text, so that their lines do not change.
func (e *Edit) pinValues() error {
	changes := e.Begun()
	types, names := e.Scene.Types(), reference.NamesIn(e.Scene, e.Assets)
	reshaped := false
	var looked *scene.Entity // the last that had no actions; many share their components
	for _, change := range changes {
		before, after := change.Before, e.Scene.At(change.Slot)
		reshaped = reshaped || movesPath(before, after)
		if after == nil || before != nil && after.SharesComponents(before) || looked != nil && after.SharesComponents(looked) {
			continue
		}
		if !slices.ContainsFunc(after.Components, func(c scene.Component) bool { return c.Type.HasTypedValues() }) {
			looked = after
			continue
		}
		if before == nil && after.Inner() { // it is as its prefab has it
			continue
		}
		err := e.pinIn(change.Slot, func(c scene.Component) schema.Data {
			var old schema.Data
			if before != nil {
				old = before.Component(c.Type)
			}
			return reference.PinEdited(c, old, types, names)
		})
		if err != nil {
			return err
		}
	}
	if !reshaped {
		return nil
	}
	return e.pinOlderValues(reference.Names{Tree: &treeBefore{now: names.Tree, scene: e.Scene, changes: changes}}, names)
}

// movesPath reports whether a change can alter what a name or a path stands for.
func movesPath(before, after *scene.Entity) bool {
	return before == nil || after == nil || before.Name != after.Name || before.Parent != after.Parent
}

func (e *Edit) pinOlderValues(before, after reference.Names) error {
	types := e.Scene.Types()
	for _, slot := range e.doc.unpinned.in(e.Tx) {
		err := e.pinIn(slot, func(c scene.Component) schema.Data { return reference.PinChanged(c, types, before, after) })
		if err != nil {
			return err
		}
	}
	return nil
}

// unpinned is the slots that have had an action whose value may name an entity by its name. It is nil until it is first asked.
type unpinned map[scene.Slot]bool

// in reads the whole scene the first time.
func (u *unpinned) in(tx *scene.Tx) []scene.Slot {
	if *u == nil {
		*u = unpinned{}
		for slot, e := range tx.Scene.All() {
			u.see(slot, e, tx.Scene.Types())
		}
		for _, c := range tx.Begun() { // it may be taken back
			u.see(c.Slot, c.Before, tx.Scene.Types())
		}
	}
	return slices.Sorted(maps.Keys(*u))
}

func (u unpinned) follow(changes scene.Patch, types *schema.Set) {
	if u == nil {
		return
	}
	for _, c := range changes {
		if c.Before == nil || c.After == nil || !c.After.SharesComponents(c.Before) {
			u.see(c.Slot, c.After, types)
		}
	}
}

func (u unpinned) see(slot scene.Slot, e *scene.Entity, types *schema.Set) {
	if e == nil {
		return
	}
	for _, c := range e.Components {
		if c.Type.HasTypedValues() && reference.HasUnpinnedEntities(c, types) {
			u[slot] = true
		}
	}
}

// pinIn replaces the components with actions of the entity in a slot, if that is still there.
func (e *Edit) pinIn(slot scene.Slot, pin func(scene.Component) schema.Data) error {
	old := e.Scene.At(slot)
	if old == nil {
		return nil
	}
	next := old.Copy()
	for _, c := range old.Components {
		if !c.Type.HasTypedValues() {
			continue
		}
		if data := pin(c); data != c.Data {
			next.Set(c.Type, data)
		}
	}
	if next.SharesComponents(old) {
		return nil
	}
	return e.Put(slot, next)
}

// treeBefore is a scene as its open transaction found it.
type treeBefore struct {
	now     reference.Tree
	scene   *scene.Scene
	changes scene.Patch

	// Both are nil until they are needed, and then hold what has changed.
	byID   map[scene.ID]*scene.Entity
	byName map[string][]*scene.Entity
}

func (t *treeBefore) index() {
	if t.byID != nil {
		return
	}
	t.byID, t.byName = map[scene.ID]*scene.Entity{}, map[string][]*scene.Entity{}
	for _, c := range t.changes {
		if c.Before != nil {
			t.byID[c.Before.ID] = c.Before
			t.byName[c.Before.Name] = append(t.byName[c.Before.Name], c.Before)
		} else if added := t.scene.At(c.Slot); added != nil {
			t.byID[added.ID] = nil
		}
	}
}

func (t *treeBefore) Get(id scene.ID) *scene.Entity {
	t.index()
	if e, changed := t.byID[id]; changed {
		return e
	}
	return t.now.Get(id)
}

func (t *treeBefore) Called(name string) []*scene.Entity {
	t.index()
	untouched := slices.DeleteFunc(t.now.Called(name), func(e *scene.Entity) bool {
		_, changed := t.byID[e.ID]
		return changed
	})
	return append(untouched, t.byName[name]...)
}
