package edit

import (
	"errors"
	"math"
	"slices"

	"plinth/engine/scene"
)

// historyBudget is the bytes that one scene's history may hold. Past it the
// oldest steps go, but never the latest.
const historyBudget = 256 << 20

type step struct {
	label         string
	patch         scene.Patch
	tweaks        scene.Patch // in a running level, what it did to the tweaked records
	before, after Selection
	// outside does or undoes a step that lies outside the scene's records, such as its renaming.
	outside func(undo bool) error
	epoch   int // the document's, when it was made
	when    int // it was last done, by the history's clock
	bytes   int
}

type history struct {
	steps  []step
	done   int
	bytes  int
	budget int

	amendments []*amendment // that stand
	clock      int
}

func (h *history) tick() int {
	h.clock++
	return h.clock
}

func (h *history) push(s step) {
	s.bytes, s.when = s.weigh(), h.tick()
	h.drop(h.done, len(h.steps))
	h.steps, h.bytes = append(h.steps, s), h.bytes+s.bytes
	for h.bytes > h.budget && len(h.steps) > 1 {
		h.bytes -= h.steps[0].bytes
		h.steps[0], h.steps = step{}, h.steps[1:]
	}
	h.done = len(h.steps)
}

func (h *history) drop(from, to int) {
	for _, s := range h.steps[from:to] {
		h.bytes -= s.bytes
	}
	h.steps = slices.Delete(h.steps, from, to)
}

// weigh estimates what only this step keeps alive: its changes, one record for
// each, and the components that it replaced.
func (s *step) weigh() int {
	const stepBytes, changeBytes = 256, 24 + 192
	bytes := stepBytes + changeBytes*(cap(s.patch)+cap(s.tweaks)) + 4*(len(s.before.Slots)+len(s.after.Slots))
	var last *scene.Entity
	for _, c := range s.patch {
		if e := c.Before; e != nil && (c.After == nil || !e.SharesComponents(c.After)) && (last == nil || !e.SharesComponents(last)) {
			for _, component := range e.Components {
				if c.After == nil || c.After.Component(component.Type) != component.Data {
					bytes += component.Type.Value(component.Data).Bytes()
				}
			}
			last = e
		}
	}
	return bytes
}

// History returns the number of steps, and how many of them are done and not undone.
func (d *Document) History() (steps, done int) { return len(d.history.steps), d.history.done }

// KeepWholeHistory lifts the limit on the memory that the history holds.
func (d *Document) KeepWholeHistory() { d.history.budget = math.MaxInt }

// StepLabel describes the i-th step, from the oldest.
func (d *Document) StepLabel(i int) string { return d.history.steps[i].label }

// Undo takes back one step, and restores the selection that it began with. In
// the middle of a gesture it only cancels that.
func (d *Document) Undo() error {
	if d.CancelGesture() {
		return nil
	}
	if d.history.done == 0 {
		return errors.New("there is nothing to undo")
	} else if err := d.workspace.mayEdit(); err != nil {
		return err
	}
	return d.travel(d.history.done-1, true)
}

// Redo does again the step that was undone last.
func (d *Document) Redo() error {
	if d.CancelGesture() {
		return nil
	}
	if d.history.done == len(d.history.steps) {
		return errors.New("there is nothing to redo")
	} else if err := d.workspace.mayEdit(); err != nil {
		return err
	}
	return d.travel(d.history.done, false)
}

// travel undoes or redoes the i-th step.
func (d *Document) travel(i int, undo bool) error {
	s := &d.history.steps[i]
	if s.outside != nil {
		if err := s.outside(undo); err != nil {
			return err
		}
	}
	patch, reverted, stale := s.patch, undo, s.epoch != d.epoch
	switch {
	case d.tweaks != nil:
		d.replay(s, undo)
	case stale:
		var err error
		if patch, err = d.replayStored(s.patch, s.when, undo); err != nil && s.outside != nil {
			return errors.Join(err, s.outside(!undo))
		} else if reverted = false; err != nil {
			return err
		}
	case undo:
		d.Scene.Revert(patch)
	default:
		d.Scene.Apply(patch)
	}
	selection := s.after
	if d.history.done = i + 1; undo {
		d.history.done, selection = i, s.before
	} else {
		s.when = d.history.tick()
	}
	d.selection.replace(Selection{})
	d.sync()
	if d.selection.replace(selection); stale { // some of it may be gone
		d.selection.follow(d, true)
	}
	d.note(patch, reverted)
	return nil
}
