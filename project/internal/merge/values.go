package merge

import (
	"cmp"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/scene"
	"plinth/engine/schema"
)

// valueMerger merges the JSON of one entity, and collects its conflicts.
type valueMerger struct {
	types *schema.Set
	// inherited returns what an instance's prefab has at a path in one of its entities, and whether that is known.
	inherited func(source scene.ID, path jsontext.Pointer) (value, bool)
	conflicts []Conflict
}

func (v *valueMerger) merge(path jsontext.Pointer, base, mine, theirs value) value {
	switch {
	case mine == theirs || base == theirs:
		return mine
	case base == mine:
		return theirs
	case mine.isObject() && theirs.isObject() && (base == "" || base.isObject()):
		return v.mergeMembers(path, base, mine, theirs)
	case base.same(mine):
		return theirs
	case mine.same(theirs) || base.same(theirs):
		return mine
	}
	mine, theirs = v.narrowed(path, base, mine, theirs)
	if mine != theirs {
		v.conflicts = append(v.conflicts, Conflict{Field: path, Mine: mine.raw(), Theirs: theirs.raw()})
	}
	return mine
}

func (v *valueMerger) mergeMembers(path jsontext.Pointer, base, mine, theirs value) value {
	b, m, t := base.split(), mine.split(), theirs.split()
	for _, key := range m.keysWith(t) {
		if m.members[key] == t.members[key] {
			continue
		}
		at := path.AppendToken(key)
		if base != "" && b.members[key] == "" && m.members[key].isObject() && t.members[key].isObject() {
			b.members[key] = v.attached(at, m.members[key], t.members[key])
		}
		m.set(key, v.merge(at, b.members[key], m.members[key], t.members[key]))
	}
	return m.join()
}

// attached is what two sides began with if both attached the component at that path, or "".
func (v *valueMerger) attached(path jsontext.Pointer, mine, theirs value) value {
	_, plain := unwrapOverride(path)
	t := v.types.Find(plain.LastToken())
	if t == nil || plain.Parent() != components || plain != path && !t.Defined() { // an override leaves out a built-in one's defaults
		return ""
	}
	defaults, m, other := value(t.AppendWhole(nil, t.New(), nil)).split(), mine.split(), theirs.split()
	for _, key := range defaults.keys {
		if m.members[key] == "" || other.members[key] == "" { // that side's definition had no such field
			defaults.members[key] = ""
		}
	}
	return defaults.join()
}

// narrowed gives both sides of a packed entry, or of a point in a map, the cells or axes that only the other changed. Other values stay as they are.
func (v *valueMerger) narrowed(path jsontext.Pointer, base, mine, theirs value) (asMine, asTheirs value) {
	source, plain := unwrapOverride(path)
	mergeEntry := entryMergerAt(v.types, plain)
	if mergeEntry == nil {
		return mine, theirs
	}
	isOverride := path.Parent() == overridesField
	if isOverride && (mine == "" || theirs == "") { // reverted or applied
		return mine, theirs
	}
	if isOverride && base == "" {
		inherited, known := v.inherited(source, plain)
		if !known {
			return mine, theirs
		}
		base = inherited
	}
	asMine, asTheirs, ok := mergeEntry(base, mine, theirs)
	switch {
	case !ok:
		return mine, theirs
	case isOverride:
		return cmp.Or(asMine, null), cmp.Or(asTheirs, null)
	}
	return asMine, asTheirs
}
