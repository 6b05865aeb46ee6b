package edit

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
	if err := d.owner.MayEdit(); err != nil {
		return err
	}
	return d.owner.Undo(d)
}

// Redo does again the step that was undone last.
func (d *Document) Redo() error {
	if d.CancelGesture() {
		return nil
	}
	if err := d.owner.MayEdit(); err != nil {
		return err
	}
	return d.owner.Redo(d)
}

// reselect brings back the selection of a step that has just been undone or redone.
func (d *Document) reselect(s Selection, mayBeGone bool) {
	d.selection.replace(Selection{})
	d.stored.Sync()
	d.selection.replace(d.retyped(s))
	if mayBeGone || d.Running() {
		d.selection.follow(d, true)
	}
}
