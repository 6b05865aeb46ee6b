package edit

import (
	"cmp"

	"plinth/engine/scene"
)

// Multiply adds count copies of some subtrees, after their originals. Links within
// one round of copies stay within it. Place moves the n-th copy of a top, from 0.
func (e *Edit) Multiply(tops []scene.Slot, count int, place func(n int, top scene.Slot, c *scene.Entity) error) (err error) {
	var family []scene.Slot
	for _, top := range tops {
		family = e.Scene.Subtree(family, top)
	}
	if err := e.Reserve(count, len(family)); err != nil {
		return err
	}
	gaps := make([]scene.Gap, len(tops))
	for i, top := range tops {
		gaps[i] = e.Gap(e.Scene.Parent(top), top)
	}
	for n := 0; n < count && err == nil; n++ {
		var misplaced error
		i := 0
		err = e.copyFrom(e.Scene, tops, func(top scene.Slot, c *scene.Entity) {
			c.Order, misplaced = gaps[i].Next(), cmp.Or(misplaced, place(n, top, c))
			i++
		})
		err = cmp.Or(misplaced, err)
	}
	return err
}

// Reserve refuses count things of so many entities each, before any is made, if the scene cannot take them.
func (e *Edit) Reserve(count, each int) error {
	if count > (scene.MaxEntities-e.Scene.Len())/each {
		return scene.ErrTooMany
	}
	e.Grow(count * each)
	return nil
}
