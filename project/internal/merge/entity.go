package merge

import (
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/engine/schema"
)

// undecided stands in base for a value that was itself in conflict.
const undecided value = `["\u0000undecided"]`

// mergeEntity merges two records of one entity, which gets that parent. Base is nil if both sides
// added it, and then all in which they differ is a conflict. With keepPlace, where they put it does not count.
func mergeEntity(base, mine, theirs *scene.Entity, parent scene.ID, keepPlace bool) (*scene.Entity, []Conflict, error) {
	if mine.Equal(theirs) {
		return mine, nil, nil
	} else if !keepPlace && mine.Equal(base) {
		return theirs, nil, nil
	}
	order := mergeOrder(base, mine, theirs, parent)
	placed := func(e *scene.Entity) value {
		if e == nil {
			return ""
		}
		e = WithConflicts(e, nil).Copy()
		if e.Parent, e.Order = parent, order; keepPlace {
			e.Transform = mine.Transform
		}
		return jsonOf(e)
	}
	var open []change
	for _, c := range settledByBoth(base, mine, theirs) {
		if c.Field != "" {
			open = append(open, change{slices.Collect(c.Field.Tokens()), undecided})
		}
	}
	var fresh conflictList
	merged, err := content.DecodeProjectEntity(typesOf(nil, base, mine, theirs), mine.ID, []byte(fresh.merge("", placed(base).with(open), placed(mine), placed(theirs))))
	if err != nil {
		return nil, nil, fmt.Errorf("the two sides of %s do not fit together: %w", mine.Name, err)
	}
	return WithConflicts(merged, unsettled(base, mine, theirs)), fresh, nil
}

// mergeOrder takes an order that was meant for that parent. Two are no conflict, since making room changes them unasked.
func mergeOrder(base, mine, theirs *scene.Entity, parent scene.ID) scene.Order {
	switch {
	case theirs.Parent != parent:
		return mine.Order
	case mine.Parent != parent || base != nil && mine.Order == base.Order:
		return theirs.Order
	case base != nil && theirs.Order == base.Order:
		return mine.Order
	}
	return min(mine.Order, theirs.Order)
}

type conflictList []Conflict

func (list *conflictList) merge(path jsontext.Pointer, base, mine, theirs value) value {
	switch {
	case mine == theirs || base == theirs:
		return mine
	case base == mine:
		return theirs
	case mine.isObject() && theirs.isObject() && (base == "" || base.isObject()):
		b, m, t := base.split(), mine.split(), theirs.split()
		for _, key := range m.keysWith(t) {
			if m.members[key] == t.members[key] {
				continue
			}
			if path == components && base != "" && b.members[key] == "" && m.members[key] != "" && t.members[key] != "" {
				b.members[key] = attached(key)
			}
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

// attached is what two sides began with if both attached a component.
func attached(name string) value {
	if t := schema.Find(name); t != nil {
		return value(t.AppendWhole(nil, t.New(), nil))
	}
	return ""
}

// edited reports whether a side did more to an entity than move it among its siblings.
func edited(base, side *scene.Entity) bool {
	fields := differences(base, side)
	return len(fields) > 1 || len(fields) == 1 && fields[0].Path != orderField
}
