package edit

import (
	"errors"

	"plinth/engine/scene"
	"plinth/project/merge"
)

// Resolve chooses one side of those conflicts of some entities that wanted takes.
func Resolve(slots []scene.Slot, side merge.Side, wanted func(i int, c merge.Conflict) bool) Op {
	return Op{"Take " + string(side), func(e *Edit) error {
		n, err := merge.Resolve(e.Tx, slots, side, wanted, func(text string) { e.Warn("%s", text) })
		if err == nil && n == 0 {
			return errors.New("there is no such conflict; `problems` lists them")
		}
		return err
	}}
}

// LinkNames returns the paths by which people read the IDs in the scene's values.
func (d *Document) LinkNames() merge.Names { return merge.NamesIn(d.World.Assets.Path, d.Scene) }
