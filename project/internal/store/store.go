// Package store holds the documents of an open project, of every kind, and keeps their edits: it has the one
// implementation of history, unsaved state, saving, reloading, the journal and recovery. It knows nothing of
// what the records mean. A Store and its documents belong to one goroutine.
package store

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"path"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/job"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/spelling"
	"plinth/project/internal/disk"
	"plinth/project/internal/document"
	"plinth/project/internal/folder"
	"plinth/project/internal/journal"
)

// Host is the editor round a Store.
type Host interface {
	// Wait runs work, on any goroutine, and returns when it has.
	Wait(label string, work job.Work) error
	// Show is given each new document of entities. It returns the records that are to be edited, and what follows them.
	Show(d *Document, stored *scene.Scene) (*scene.Scene, View, error)
	// TakeAssets is told where a file has last seen the assets that it names, before its records come into use.
	TakeAssets(paths map[asset.ID]string) error
	// AssetPaths returns where the assets are now, for any goroutine.
	AssetPaths() document.AssetPaths
	// Types returns the components that entities can have.
	Types() *schema.Set
	// Changed is called when documents may have been changed, renamed, made, deleted, saved or closed.
	Changed()
}

// Store is the open documents of one project.
type Store struct {
	folder *folder.Folder // nil if its documents have no files
	host   Host           // or nil
	log    *slog.Logger

	documents []*Document // in the order in which they were opened, the deleted ones too
	standing  []*Step     // of all histories, in the order in which they were last done
	version   int

	journal     *journal.Log // nil while the project is read-only
	held        int          // the steps that are half made, for which the journal waits
	keepJournal bool         // the journal holds edits that were recovered, or that a save has failed to write
	left        []*journal.Abandoned
}

// New returns a store that has opened nothing yet, and is read-only until [Store.Claim].
func New(project *folder.Folder, host Host, log *slog.Logger) *Store {
	return &Store{folder: project, host: host, log: log}
}

// Documents returns all that are open, the deleted ones too. The caller must not change the list.
func (s *Store) Documents() []*Document { return s.documents }

// Version changes whenever a document that has no entities does, or is saved, and whenever files are moved.
func (s *Store) Version() int { return s.version }

func (s *Store) changed() {
	if s.host != nil {
		s.host.Changed()
	}
}

func (s *Store) find(matches func(*Document) bool) *Document {
	if i := slices.IndexFunc(s.documents, matches); i >= 0 {
		return s.documents[i]
	}
	return nil
}

// At returns the open document that will have a path once all is saved, or nil.
func (s *Store) At(path string) *Document {
	return s.find(func(d *Document) bool { return d.path == path && !d.deleted })
}

// Owner returns the open document that a file was read into, which may have been renamed or deleted since; or nil.
func (s *Store) Owner(file string) *Document {
	return s.find(func(d *Document) bool { return d.file == file && file != "" })
}

// Open returns the document at a path, and reads it if it is not open. One that has no entities is first brought up to date with its file.
func (s *Store) Open(path string) (*Document, error) {
	if d := s.At(path); d != nil {
		return d, d.catchUp()
	}
	kind := document.KindOf(path)
	if kind == nil {
		return nil, fmt.Errorf("%s is no file that the editor changes", path)
	}
	if s.Owner(path) != nil {
		return nil, fmt.Errorf("%s has been renamed or deleted", path)
	}
	read, err := s.read("Opening", kind, path)
	if err != nil {
		return nil, err
	}
	if err := s.host.TakeAssets(read.Assets); err != nil {
		return nil, err
	}
	d, err := s.add(&Document{Kind: kind, path: path, onDisk: onDisk{file: path}}, read.Scene)
	if err != nil {
		return nil, err
	}
	d.takeAsSaved(read, d.Records.Snapshot())
	d.warnOf(read.SceneFile)
	s.changed()
	return d, nil
}

// add completes a document with records that are in their stored form, and lists it.
func (s *Store) add(d *Document, stored *scene.Scene) (_ *Document, err error) {
	d.store, d.history.budget = s, historyBudget
	d.Records, d.View = stored, members{d}
	if d.Kind.HasEntities() {
		if d.Records, d.View, err = s.host.Show(d, stored); err != nil {
			return nil, err
		}
	}
	d.Records.Changes()
	d.saved = d.Records.Snapshot()
	s.documents = append(s.documents, d)
	return d, nil
}

// Prepare opens a new document, which counts as deleted until [Create] gives it its place.
func (s *Store) Prepare(kind *document.Kind, path string, stored *scene.Scene) (*Document, error) {
	return s.add(&Document{Kind: kind, path: path, deleted: true}, stored)
}

// Close frees a document and its history. Its unsaved edits are lost.
func (s *Store) Close(d *Document) {
	s.endTrack(d)
	d.closed = true
	s.documents = slices.DeleteFunc(slices.Clone(s.documents), func(other *Document) bool { return other == d })
	s.standing = slices.DeleteFunc(s.standing, func(step *Step) bool { return step.home == d })
	s.changed()
}

// fileRead is a file as it was at one time.
type fileRead struct {
	*content.SceneFile
	text  []byte
	stamp disk.Stamp
}

// read returns with an error what it can tell of the file.
func (s *Store) read(doing string, kind *document.Kind, path string) (read fileRead, err error) {
	types := s.host.Types()
	work := func(ctx context.Context, _ func(int, int)) (err error) {
		if read.text, read.stamp, err = s.folder.Read(path); err == nil {
			read.SceneFile, err = kind.DecodeIn(types, path, read.text)
		}
		return cmp.Or(err, ctx.Err())
	}
	err = s.wait(doing, kind, path, work)
	return read, err
}

// wait runs work on a document. Only one of entities can be large enough to need progress shown.
func (s *Store) wait(doing string, kind *document.Kind, path string, work job.Work) error {
	if kind.HasEntities() {
		return s.host.Wait(doing+" "+Title(path), work)
	}
	return work(context.Background(), func(int, int) {})
}

// Title returns the name of the scene at a path, that of a prefab with its prefix, or else the path itself.
func Title(path string) string { return cmp.Or(content.SceneName(path), path) }

// Neighbours lists the files in the folder of a path, as they will be once all is saved, but for one document's.
func (s *Store) Neighbours(of string, but *Document) (paths []string) {
	dir := path.Dir(of)
	entries, _ := s.folder.Disk().ReadDir(dir) // there may be no such folder yet
	for _, entry := range entries {
		if file := path.Join(dir, entry.Name()); s.Owner(file) == nil {
			paths = append(paths, file)
		}
	}
	for _, d := range s.documents {
		if d != but && !d.deleted && path.Dir(d.path) == dir {
			paths = append(paths, d.path)
		}
	}
	return paths
}

// CheckFree refuses a path that any file but own's will have, in any letter case. Own may be nil.
func (s *Store) CheckFree(path string, own *Document) error {
	for _, taken := range s.Neighbours(path, own) {
		if !spelling.Same(taken, path) {
			continue
		}
		if kind := document.KindOf(taken); kind != nil && kind.HasEntities() {
			return fmt.Errorf("there is already a %s %q", kind.Noun, strings.TrimPrefix(Title(taken), content.PrefabPrefix))
		}
		return fmt.Errorf("there is already %s", taken)
	}
	return nil
}

// FreePath returns a path, with a number after its name if it is taken. Own may be nil.
func (s *Store) FreePath(path string, own *Document) string {
	_, suffix, _ := strings.Cut(document.KindOf(path).Pattern, "*")
	free := path
	for n := 2; s.CheckFree(free, own) != nil; n++ {
		free = fmt.Sprint(strings.TrimSuffix(path, suffix), " ", n, suffix)
	}
	return free
}
