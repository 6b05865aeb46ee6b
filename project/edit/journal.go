package edit

import (
	"errors"
	"slices"

	"plinth/engine/scene"
	"plinth/project/internal/journal"
)

type journalState struct {
	log     *journal.Log // nil while nothing has been unsaved
	state   journal.State
	rebased bool // what counts as saved has changed since the log was begun
	kept    bool // it holds edits that were recovered, or that a save has failed to write
}

func (d *Document) state() journal.State {
	w := d.workspace
	s := journal.State{Name: d.Name, File: d.file, Stamp: d.stamp.Content, Deleted: slices.Contains(w.deleted, d), Input: d.reboundText(), Defined: d.redefinedText()}
	s.Start = !s.Deleted && w.start == d.Name && (w.start != w.Project.Info.StartScene || d.Name != d.file)
	if s.Clean = !s.Start && s.Input == "" && s.Defined == "" && !d.Unsaved(); s.Deleted {
		s.Clean = d.file == "" && s.Defined == ""
	}
	return s
}

// note journals a patch that the scene has just taken or reverted. Without one,
// it journals whatever has changed about any scene apart from its records.
func (d *Document) note(patch scene.Patch, undo bool) {
	switch w := d.workspace; {
	case w == nil:
	case len(patch) == 0:
		w.noteAll()
	default:
		d.write(patch, undo)
		d.edits++
		w.followPrefabs(false)
	}
}

// noteAll also follows the prefabs, whose list may have changed. It leaves out a scene that is in a drag, which may yet be cancelled.
func (w *Workspace) noteAll() {
	for _, d := range slices.Concat(w.open, w.deleted) {
		if j := &d.journal; !d.Dragging() && (j.log == nil || j.log.Stale() || d.state() != j.state) {
			d.write(nil, false)
		}
	}
	w.followPrefabs(false)
}

// noteAfresh journals all that is unsaved, in place of what the log holds.
func (d *Document) noteAfresh() {
	d.journal.rebased = true
	d.write(nil, false)
}

// syncJournals returns once all unsaved edits would outlive the process.
func (w *Workspace) syncJournals() error {
	w.noteAll()
	var failures []error
	for _, d := range slices.Concat(w.open, w.deleted) {
		failures = append(failures, d.journal.log.Sync())
	}
	return errors.Join(failures...)
}

// write costs the same whatever the size of the patch, unless the log has to be begun.
func (d *Document) write(patch scene.Patch, undo bool) {
	j, journals := &d.journal, d.workspace.journals
	edit := journal.Edit{State: d.state(), Patch: patch, Undo: undo, Paths: d.World.Assets.Paths()}
	switch j.state = edit.State; {
	case journals == nil || j.log == nil && edit.Clean:
		return
	case j.log == nil:
		j.log = journals.New()
	case !j.rebased && !j.log.Stale():
		j.log.Append(edit)
		return
	}
	base := d.saved
	if d.file == "" { // then all of it is unsaved
		base = scene.New().Snapshot()
	}
	if d.file == "" || undo || !d.isAllThatIsUnsaved(patch) {
		edit.Patch, edit.Undo = d.patchFrom(base), false
	}
	j.log.Begin(base, j.rebased, edit)
	j.rebased = false
}

// isAllThatIsUnsaved holds for the first edit after a save.
func (d *Document) isAllThatIsUnsaved(patch scene.Patch) bool {
	n := 0
	for _, c := range patch {
		if d.unsaved.Has(c.Slot) {
			n++
		} else if !c.Before.SameStored(c.After) {
			return false
		}
	}
	return n == d.unsaved.Len()
}

func (d *Document) patchFrom(base scene.Snapshot) (patch scene.Patch) {
	for slot := range scene.Slot(d.Scene.Slots()) {
		if d.file != "" && !d.unsaved.Has(slot) {
			continue
		}
		if before, after := base.At(slot), d.Scene.At(slot); before != after {
			patch = append(patch, scene.Change{Slot: slot, Before: before, After: after})
		}
	}
	return patch
}

func (d *Document) dropJournal() {
	d.journal.log.Drop()
	d.journal = journalState{}
}

// DiscardOwn gives up the unsaved edits, except of the scenes that hold recovered ones or could not be saved. Close the workspace next.
func (w *Workspace) DiscardOwn() {
	w.dropTweaks()
	for _, d := range slices.Concat(w.open, w.deleted) {
		if !d.journal.kept {
			d.dropJournal()
		}
	}
}
