package prefab

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"plinth/engine/scene"
)

// ErrChanged is why a patch cannot be replayed.
var ErrChanged = errors.New("has been changed since")

// Replay does or undoes a patch that was made while the prefabs, or other parts of the
// scene, were different. It goes by what is stored, and fails if that is no longer as the patch expects.
func (x *Instances) Replay(tx *scene.Tx, patch scene.Patch, undo bool) error {
	s := tx.Scene
	var stored scene.Patch
	var touched []scene.Slot // those that are instances are expanded afresh
	for _, c := range patch {
		if undo {
			c.Before, c.After = c.After, c.Before
		}
		if c.Before.SameStored(c.After) {
			continue
		}
		c.Before, c.After = c.Before.Stored(), c.After.Stored()
		if !s.At(c.Slot).SameStored(c.Before) {
			return changedSince(s.At(c.Slot), c.Before)
		}
		stored, touched = append(stored, c), append(touched, c.Slot)
		for _, e := range [...]*scene.Entity{c.Before, c.After} {
			if e != nil && e.Parent != 0 {
				touched = append(touched, s.Slot(e.Parent))
			}
		}
		if now := s.At(c.Slot); now.Inner() {
			touched = append(touched, s.Slot(now.Prefab.Instance))
		}
	}
	slices.Sort(touched)
	touched = slices.Compact(touched)
	for _, slot := range touched {
		if isOuter(s.At(slot)) {
			if err := collapse(tx, slot); err != nil {
				return err
			}
		}
	}
	if culprit := tx.Apply(stored); culprit != nil {
		return changedSince(culprit)
	}
	for _, slot := range touched {
		if isOuter(s.At(slot)) {
			in := x.instance(s.At(slot))
			if errors.Is(in.Err, ErrCycle) && slices.ContainsFunc(stored, func(c scene.Change) bool { return c.Slot == slot && !sameRef(c.Before, c.After) }) {
				return in.Err
			} else if err := in.expand(tx); err != nil {
				return err
			}
		}
	}
	return nil
}

func changedSince(records ...*scene.Entity) error {
	return fmt.Errorf("%s %w", cmp.Or(records...).Name, ErrChanged)
}

// sameRef reports whether two records are both outermost instances, and of one prefab.
func sameRef(a, b *scene.Entity) bool {
	return isOuter(a) && isOuter(b) && a.Prefab.PrefabRef == b.Prefab.PrefabRef
}
