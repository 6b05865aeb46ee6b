package merge

import (
	"fmt"

	"plinth/engine/scene"
)

// Resolve chooses one side of those conflicts of some entities that wanted
// takes, and returns how many that was. An entity whose chosen parent is gone,
// or lies below it by now, goes to the top level, and warn is told.
func Resolve(tx *scene.Tx, slots []scene.Slot, side Side, wanted func(i int, c Conflict) bool, warn func(string)) (resolved int, err error) {
	s := tx.Scene
	moves := moves{s, map[scene.ID]place{}, map[scene.ID]place{}}
	var doomed []scene.Slot
	slots, chosen := withRivals(s, slots, wanted)
	for _, slot := range slots {
		var left []Conflict
		var fields []field
		e, before := s.At(slot), resolved
		for i, c := range Conflicts(e) {
			if !chosen(slot, i, c) {
				left = append(left, c)
				continue
			}
			resolved++
			switch {
			case c.DeletedBy == side && slot != scene.Root:
				doomed = append(doomed, slot)
				moves.offer(c)
				moves.rescue(c, slot)
			case c.DeletedBy != "" || side == Mine:
			case c.Field == parentField:
				moves.offer(c)
				moves.want(c, slot)
			default:
				fields = append(fields, field{Path: c.Field, New: string(c.Theirs)})
			}
		}
		if resolved == before {
			continue
		}
		e = WithConflicts(e, left)
		if fields != nil {
			if e, err = applyWith(s.Types(), e, fields...); err != nil {
				return 0, fmt.Errorf("their value does not fit %s: %w", Title(s, slot), err)
			}
		}
		if err := tx.Put(slot, e); err != nil {
			return 0, err
		}
	}
	if err := moves.carryOut(tx, warn); err != nil {
		return 0, err
	}
	for _, slot := range doomed {
		if s.At(slot) != nil {
			tx.Delete(slot)
		}
	}
	return resolved, nil
}
