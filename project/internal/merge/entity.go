package merge

import (
	"fmt"
	"slices"

	"plinth/engine/content"
	"plinth/engine/scene"
)

// undecided stands in base for a value that was itself in conflict.
const undecided value = `["\u0000undecided"]`

// mergeEntity merges two records of one entity, which gets that parent. Base is nil if both sides
// added it, and then all in which they differ is a conflict. With keepPlace, where they put it does not count.
func mergeEntity(v *valueMerger, base, mine, theirs *scene.Entity, parent scene.ID, keepPlace bool) (*scene.Entity, []Conflict, error) {
	if mine.Equal(theirs) {
		return mine, nil, nil
	} else if !keepPlace && mine.Equal(base) {
		return theirs, nil, nil
	}
	base = convertedLike(base, mine, theirs)
	order := mergeOrder(base, mine, theirs, parent)
	attachment := mergeAttachment(base, mine, theirs, parent, keepPlace)
	placed := func(e *scene.Entity) value {
		if e == nil {
			return ""
		}
		e = attachedAt(WithConflicts(e, nil), attachment)
		e.Order = order
		if keepPlace {
			e.Transform = mine.Transform
		}
		return jsonOf(e)
	}
	var open []change
	for _, c := range resolvedByBoth(base, mine, theirs) {
		if c.Field != "" {
			open = append(open, change{slices.Collect(c.Field.Tokens()), undecided})
		}
	}
	merged, err := content.DecodeProjectEntity(typesOf(nil, base, mine, theirs), mine.ID, []byte(v.merge("", placed(base).with(open), placed(mine), placed(theirs))))
	if err != nil {
		return nil, nil, errMisfit(mine, err)
	}
	return WithConflicts(merged, unresolved(base, mine, theirs)), v.conflicts, nil
}

// convertedLike gives base the [scene.Convertible] that both sides have converted it to, so that they differ from it only by their edits.
func convertedLike(base, mine, theirs *scene.Entity) *scene.Entity {
	convertible, t := scene.Find[scene.Convertible](mine)
	if base == nil || t == nil || theirs.Component(t) == nil || base.Component(t) != nil {
		return base
	}
	if standIn := convertible.StandIn(base); standIn != nil {
		base = base.Copy()
		base.Set(t, standIn)
	}
	return base
}

// mergeAttachment takes a part of an instance that was meant for that parent.
func mergeAttachment(base, mine, theirs *scene.Entity, parent scene.ID, keepPlace bool) home {
	if mine.Parent != parent || !keepPlace && theirs.Parent == parent && base != nil && attachmentOf(mine) == attachmentOf(base) {
		return attachmentOf(theirs)
	}
	return attachmentOf(mine)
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

func errMisfit(e *scene.Entity, err error) error {
	return fmt.Errorf("the two sides of %s do not fit together: %w", e.Name, err)
}

// edited reports whether a side did more to an entity than move it among its siblings.
func edited(base, side *scene.Entity) bool {
	fields := differences(base, side)
	return len(fields) > 1 || len(fields) == 1 && fields[0].Path != orderField
}
