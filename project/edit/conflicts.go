package edit

import (
	"errors"

	"plinth/engine/scene"
	"plinth/project/internal/merge"
)

// ErrNoConflict is the error of a choice that nothing calls for.
var ErrNoConflict = errors.New("there is no such conflict; `problems` lists them")

// Resolve chooses our side or theirs of those merge conflicts of some entities that wanted takes.
// That is given a conflict's place among its entity's, and its field, such as Light.range, or parent, or deleted.
func Resolve(slots []scene.Slot, theirs bool, wanted func(i int, field string) bool) Op {
	side := merge.SideOf(theirs)
	return Op{"Take " + string(side), func(e *Edit) error {
		n, err := merge.Resolve(e.Tx, slots, side, func(i int, c merge.Conflict) bool { return wanted(i, c.Name()) }, func(text string) { e.Warn("%s", text) })
		if err == nil && n == 0 {
			return ErrNoConflict
		}
		return err
	}}
}

// InConflict reports whether a merge has left both sides of something in an entity.
func InConflict(e *scene.Entity) bool { return len(merge.Conflicts(e)) > 0 }
