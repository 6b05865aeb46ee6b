package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"plinth/engine/content"
	"plinth/engine/prefab"
	"plinth/engine/scene"
)

// amendment is a change to a prefab whose step lies in another document's history.
type amendment struct {
	patch scene.Patch
	when  int // by the clock of the prefab's history
}

// amend carries out an Op as an amendment, and returns what undoes and redoes it.
func (d *Document) amend(op Op) (outside func(undo bool) error, err error) {
	d.CancelGesture()
	d.refreshInstances(false)
	g := d.Begin()
	defer g.Cancel()
	if err := g.Update(op); err != nil {
		return nil, err
	}
	a := &amendment{patch: g.edit.Commit()}
	d.gesture = nil
	d.amended(a, a.patch, false)
	return func(undo bool) error {
		if !slices.Contains(d.workspace.open, d) {
			return fmt.Errorf("the prefab %s has been closed or deleted since", d.Title())
		}
		done, err := d.replayStored(a.patch, a.when, undo)
		if err == nil {
			d.amended(a, done, undo)
		}
		return err
	}, nil
}

func (d *Document) amended(a *amendment, done scene.Patch, undo bool) {
	if h := &d.history; undo {
		h.amendments = slices.DeleteFunc(h.amendments, func(b *amendment) bool { return a == b })
	} else {
		a.when, h.amendments = h.tick(), append(h.amendments, a)
	}
	d.sync()
	d.epoch, d.edits = d.epoch+1, d.edits+1
	d.write(done, false)
	d.workspace.forgetPrefab(d.Prefab())
}

// replayStored does or undoes a patch that the scene may no longer fit. When is the time at which it was last done.
func (d *Document) replayStored(patch scene.Patch, when int, undo bool) (scene.Patch, error) {
	tx := d.Scene.Begin()
	err := d.instances.Replay(tx, patch, undo)
	if err == nil && undo {
		err = d.history.overlaid(patch, when)
	}
	if err == nil {
		return tx.Commit(), nil
	}
	tx.Rollback()
	if d.sync(); errors.Is(err, prefab.ErrChanged) {
		err = fmt.Errorf("in %s, %w", content.ScenePath(d.Name), err)
	}
	return nil, fmt.Errorf("that step cannot be %s: %w", map[bool]string{true: "undone", false: "redone"}[undo], err)
}

// overlaid fails if a later step or amendment that still stands has changed a record of the patch.
// Such steps may have cancelled each other out; but with the patch undone beneath them, they could not be undone.
func (h *history) overlaid(patch scene.Patch, when int) error {
	var later scene.Set
	add := func(p scene.Patch) {
		for _, c := range p {
			if !c.Before.SameStored(c.After) {
				later.Put(c.Slot, true)
			}
		}
	}
	for i := h.done - 1; i >= 0 && h.steps[i].when > when; i-- {
		add(h.steps[i].patch)
	}
	for _, a := range h.amendments {
		if a.when > when {
			add(a.patch)
		}
	}
	for _, c := range patch {
		if later.Has(c.Slot) && !c.Before.SameStored(c.After) {
			return fmt.Errorf("%s %w", cmp.Or(c.After, c.Before).Name, prefab.ErrChanged)
		}
	}
	return nil
}
