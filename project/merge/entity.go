package merge

import (
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// mergeEntity merges two records of one entity. Base is nil if both sides added
// it. With keepPlace, where they put it does not count.
func mergeEntity(base, mine, theirs *scene.Entity, keepPlace bool) (*scene.Entity, []Conflict, error) {
	if !keepPlace && mine.Equal(base) {
		return theirs, nil, nil
	}
	if base == nil {
		base = scene.NewEntity("")
	}
	older := mergeConflicts(Conflicts(base), Conflicts(mine), Conflicts(theirs))
	b, m, t := WithConflicts(base, nil).Copy(), WithConflicts(mine, nil).Copy(), WithConflicts(theirs, nil).Copy()
	if keepPlace {
		b.Transform, t.Transform = m.Transform, m.Transform
	}
	// An order only has a meaning under its parent. Two orders are no conflict, since making room changes them unasked.
	from := m
	switch {
	case keepPlace:
	case m.Parent != t.Parent:
		if m.Parent == b.Parent {
			from = t
		}
	case m.Order == b.Order || t.Order != b.Order && t.Order < m.Order:
		from = t
	}
	for _, e := range []*scene.Entity{b, m, t} {
		e.Parent, e.Order = from.Parent, from.Order
	}
	var fresh conflictList
	merged, err := content.DecodeEntity(mine.ID, []byte(fresh.merge("", jsonOf(b), jsonOf(m), jsonOf(t))))
	if err != nil {
		return nil, nil, fmt.Errorf("the two sides of %s do not fit together: %w", mine.Name, err)
	}
	return WithConflicts(merged, older), fresh, nil
}

type conflictList []Conflict

func (list *conflictList) merge(path jsontext.Pointer, base, mine, theirs value) value {
	switch {
	case mine == theirs || base == theirs:
		return mine
	case base == mine:
		return theirs
	case mine.isObject() && theirs.isObject() && (base == "" || base.isObject()):
		if t := schema.Find(path.LastToken()); base == "" && t != nil && path.Parent() == components { // both attached it
			base = value(t.AppendWhole(nil, t.New(), nil))
		}
		b, m, t := base.split(), mine.split(), theirs.split()
		for _, key := range m.keysWith(t) {
			m.set(key, list.merge(path.AppendToken(key), b.members[key], m.members[key], t.members[key]))
		}
		return m.join()
	case base.same(mine):
		return theirs
	case !mine.same(theirs) && !base.same(theirs):
		*list = append(*list, Conflict{Field: path, Mine: mine.raw(), Theirs: theirs.raw()})
	}
	return mine
}

func (v value) raw() jsontext.Value {
	if v == "" {
		return nil
	}
	return jsontext.Value(v)
}

// edited reports whether a side did more to an entity than move it among its siblings.
func edited(base, side *scene.Entity) bool {
	fields := Fields(base, side)
	return len(fields) > 1 || len(fields) == 1 && fields[0].Path != "/order"
}
