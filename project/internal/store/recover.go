package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/internal/spelling"
	"plinth/project/internal/disk"
	"plinth/project/internal/document"
	"plinth/project/internal/folder"
	"plinth/project/internal/journal"
	"plinth/project/internal/merge"
)

// Recoverable names the documents of which a process that died left unsaved edits, and tells when it made the last.
func (s *Store) Recoverable() (titles []string, last time.Time) {
	for _, left := range s.left {
		if left.Time.After(last) {
			last = left.Time
		}
		for _, t := range left.Tracks {
			if !slices.Contains(titles, Title(t.Path)) {
				titles = append(titles, Title(t.Path))
			}
		}
	}
	return titles, last
}

// DiscardRecoverable gives those edits up for good.
func (s *Store) DiscardRecoverable() error {
	err := s.Claim()
	for _, left := range s.left {
		left.Discard()
	}
	s.left = nil
	return err
}

// Recover brings those edits back, merged with whatever has been done since, as one undo step in each scene and prefab.
// Once all is in place it calls home for the document that gets the rest in its step: nil if none opens. What cannot be recovered now is kept.
func (s *Store) Recover(home func() *Document) error {
	if err := s.Claim(); err != nil {
		return err
	}
	r := recovery{Store: s, batch: s.Begin(), made: map[origin]*Document{}}
	r.batch.hold()
	var failures []error
	taken := map[*journal.Abandoned][]*journal.AbandonedTrack{}
	for _, left := range s.left {
		var err error
		taken[left], err = r.takeLog(left)
		failures = append(failures, err)
		if left.Lost > 0 {
			s.log.Warn(fmt.Sprintf("the journal is torn or damaged in %s; the edits in the rest of it are recovered", Counted(left.Lost, "place")))
		}
	}
	r.arrange()
	failures = append(failures, r.takeStart(), r.pushSteps(home))
	unsafe := s.Sync()
	if unsafe != nil {
		s.log.Warn(fmt.Sprintf("the recovered edits will be offered again at the next start: %v", unsafe))
	}
	for left, tracks := range taken {
		left.Forget(tracks, unsafe == nil)
		s.keepJournal = s.keepJournal || len(tracks) > 0
	}
	s.left = slices.DeleteFunc(s.left, func(left *journal.Abandoned) bool { return len(left.Tracks) == 0 })
	return errors.Join(failures...)
}

// inOrderOfNeed puts the definitions before the entities that have their components.
func inOrderOfNeed(tracks []*journal.AbandonedTrack) []*journal.AbandonedTrack {
	var first, last []*journal.AbandonedTrack
	for _, t := range tracks {
		if kindOf(t.State).HasEntities() {
			last = append(last, t)
		} else {
			first = append(first, t)
		}
	}
	return append(first, last...)
}

func kindOf(state journal.State) *document.Kind {
	return cmp.Or(document.KindOf(state.File), document.KindOf(state.Path), document.Scene)
}

// mayUse keeps a journal, which may have come with somebody else's project, to files of the kind that are not hidden.
func mayUse(kind *document.Kind, path string) bool {
	return kind.Match(path) && fs.ValidPath(path) && !strings.Contains("/"+path, "/.") && !strings.Contains(path, `\`)
}

// recovery first takes each track's edits, and then arranges all the documents
// at once, since one may want the name that another gives up.
type recovery struct {
	*Store
	batch   *Batch
	made    map[origin]*Document // those that have no file
	targets []*recoveryTarget
	start   *Document // that a journal of the first format has chosen as the start scene
}

// origin tells the tracks of one document from those of others: by its file, or else by its path.
type origin struct{ file, path string }

// recoveryTarget is what the journals want for a document, apart from its records.
type recoveryTarget struct {
	*Document
	wanted  string // its path; empty to keep its own
	dropped bool
	changes []Change
}

func (r *recovery) targetOf(d *Document) *recoveryTarget {
	if i := slices.IndexFunc(r.targets, func(w *recoveryTarget) bool { return w.Document == d }); i >= 0 {
		return r.targets[i]
	}
	r.targets = append(r.targets, &recoveryTarget{Document: d})
	return r.targets[len(r.targets)-1]
}

// found is the edits of one track, and the document that they belong in.
type found struct {
	journal.State
	*journal.Recovered
	document *Document // nil if there is none any more, or not yet
}

// takeLog returns the tracks that it has recovered. If one cannot be read, all that decides
// on the names of files waits with it, since that may depend on a name which it gives up.
func (r *recovery) takeLog(left *journal.Abandoned) (taken []*journal.AbandonedTrack, err error) {
	keep := func(t *journal.AbandonedTrack, cause error) {
		err = errors.Join(err, fmt.Errorf("the unsaved edits of %s are kept for later: %w", Title(t.Path), cause))
	}
	types := r.host.Types()
	tracks, read := inOrderOfNeed(left.Tracks), map[*journal.AbandonedTrack]found{}
	for _, t := range tracks {
		replaces := slices.ContainsFunc(tracks, func(other *journal.AbandonedTrack) bool { return other.Deleted && spelling.Same(other.File, t.Path) })
		f, cause := r.find(t.State, replaces, func(now scene.Snapshot) (*journal.Recovered, error) { return left.Read(t, now, types) })
		if cause != nil {
			keep(t, cause)
		} else {
			read[t] = f
		}
	}
	for _, t := range tracks {
		f, ok := read[t]
		arranges := t.Path != t.File || t.Deleted || t.Path == content.ProjectPath
		if !ok || arranges && len(read) < len(tracks) {
			continue
		}
		if cause := r.takeTrack(f, left.Version1); cause != nil {
			keep(t, cause)
		} else {
			taken = append(taken, t)
		}
	}
	return taken, err
}

func (r *recovery) takeTrack(f found, old journal.Version1) error {
	if err := r.takeOtherFiles(old); err != nil {
		return err
	}
	d, err := r.takeEdits(f)
	if err == nil && old.Start {
		r.start = d
	}
	return err
}

// find changes no document. Replaces says that the same log deletes a file at the track's path.
func (r *recovery) find(state journal.State, replaces bool, read func(now scene.Snapshot) (*journal.Recovered, error)) (f found, err error) {
	f.State = state
	if f.document, err = r.documentOf(state, replaces); err != nil {
		return f, err
	}
	now := scene.New().Snapshot()
	if f.document != nil {
		f.document.View.Interrupt()
		now = f.document.Records.Snapshot()
	}
	err = r.wait("Recovering", kindOf(state), state.Path, func(ctx context.Context, _ func(int, int)) (err error) {
		f.Recovered, err = read(now)
		return cmp.Or(err, ctx.Err())
	})
	return f, err
}

// takeEdits returns nil for a document that was to be deleted, and has gone by other means.
func (r *recovery) takeEdits(found found) (d *Document, err error) {
	state := found.State
	kind, from := kindOf(state), origin{file: state.File}
	if state.File == "" {
		from.path = state.Path
	}
	d = cmp.Or(found.document, r.made[from])
	if d == nil && (state.Deleted || folder.InTrash(state.Moving)) {
		return nil, nil
	}
	now, changed := scene.New().Snapshot(), state.File != ""
	if d != nil {
		now, changed = d.Records.Snapshot(), d.stamp.Content != state.Stamp || d.unsaved.Len() > 0
	}
	var result merge.Result
	types, paths := r.host.Types(), r.host.AssetPaths()
	if err := r.wait("Recovering", kind, state.Path, func(ctx context.Context, _ func(int, int)) (err error) {
		found.Base.Define(types)
		found.Edited.Define(types)
		if d != nil {
			result, err = kind.Merge(state.Path, found.Base, found.Edited, document.SceneOf(now), document.InProject(r.folder.Files(), types)...)
		} else if !kind.HasEntities() {
			_, err = kind.Encode(state.Path, found.Edited.Snapshot(), paths)
		}
		return cmp.Or(err, ctx.Err())
	}); err != nil {
		return nil, err
	}
	if err := r.host.TakeAssets(found.Assets); err != nil {
		return nil, err
	}
	if d == nil {
		d, err = r.make(kind, state.Path, found.Edited)
		r.made[from] = d
	} else {
		err = r.become(d, result.Scene)
	}
	if err != nil {
		return nil, err
	}
	if found.Baseless && changed {
		r.log.Warn(fmt.Sprintf("the journal of %s lacks the %s that it was begun on, which has changed since; the entities that it names are taken whole", Title(d.path), kind.Noun))
	}
	if state.Deleted && changed {
		r.log.Warn(fmt.Sprintf("%s %s has changed since it was deleted, so it stays; delete it again if it should still go", kind.Noun, Title(d.path)))
	}
	d.warnOfConflicts(result.Conflicts)
	target := r.targetOf(d)
	target.dropped = state.Deleted && !changed
	if state.Path != state.File && mayUse(kind, state.Path) {
		target.wanted = state.Path
	}
	return d, nil
}

// documentOf opens the document that a track's edits belong in. It returns nil if there is none any more, or not yet.
func (r *recovery) documentOf(state journal.State, replaces bool) (*Document, error) {
	kind, files := kindOf(state), []string{state.File, state.Moving, r.movedTo(state.File, scene.New().Snapshot(), nil)}
	if state.File == "" && !kind.HasEntities() && !replaces {
		files = []string{state.Path} // if both have made it, they merge
	}
	for _, file := range files {
		if !mayUse(kind, file) {
			continue
		}
		if d := r.Owner(file); d != nil && d.deleted {
			return nil, nil
		} else if d != nil {
			return d, d.catchUp()
		}
		there, err := disk.Exists(r.folder.Disk(), file)
		if err != nil {
			return nil, err
		}
		if there && r.At(file) == nil {
			return r.Open(file)
		}
	}
	return nil, nil
}

func (r *recovery) make(kind *document.Kind, path string, records *scene.Scene) (*Document, error) {
	switch {
	case mayUse(kind, path):
	case kind == document.Prefab:
		path = content.ScenePath(content.PrefabPrefix + "recovered")
	case kind == document.Scene:
		path = content.ScenePath("recovered")
	default:
		return nil, fmt.Errorf("that is no path for a %s", kind.Noun)
	}
	d, err := r.Prepare(kind, path, records)
	if err != nil {
		return nil, err
	}
	r.targetOf(d).wanted = path
	if !kind.HasEntities() && r.CheckFree(path, d) == nil { // the entities that follow may need it
		d.deleted = false
		d.touch()
		r.changed()
	}
	return d, nil
}

func (r *recovery) become(d *Document, stored *scene.Scene) error {
	err := r.batch.Edit(d, func(tx *scene.Tx) error { return d.become(tx, stored) })
	r.collect(d)
	return err
}

// collect takes what the batch has done for a document's own step.
func (r *recovery) collect(d *Document) {
	target := r.targetOf(d)
	for _, c := range r.batch.done {
		target.changes = append(target.changes, c.Change)
	}
	r.batch.done = nil
}

// arrange deletes and renames the documents, and gives those that were made their places. One whose name is taken gets a number after it.
func (r *recovery) arrange() {
	for _, w := range r.targets {
		w.deleted = w.deleted || w.dropped || w.wanted != ""
	}
	for _, w := range r.targets {
		if w.wanted != "" && !w.dropped {
			from := w.path
			w.path, w.deleted = r.FreePath(w.wanted, w.Document), false
			if w.file != "" && w.path != from {
				w.changes = append(w.changes, renaming{w.Document, from, w.path})
			}
		}
		w.touch()
	}
	r.changed()
}

func (r *recovery) pushSteps(home func() *Document) (err error) {
	defer r.batch.end()
	shown := home()
	if shown == nil && slices.ContainsFunc(r.targets, func(w *recoveryTarget) bool { return w.dropped }) {
		for _, w := range r.targets {
			if w.dropped {
				w.path, w.deleted, w.dropped = r.FreePath(w.path, w.Document), false, false
			}
		}
		r.changed()
		shown, err = home(), errors.New("no other scene opens, so none is deleted")
	}
	const label = "Recover unsaved edits"
	var rest []Change
	for _, w := range r.targets {
		switch {
		case w.dropped:
			rest = append(append(rest, w.changes...), Delete(w.Document))
		case !w.Kind.HasEntities() && w.file == "":
			rest = append(append(rest, Create(w.Document)), w.changes...)
		case !w.Kind.HasEntities() || w.Document == shown:
			rest = append(rest, w.changes...)
		case w.changes != nil:
			w.push(&Step{Label: label, changes: w.changes})
		}
	}
	if shown != nil && rest != nil {
		shown.push(&Step{Label: label, changes: rest})
	}
	return err
}
