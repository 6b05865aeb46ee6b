package merge

import (
	"slices"

	"plinth/engine/scene"
	"plinth/internal/prefab"
)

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
		case edit.field == "" && m.knowsPrefab(base): // it is gone on both sides, unless that side has made it part of a prefab
			if made := m.madeOfSeveral(side); made != nil && edit.new != "" {
				err = m.mergeAt(side, made.ID, overridePath(m.prefabs.SourceID(made, id), ""), "", null)
			}
		default:
			err = m.mergeAt(side, root, overridePath(edit.source, edit.field), undecided, edit.new)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// carryToUnpacked is carryOverrides for the parts of an instance that a side has given records of their own, which hide them.
func (m *merger) carryToUnpacked(side Side, root scene.ID) error {
	other := m.sides[side.other()]
	base := m.base.Get(root)
	for _, edit := range overrideEdits(base.Prefab.Overrides, other.Get(root).Prefab.Overrides) {
		id := m.prefabs.InnerID(base, edit.source)
		if m.base.Get(id) != nil || other.Get(id) != nil || m.get(id) == nil {
			continue
		}
		var err error
		if edit.field == "" {
			err = m.carryDeletion(side, root, home{record: id}, edit)
		} else {
			err = m.carryField(side, root, id, home{record: id}, edit)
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
		if to == null && (current == "" || plain.Parent() == components || m.isEntry(edit.field)) {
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

func (m *merger) isEntry(field string) bool {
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
		e = attachedAt(e, h)
	} else if !m.revivePart(side, root, e.Parent) {
		return false
	}
	m.records[id] = e
	return true
}
