package store

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"plinth/engine/scene"
	"plinth/internal/prefab"
	"plinth/project/internal/disk"
)

// historyBudget is the bytes that one document's history may hold. Past it the oldest steps go, but never the latest.
const historyBudget = 256 << 20

// Step is what one undo takes back: a patch of the document in whose history it lies, and any changes to the rest of the project.
//
// One rule says when a step is stale. It can be undone, or redone, only while all that it changed is as it left,
// or found, it; and it cannot be undone beneath a later step, in any history, that has touched the same record or file.
type Step struct {
	Label string
	Patch scene.Patch
	// Bytes is the memory that only the step keeps alive, apart from its patches.
	Bytes int
	// Travelled, unless it is nil, is called once the step has been undone or redone. Replayed says that the records were not as it knew them.
	Travelled func(undo, replayed bool)

	changes []Change // in the order in which they were done, all before the patch
	home    *Document
	epoch   int // its home's, when it was made
}

type history struct {
	steps         []*Step
	done          int
	bytes, budget int
}

// History returns the number of steps, and how many of them are done and not undone.
func (d *Document) History() (steps, done int) { return len(d.history.steps), d.history.done }

// StepLabel describes the i-th step, from the oldest.
func (d *Document) StepLabel(i int) string { return d.history.steps[i].Label }

// LimitHistory sets the bytes that the history may hold. With 0 there is no limit.
func (d *Document) LimitHistory(bytes int) {
	if bytes == 0 {
		bytes = math.MaxInt
	}
	d.history.budget = bytes
}

// ForgetHistory drops all steps.
func (d *Document) ForgetHistory() {
	d.store.standing = slices.DeleteFunc(d.store.standing, func(step *Step) bool { return step.home == d })
	d.history = history{budget: d.history.budget}
}

// push adds a step that has been done, in place of those that were undone.
func (d *Document) push(step *Step) {
	h := &d.history
	step.home, step.epoch = d, d.epoch
	step.Bytes += 256 + Weigh(step.Patch)
	for _, c := range step.changes {
		if p, ok := c.(*patchChange); ok {
			step.Bytes += Weigh(p.patch)
		}
	}
	for len(h.steps) > h.done {
		h.remove(len(h.steps) - 1)
	}
	h.insert(step)
	d.store.markApplied(step)
	h.done++
	for h.bytes > h.budget && len(h.steps) > 1 {
		d.store.unmarkApplied(h.remove(0))
	}
}

// insert makes a step the next to redo.
func (h *history) insert(step *Step) {
	h.steps, h.bytes = slices.Insert(h.steps, h.done, step), h.bytes+step.Bytes
}

func (h *history) remove(i int) *Step {
	step := h.steps[i]
	h.steps, h.bytes = slices.Delete(h.steps, i, i+1), h.bytes-step.Bytes
	if i < h.done {
		h.done--
	}
	return step
}

func (s *Store) markApplied(step *Step) { s.standing = append(s.standing, step) }

func (s *Store) unmarkApplied(step *Step) {
	for i, other := range slices.Backward(s.standing) {
		if other == step {
			s.standing = slices.Delete(s.standing, i, i+1)
			return
		}
	}
}

// Weigh estimates what only a patch keeps alive: its changes, one record for each, and the components that it replaced.
func Weigh(patch scene.Patch) int {
	const changeBytes = 24 + 192
	bytes := changeBytes * cap(patch)
	var last *scene.Entity
	for _, c := range patch {
		e := c.Before
		if e == nil || c.After != nil && e.SharesComponents(c.After) || last != nil && e.SharesComponents(last) {
			continue
		}
		for _, component := range e.Components {
			if c.After == nil || c.After.Component(component.Type) != component.Data {
				bytes += component.Type.Value(component.Data).Bytes()
			}
		}
		last = e
	}
	return bytes
}

// UndoDeletes reports whether the step that Undo would take back is the one that made the document itself.
func (d *Document) UndoDeletes() bool {
	return d.history.done > 0 && slices.Contains(d.history.steps[d.history.done-1].changes, Create(d))
}

// Undo takes back the latest step that is done. If that has made the document itself, heir is given the step to redo.
func (d *Document) Undo(heir *Document) error {
	h := &d.history
	if h.done == 0 {
		return errors.New("there is nothing to undo")
	}
	step := h.steps[h.done-1]
	if err := d.store.checkUppermost(step); err != nil {
		return fmt.Errorf("that step cannot be undone: %w", err)
	}
	if err := d.store.travel(step, true); err != nil {
		if _, isLost := errors.AsType[lost](err); !isLost {
			return fmt.Errorf("that step cannot be undone: %w", err)
		}
		d.store.unmarkApplied(h.remove(h.done - 1))
		d.epoch++ // the steps before it no longer find the records as they left them
		return fmt.Errorf("that step cannot be undone: %w; it has been taken off the history", err)
	}
	h.done--
	d.store.unmarkApplied(step)
	if d.deleted && heir != nil {
		heir.history.insert(h.remove(h.done))
	}
	return nil
}

// lost is why a change can never be undone: another program has changed a file that has no history, or a scene has been closed.
// Its step would stand for ever in the way of those before it.
type lost struct{ error }

func (l lost) Unwrap() error { return l.error }

func isLost(c Change, err error) bool {
	_, onDisk := errors.AsType[*disk.ChangedError](err)
	patch, _ := c.(*patchChange)
	return onDisk || errors.Is(err, errClosed) || errors.Is(err, prefab.ErrChanged) && patch != nil && !patch.document.Kind.HasEntities()
}

// Redo does again the step that was undone last, and returns the document in whose history that now lies.
func (d *Document) Redo() (*Document, error) {
	h := &d.history
	if h.done == len(h.steps) {
		return nil, errors.New("there is nothing to redo")
	}
	step := h.steps[h.done]
	if err := d.store.travel(step, false); err != nil {
		return nil, fmt.Errorf("that step cannot be redone: %w", err)
	}
	if step.home != d {
		step.home.history.insert(h.remove(h.done))
	}
	step.home.history.done++
	d.store.markApplied(step)
	return step.home, nil
}

// travel undoes or redoes a step, whole or not at all.
func (s *Store) travel(step *Step, undo bool) error {
	b := s.Begin()
	defer b.Cancel()
	changes := slices.Clone(step.changes)
	if undo {
		slices.Reverse(changes)
	}
	for _, c := range changes {
		err := b.apply(c, undo)
		if isLost(c, err) {
			return lost{err}
		}
		if err != nil {
			return err
		}
	}
	d := step.home
	replayed := step.epoch != d.epoch
	switch {
	case len(step.Patch) == 0:
	case replayed:
		if err := d.replay(step.Patch, undo); err != nil {
			return err
		}
	case undo:
		d.Records.Revert(step.Patch)
		d.edited(step.Patch, true)
	default:
		d.Records.Apply(step.Patch)
		d.edited(step.Patch, false)
	}
	if step.Travelled != nil {
		step.Travelled(undo, replayed)
	}
	d.Sync()
	b.end()
	return nil
}

// replay does or undoes a patch that the records may no longer fit.
func (d *Document) replay(patch scene.Patch, undo bool) error {
	done, err := d.transact(func(tx *scene.Tx) error { return d.View.Replay(tx, patch, undo) })
	if errors.Is(err, prefab.ErrChanged) {
		return fmt.Errorf("in %s, %w", d.path, err)
	}
	if err == nil {
		d.edited(done, false)
	}
	return err
}

func (step *Step) retype(d *Document, r *scene.Retyper) {
	if step.home == d {
		step.Patch = r.Patch(step.Patch)
	}
	for _, c := range step.changes {
		if p, ok := c.(*patchChange); ok && p.document == d {
			p.patch = r.Patch(p.patch)
		}
	}
}
