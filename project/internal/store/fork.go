package store

import (
	"log/slog"

	"plinth/engine/scene"
	"plinth/project/internal/document"
	"plinth/project/internal/journal"
)

// Fork returns an empty store for a level in play. It saves nothing, and has a journal of its own, which Discard drops.
func (s *Store) Fork() *Store {
	fork := &Store{host: s.host, log: s.log}
	if !s.ReadOnly() {
		fork.journal = s.folder.Journals().New()
	}
	return fork
}

// Log returns the store's journal, for tracks of the caller's own. It is nil if the project is read-only.
func (s *Store) Log() *journal.Log { return s.journal }

// State returns what the journal knows a document by.
func (d *Document) State() journal.State {
	return journal.State{Path: d.path, File: d.file, Stamp: d.stamp.Content}
}

// Shadow returns a fork's copy of a document that has no entities. Its edits are recovered as edits of the source.
func (s *Store) Shadow(source *Document) *Document {
	d := &Document{Kind: source.Kind, path: source.path, onDisk: onDisk{file: source.file, stamp: source.stamp}}
	d, _ = s.add(d, document.SceneOf(source.Records.Snapshot())) // only showing entities can fail
	return d
}

// Running opens the records of a level in play, which have a history and nothing else.
func (s *Store) Running(path string, records *scene.Scene, view View) *Document {
	d := &Document{Kind: document.Scene, Records: records, View: view, store: s, path: path, running: true, saved: records.Snapshot()}
	d.history.budget = historyBudget
	s.documents = append(s.documents, d)
	return d
}

// Alone returns a saved scene that belongs to no project.
func Alone(path string, records *scene.Scene, view View, log *slog.Logger) *Document {
	d := (&Store{log: log}).Running(path, records, view)
	d.running, d.file = false, path
	return d
}

// Begin starts a step in the document's store.
func (d *Document) Begin() *Batch { return d.store.Begin() }

// FollowSource takes a shadow to where its source has been moved.
func (d *Document) FollowSource(source *Document) {
	if d.path != source.path {
		d.path, d.file = source.path, source.file
		d.store.Journal()
	}
}
