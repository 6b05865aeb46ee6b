package store

import (
	"slices"

	"plinth/engine/scene"
	"plinth/project/internal/journal"
)

// track is a document's part in the journal.
type track struct {
	journalled *journal.Track   // nil while nothing has been unsaved
	earlier    []*journal.Track // the runs of its layers, which come before journalled
	state      journal.State    // as the journal has it
	pending    []journal.Entry
	// rebased says that the journal has to be given all that is unsaved, since what counts as saved has changed, or edits have passed it by.
	rebased bool
}

// Claim says why the project is read-only, after trying once more for its lock; or is nil.
func (s *Store) Claim() error {
	if s.journal != nil {
		return nil
	}
	if err := s.folder.Claim(); err != nil {
		return err
	}
	s.left = s.folder.Journals().Left()
	s.journal = s.folder.Journals().New()
	s.Journal() // what was done while another process had the lock
	return nil
}

// ReadOnly reports whether another process had the project's lock when that was last tried.
func (s *Store) ReadOnly() bool { return s.journal == nil }

// edited is told of each patch that the records have taken or reverted, other than by a change that is no edit.
func (d *Document) edited(patch scene.Patch, undo bool) {
	d.edits++
	d.pending = append(d.pending, journal.Entry{Patch: patch, Undo: undo})
}

func (d *Document) currentState() journal.State {
	return journal.State{Path: d.path, File: d.file, Stamp: d.stamp.Content, Deleted: d.deleted, Clean: !d.Unsaved() && !d.layers.dormant}
}

// Journal hands the journal, as one step, all that has changed since the last call. Its cost does not depend on
// the size of the edits, unless a document is new or has been reloaded. It waits for a step that is half made.
func (s *Store) Journal() {
	if s.held > 0 {
		return
	}
	var entries []journal.Entry
	for _, d := range s.documents {
		switch {
		case s.journal == nil || d.running:
			d.pending, d.rebased = nil, true
		case !d.View.Dragging():
			entries = append(entries, d.entries()...)
		}
	}
	if entries != nil {
		s.journal.Append(s.host.AssetPaths(), entries...)
	}
}

func (d *Document) entries() (entries []journal.Entry) {
	state, edits := d.currentState(), d.pending
	d.pending = nil
	if d.rebased && d.journalled != nil {
		entries = d.lastEntries()
		d.journalled, d.earlier = nil, nil
	}
	switch {
	case d.journalled == nil && state.Clean:
		d.rebased = d.unsaved.Len() > 0
		return entries
	case d.journalled == nil && d.file == "":
		d.journalled, edits = d.store.journal.Begin(nil), d.since(scene.New().Snapshot())
	case d.journalled == nil && d.layers.dormant:
		for _, each := range d.layers.runs {
			t := d.store.journal.Begin(&each.base)
			d.earlier = append(d.earlier, t)
			entries = append(entries, journal.Entry{Track: t, State: state, Patch: between(each.base, each.edited)})
		}
		d.journalled = d.store.journal.Begin(new(d.layers.merged))
		edits = []journal.Entry{{Patch: between(d.layers.merged, d.Records.Snapshot())}}
	case d.journalled == nil:
		d.journalled = d.store.journal.Begin(new(d.saved))
		if d.rebased {
			edits = d.since(d.saved)
		}
	}
	if state != d.state {
		for _, t := range d.earlier {
			entries = append(entries, journal.Entry{Track: t, State: state})
		}
	}
	if len(edits) == 0 && (state != d.state || d.rebased) {
		edits = make([]journal.Entry, 1)
	}
	for _, e := range edits {
		e.Track, e.State = d.journalled, state
		entries = append(entries, e)
	}
	d.state, d.rebased = state, false
	return entries
}

// since returns all that differs from base, as one entry.
func (d *Document) since(base scene.Snapshot) []journal.Entry {
	var patch scene.Patch
	for slot := range scene.Slot(d.Records.Slots()) {
		if d.file != "" && !d.unsaved.Has(slot) {
			continue
		}
		if before, after := base.At(slot), d.Records.At(slot); before != after {
			patch = append(patch, scene.Change{Slot: slot, Before: before, After: after})
		}
	}
	return []journal.Entry{{Patch: patch}}
}

func (s *Store) endTrack(d *Document) {
	if d.journalled != nil {
		s.journal.Append(s.host.AssetPaths(), d.lastEntries()...)
	}
	d.track = track{}
}

// announce tells the journal where the files of unsaved documents are about to go, so that their edits find them at either place.
func (s *Store) announce(moves []Move) {
	var entries []journal.Entry
	for _, d := range s.documents {
		if to := destination(moves, d.file); to != "" && d.journalled != nil {
			d.state.Moving = to
			entries = append(entries, journal.Entry{Track: d.journalled, State: d.state})
		}
	}
	if entries != nil {
		s.journal.Append(s.host.AssetPaths(), entries...)
		_ = s.journal.Sync() // it has warned
	}
}

// Sync returns once all unsaved edits would outlive the process, and a power cut.
func (s *Store) Sync() error {
	s.Journal()
	return s.journal.Sync()
}

// restartJournal drops the log, and begins a new one with whatever is unsaved by the next step.
func (s *Store) restartJournal() {
	s.journal.Drop()
	s.journal, s.keepJournal = s.folder.Journals().New(), false
	s.forgetTracks()
}

func (s *Store) forgetTracks() {
	for _, d := range s.documents {
		d.track = track{rebased: true}
	}
}

// Discard gives up the unsaved edits for good. Close the project next.
func (s *Store) Discard() { s.journal.Drop() }

// KeepsJournal reports whether some unsaved edits were recovered, or are ones that a save has failed to write.
func (s *Store) KeepsJournal() bool { return s.keepJournal }

func (d *Document) lastEntries() (entries []journal.Entry) {
	for _, t := range append(slices.Clip(d.earlier), d.journalled) {
		entries = append(entries, journal.Entry{Track: t, State: d.state, Last: true})
	}
	return entries
}

// between compares all records of two snapshots of one document.
func between(before, after scene.Snapshot) (patch scene.Patch) {
	for slot := range scene.Slot(max(before.Slots(), after.Slots())) {
		if !before.At(slot).SameStored(after.At(slot)) {
			patch = append(patch, scene.Change{Slot: slot, Before: before.At(slot), After: after.At(slot)})
		}
	}
	return patch
}
