package merge

import (
	"fmt"
	"maps"
	"slices"

	"plinth/engine/scene"
	"plinth/engine/schema"
)

// Resolve chooses one side of those conflicts of some entities that wanted
// takes, and returns how many that was. An entity whose chosen parent is gone,
// or lies below it by now, goes to the top level, and warn is told.
func Resolve(tx *scene.Tx, slots []scene.Slot, side Side, wanted func(i int, c Conflict) bool, warn func(string)) (resolved int, err error) {
	s, places := tx.Scene, map[string]place{}
	var doomed []scene.Slot
	for _, slot := range slots {
		var left []Conflict
		var fields []Field
		e := s.At(slot)
		for i, c := range Conflicts(e) {
			if !wanted(i, c) {
				left = append(left, c)
				continue
			}
			switch resolved++; {
			case c.DeletedBy == side && slot != scene.Root:
				doomed = append(doomed, slot)
				maps.Copy(places, c.Places)
			case c.DeletedBy != "" || side == Mine:
			case c.Field == parentField:
				maps.Copy(places, c.Places)
			default:
				fields = append(fields, Field{Path: c.Field, New: string(c.Theirs)})
			}
		}
		if e = WithConflicts(e, left); fields != nil {
			if e, err = Apply(e, fields...); err != nil {
				return 0, fmt.Errorf("their value does not fit %s: %w", Title(s, slot), err)
			}
		}
		if err := tx.Put(slot, e); err != nil {
			return 0, err
		}
	}
	if err := move(tx, places, warn); err != nil {
		return 0, err
	}
	for _, slot := range doomed {
		if s.At(slot) != nil {
			tx.Delete(slot)
		}
	}
	return resolved, nil
}

// move first lifts all to the top level, since each may be in another's way.
func move(tx *scene.Tx, places map[string]place, warn func(string)) error {
	s := tx.Scene
	var placed []*scene.Entity
	for _, key := range slices.Sorted(maps.Keys(places)) {
		id, _ := schema.ParseEntityID(key) // no scene has the zero ID
		if id == scene.SettingsID || s.Get(id) == nil {
			continue
		}
		e, err := Apply(s.Get(id), places[key].fields()...)
		if err != nil {
			return fmt.Errorf("the other place of %s does not fit: %w", s.Get(id).Name, err)
		}
		lifted := e.Copy()
		lifted.Parent, placed = 0, append(placed, e)
		if err := tx.Put(s.Slot(id), lifted); err != nil {
			return err
		}
	}
	for _, e := range placed {
		if err := tx.Put(s.Slot(e.ID), e); err != nil {
			warn(fmt.Sprintf("%v, so it is now at the top level", err))
		}
	}
	return nil
}
