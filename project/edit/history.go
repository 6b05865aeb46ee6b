package edit

import "plinth/project/internal/store"

// History returns the number of steps, and how many of them are done and not undone.
func (d *Document) History() (steps, done int) { return d.stored.History() }

// KeepWholeHistory lifts the limit on the memory that the history holds.
func (d *Document) KeepWholeHistory() { d.stored.LimitHistory(0) }

// StepLabel describes the i-th step, from the oldest.
func (d *Document) StepLabel(i int) string { return d.stored.StepLabel(i) }

// Undo takes back one step, and restores the selection that it began with. In the middle of a gesture it only
// cancels that. If the step made the scene itself, another becomes the current one, and can redo it.
func (d *Document) Undo() error {
	if d.CancelGesture() {
		return nil
	}
	w := d.workspace
	if err := w.mayEdit(); err != nil {
		return err
	}
	if !d.stored.UndoDeletes() {
		defer w.keepCurrent(d)
		return d.stored.Undo(nil)
	}
	heir, err := w.successor(d)
	if err != nil {
		return err
	}
	defer w.keepCurrent(heir)
	return d.stored.Undo(heir.stored)
}

// Redo does again the step that was undone last.
func (d *Document) Redo() error {
	if d.CancelGesture() {
		return nil
	}
	w := d.workspace
	if err := w.mayEdit(); err != nil {
		return err
	}
	home, err := d.stored.Redo()
	if err == nil && home != d.stored {
		w.enter(documentOf(home))
	}
	w.keepCurrent(d)
	return err
}

// reselect brings back the selection of a step that has just been undone or redone.
func (d *Document) reselect(s Selection, mayBeGone bool) {
	d.selection.replace(Selection{})
	d.stored.Sync()
	d.selection.replace(d.retyped(s))
	if mayBeGone || d.running {
		d.selection.follow(d, true)
	}
}

// record makes an undo step of the current scene out of changes to any documents.
func (w *Workspace) record(label string, change func(*store.Batch) error) error {
	if err := w.mayArrange(); err != nil {
		return err
	}
	return w.recordIn(w.Current, label, change)
}

// recordIn is record for the history of home, also during play. If home is nil, there is no step.
func (w *Workspace) recordIn(home *Document, label string, change func(*store.Batch) error) error {
	var history *store.Document
	if home != nil {
		home.CancelGesture()
		history = home.Source().stored
	}
	b := w.store.Begin()
	defer b.Cancel()
	if err := change(b); err != nil {
		return err
	}
	b.Push(history, store.Step{Label: label})
	return nil
}
