package merge

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/content"
	"plinth/engine/scene"
)

// A side recasts an entity by unpacking it, replacing it by a prefab, or making a prefab of it. What lies below
// it keeps its IDs, but is stored in another way: as records, or in a prefab. So what the other side did there
// has to be carried from the one form to the other.

// changesPrefab reports whether one record is of another prefab than the other, or of none. A new name for the prefab does not count.
func changesPrefab(before, after *scene.Entity) bool {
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

// prefabChanger returns the side that alone has recast an entity, or "".
func (m *merger) prefabChanger(id scene.ID) Side {
	base, mine, theirs := m.versions(id)
	switch {
	case mine == nil || theirs == nil || changesPrefab(base, mine) == changesPrefab(base, theirs):
		return ""
	case changesPrefab(base, mine):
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
	switch m.prefabChanger(id) {
	case Mine:
		theirs = withPrefabOf(theirs, base)
	case Theirs:
		mine = withPrefabOf(mine, base)
	}
	return base, mine, theirs
}

// mergePrefabChanges sees to all that the sides did in entities that were recast.
func (m *merger) mergePrefabChanges() error {
	for _, id := range m.changed {
		base, mine, theirs := m.versions(id)
		var err error
		switch side := m.prefabChanger(id); {
		case side != "" && base.IsInstance():
			err = m.carryOverrides(side, id)
		case side != "":
			err = m.carryRemovals(side, id)
		case base.IsInstance() && changesPrefab(base, mine) && changesPrefab(base, theirs):
			m.askAboutParts(id)
			err = m.askAboutMembers(m.sides[Mine].Slot(id))
		case base.IsInstance() && mine.IsInstance() && theirs.IsInstance():
			err = cmp.Or(m.carryToUnpacked(Mine, id), m.carryToUnpacked(Theirs, id))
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
	holder := m.holderOf(side, root, id)
	if holder == nil {
		return home{}, false
	}
	return home{holder.ID, m.prefabs.SourceID(holder, id)}, m.get(holder.ID) != nil
}

// holderOf returns the instance that such an entity is a part of, or nil. Where the prefab is not at hand, it goes by where the entity lay.
func (m *merger) holderOf(side Side, root, id scene.ID) *scene.Entity {
	s := m.sides[side]
	if inner := m.expanded(s, root).Get(id); inner != nil {
		return s.Get(inner.Prefab.Instance)
	}
	if own := s.Get(root); own.IsInstance() && !m.knowsPrefab(own) {
		return own
	}
	was := m.expanded(m.base, root)
	for _, made := range m.newInstances(side) {
		if m.knowsPrefab(made) && m.expanded(s, made.ID).Get(id) != nil {
			return made
		}
		if !m.knowsPrefab(made) && was.Get(made.ID) != nil && was.Get(id) != nil && was.Under(was.Slot(id), was.Slot(made.ID)) {
			return made
		}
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
	e, err := content.DecodeProjectEntity(typesOf(m.types, m.get(id)), id, []byte(record.with([]change{{slices.Collect(path.Tokens()), merged}})))
	if err != nil {
		return errMisfit(m.get(id), err)
	}
	m.records[id] = e
	m.addConflict(id, v.conflicts...)
	return nil
}
