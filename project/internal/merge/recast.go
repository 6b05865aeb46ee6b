package merge

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/content"
	"plinth/engine/prefab"
	"plinth/engine/scene"
)

// A side recasts an entity by unpacking it, replacing it by a prefab, or making a prefab of it. What lies below
// it keeps its IDs, but is stored in another way: as records, or in a prefab. So what the other side did there
// has to be carried from the one form to the other.

// recast reports whether one record is of another prefab than the other, or of none. A new name for the prefab does not count.
func recast(before, after *scene.Entity) bool {
	switch {
	case before == nil || after == nil:
		return false
	case !before.IsInstance() || !after.IsInstance():
		return before.IsInstance() != after.IsInstance()
	case before.Prefab.Source == 0 && after.Prefab.Source == 0:
		return before.Prefab.Name != after.Prefab.Name
	}
	return before.Prefab.Source != after.Prefab.Source
}

// recaster returns the side that alone has recast an entity, or "".
func (m *merger) recaster(id scene.ID) Side {
	base, mine, theirs := m.versions(id)
	switch {
	case mine == nil || theirs == nil || recast(base, mine) == recast(base, theirs):
		return ""
	case recast(base, mine):
		return Mine
	}
	return Theirs
}

// withPrefabOf returns an instance with the prefab and the overrides of another.
func withPrefabOf(e, other *scene.Entity) *scene.Entity {
	e = e.Copy()
	p := *e.Prefab
	p.PrefabRef, p.Overrides = other.Prefab.PrefabRef, other.Prefab.Overrides
	e.SetPrefab(p)
	return e
}

// comparableVersions is versions without the overrides that carryOverrides takes care of.
func (m *merger) comparableVersions(id scene.ID) (base, mine, theirs *scene.Entity) {
	base, mine, theirs = m.versions(id)
	if !base.IsInstance() {
		return base, mine, theirs
	}
	switch m.recaster(id) {
	case Mine:
		theirs = withPrefabOf(theirs, base)
	case Theirs:
		mine = withPrefabOf(mine, base)
	}
	return base, mine, theirs
}

// mergeRecast sees to all that the sides did in entities that were recast.
func (m *merger) mergeRecast() error {
	for _, id := range m.changed {
		base, mine, theirs := m.versions(id)
		var err error
		switch side := m.recaster(id); {
		case side != "" && base.IsInstance():
			err = m.carryOverrides(side, id)
		case side != "":
			err = m.carryRemovals(side, id)
		case base.IsInstance() && recast(base, mine) && recast(base, theirs):
			m.contestParts(id)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// home is where a side stores an entity: in a record of its own, or as a part of an instance.
type home struct {
	record scene.ID
	source scene.ID // in the prefab, if it is a part
}

// homeOf looks for an entity that lay below a root, which that side has recast.
func (m *merger) homeOf(side Side, root, id scene.ID) (h home, found bool) {
	s := m.sides[side]
	if s.Get(id) != nil {
		return home{record: id}, m.get(id) != nil
	}
	holder := s.Get(root)
	if inner := m.expanded(s, root).Get(id); inner != nil {
		holder = s.Get(inner.Prefab.Instance)
	} else if !holder.IsInstance() || m.knowsPrefab(holder) {
		return home{}, false
	}
	return home{holder.ID, m.prefabs.SourceID(holder, id)}, m.get(holder.ID) != nil
}

// carryOverrides makes the changes that the other side made to an instance's overrides in what a side has made of it.
func (m *merger) carryOverrides(side Side, root scene.ID) error {
	other := m.sides[side.other()]
	base, edited := m.base.Get(root), other.Get(root)
	for _, edit := range overrideEdits(base.Prefab.Overrides, edited.Prefab.Overrides) {
		id := m.prefabs.InnerID(base, edit.source)
		h, found := m.homeOf(side, root, id)
		var err error
		switch {
		case found && edit.field == "":
			err = m.carryDeletion(side, root, h, edit)
		case found:
			err = m.carryField(side, root, id, h, edit)
		case m.revivePart(side, root, id):
		case edit.field == "" && m.knowsPrefab(base): // it is gone on both sides
		default:
			err = m.mergeAt(side, root, overridePath(edit.source, edit.field), undecided, edit.new)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *merger) carryField(side Side, root, id scene.ID, h home, edit overrideEdit) error {
	plain := plainPath(edit.field)
	base, to := edit.old, edit.new
	if to == "" { // reverted, or applied: only the prefab of that side could tell what the value is now
		base = undecided
		to, _ = m.shown(m.sides[side.other()], root, id, plain)
	} else if base == "" {
		var known bool
		base, known = m.shown(m.base, root, id, plain)
		if !known {
			base = undecided
		}
	}
	record := m.get(h.record)
	if h.source == 0 && (!record.IsInstance() || prefab.OwnedByRoot(edit.field)) {
		current := jsonOf(record).finder()(plain)
		if current == "" && base == undecided && to.isObject() { // a component that was added
			base = ""
		}
		if to == null && (current == "" || plain.Parent() == components || isEntry(m, edit.field)) {
			to = ""
		}
		return m.mergeAt(side, h.record, plain, base, to)
	}
	source := h.source
	if source == 0 {
		source = m.prefabs.SourceID(record, id)
	}
	if source == record.Prefab.Source {
		source = 0
	}
	path := overridePath(source, edit.field)
	if edit.new != "" && jsonOf(record).finder()(path) == "" {
		base = "" // an override wins over what a prefab has
	}
	return m.mergeAt(side, h.record, path, base, to)
}

func isEntry(m *merger, field string) bool {
	p, err := m.types.ParsePath(field)
	return err == nil && p.IsEntry()
}

// carryDeletion sees to a part that the other side has deleted, or brought back.
func (m *merger) carryDeletion(side Side, root scene.ID, h home, edit overrideEdit) error {
	if h.source != 0 {
		return m.mergeAt(side, h.record, overridePath(h.source, ""), edit.old, edit.new)
	}
	if edit.new == "" || h.record == root {
		return nil
	}
	s, was := m.sides[side], m.expanded(m.base, root)
	slots := s.Subtree(nil, s.Slot(h.record))
	if slices.ContainsFunc(slots, func(slot scene.Slot) bool {
		e := s.At(slot)
		return was.Get(e.ID) == nil || e.IsInstance() || !e.Equal(m.get(e.ID)) || edited(plainCopy(was.Get(e.ID)), e)
	}) {
		m.addConflict(h.record, Conflict{DeletedBy: side.other()})
		return nil
	}
	for _, slot := range slots {
		m.records[s.At(slot).ID] = nil
	}
	return nil
}

// mergeAt merges a value of the other side into a record of the result, which has the value of side there.
func (m *merger) mergeAt(side Side, id scene.ID, path jsontext.Pointer, base, other value) error {
	record := jsonOf(m.get(id))
	mine, theirs := record.finder()(path), other
	if side == Theirs {
		mine, theirs = theirs, mine
	}
	v := m.values(id)
	merged := v.merge(path, base, mine, theirs)
	e, err := content.DecodeEntity(id, []byte(record.with([]change{{slices.Collect(path.Tokens()), merged}})))
	if err != nil {
		return errMisfit(m.get(id), err)
	}
	m.records[id] = e
	m.addConflict(id, v.conflicts...)
	return nil
}

// revivePart brings back a part that a side has deleted after unpacking, as the other side
// shows it, under a conflict. It reports false if the prefabs at hand do not have the part.
func (m *merger) revivePart(side Side, root, id scene.ID) bool {
	shown := m.expanded(m.sides[side.other()], root)
	if !shown.Get(id).Inner() {
		return false
	}
	if m.get(id) != nil {
		return true
	}
	e := plainCopy(shown.Get(id))
	h, found := m.homeOf(side, root, e.Parent)
	if found {
		m.addConflict(id, Conflict{DeletedBy: side})
		e = seatedAt(e, h)
	} else if !m.revivePart(side, root, e.Parent) {
		return false
	}
	m.records[id] = e
	return true
}

// contestParts asks about each part that only one side has of an instance which both have unpacked.
func (m *merger) contestParts(root scene.ID) {
	was := m.expanded(m.base, root)
	for _, slot := range was.Subtree(nil, scene.Root) {
		id := was.At(slot).ID
		for _, side := range []Side{Mine, Theirs} {
			kept := m.sides[side.other()].Get(id)
			if !was.At(slot).Inner() || kept == nil || m.get(id) == nil {
				continue
			}
			_, has := m.homeOf(side, root, id)
			_, hasParent := m.homeOf(side, root, kept.Parent)
			if !has && hasParent {
				m.addConflict(id, Conflict{DeletedBy: side})
			}
		}
	}
}
