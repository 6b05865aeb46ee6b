package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/project/internal/disk"
	"plinth/project/internal/document"
	"plinth/project/internal/merge"
)

// layers is the unsaved edits as they were made, each run on the records of its time. Every reload carries them over to
// the file anew, as a rebase does. So an edit outlives a visit to a branch on which it means nothing, or is in conflict.
type layers struct {
	runs   []run
	merged scene.Snapshot // the records after the last reload
	// dormant says that some of the edits are of entities which the file now lacks, so that only the runs still hold them.
	dormant bool
}

type run struct{ base, edited scene.Snapshot }

const maxRuns = 8

// editsBeyond reports whether the run changes or deletes an entity that a file lacks.
func (r run) editsBeyond(file *scene.Scene) bool {
	return slices.ContainsFunc(between(r.base, r.edited), func(c scene.Change) bool {
		return c.Before.Stored() != nil && file.Get(c.Before.ID) == nil
	})
}

func (l *layers) retype(r *scene.Retyper) {
	l.merged = r.Snapshot(l.merged)
	for i, each := range l.runs {
		l.runs[i] = run{r.Snapshot(each.base), r.Snapshot(each.edited)}
	}
}

func (d *Document) unsavedRuns() []run {
	now, l := d.Records.Snapshot(), d.layers
	switch {
	case l.runs != nil && sameRecords(l.merged, now):
		return l.runs
	case d.unsaved.Len() == 0:
		return nil
	case l.runs == nil || len(l.runs) == maxRuns:
		return []run{{d.saved, now}}
	}
	return append(slices.Clip(l.runs), run{l.merged, now})
}

// FollowFiles takes in what other programs have written to the files of the open documents,
// except one that is in a drag. While there is nothing, it costs one look at each file's date.
func (s *Store) FollowFiles() {
	for _, d := range s.documents {
		if d.file == "" || d.Deleted() || d.View.Dragging() || !d.seen.Touched(s.folder.Disk(), d.file) {
			continue
		}
		if err := d.reload(); err != nil {
			s.log.Warn(fmt.Sprintf("%v; the %s stays as it was, and cannot be saved over that file", err, d.Kind.Noun))
		}
	}
}

// catchUp reloads a document that has no entities if its file has changed, which is no step of history.
func (d *Document) catchUp() error {
	if d.Kind.HasEntities() || d.store.folder == nil || d.file == "" {
		return nil
	}
	if d.readErr == nil && !d.seen.Touched(d.store.folder.Disk(), d.file) {
		return nil
	}
	return d.reload()
}

// reload reads the file again, and merges the unsaved edits with it.
func (d *Document) reload() error {
	s := d.store
	defer s.changed()
	defer s.Journal()
	d.View.Interrupt()
	if to := s.movedTo(d.file, d.saved, d.beside); to != "" && s.Owner(to) == nil && s.At(to) == nil {
		d.relocate(to)
	}
	runs, types := d.unsavedRuns(), s.host.Types()
	var read fileRead
	var result merge.Result
	err := s.wait("Reloading", d.Kind, d.path, func(ctx context.Context, _ func(int, int)) (err error) {
		read.stamp, err = disk.StampOf(s.folder.Disk(), d.file)
		if err != nil || read.stamp.Content == 0 || read.stamp.Content == d.stamp.Content {
			return err
		}
		if read.text, read.stamp, err = s.folder.Read(d.file); err != nil {
			return err
		}
		if read.SceneFile, err = d.Kind.DecodeIn(types, d.file, read.text); err != nil {
			return err
		}
		read.Scene.Define(types)
		result, err = d.rebase(runs, read.Scene, types)
		return cmp.Or(err, ctx.Err())
	})
	d.seen, d.readErr = read.stamp, err
	d.touch()
	if err != nil {
		return err
	}
	d.gone = read.stamp.Content == 0
	if d.gone && (d.Kind.HasEntities() || d.Unsaved()) {
		s.log.Warn(d.file + " has been removed by another program; it comes back only if you save edits to it")
	}
	if read.SceneFile == nil {
		return nil
	}
	if err := d.takeFile("Changes on disk", read, result.Scene); err != nil {
		return err
	}
	d.layers = layers{runs, d.Records.Snapshot(), slices.ContainsFunc(runs, func(r run) bool { return r.editsBeyond(read.Scene) })}
	d.rebased = d.rebased || d.layers.dormant
	if runs != nil {
		s.log.Info("Merged your unsaved edits with the changes on disk to " + Title(d.path))
	} else if d.Kind.HasEntities() {
		s.log.Info("Reloaded " + Title(d.path) + ", which has changed on disk")
	}
	d.warnOfConflicts(result.Conflicts)
	return nil
}

// rebase carries runs of edits over to other records, on any goroutine.
func (d *Document) rebase(runs []run, onto *scene.Scene, types *schema.Set) (merge.Result, error) {
	result, project := merge.Result{Scene: onto}, document.InProject(d.store.folder.Files(), types)
	for _, each := range runs {
		next, err := d.Kind.Merge(d.path, document.SceneOf(each.base), document.SceneOf(each.edited), result.Scene, project...)
		if err != nil {
			return result, err
		}
		result = merge.Result{Scene: next.Scene, Conflicts: result.Conflicts + next.Conflicts}
	}
	return result, nil
}

// takeFile makes a file what counts as saved, and the records equal to next. For a document of entities that is an undo step.
func (d *Document) takeFile(label string, read fileRead, next *scene.Scene) error {
	d.store.folder.ScanAssets()
	if err := d.store.host.TakeAssets(read.Assets); err != nil {
		return err
	}
	var saved scene.Snapshot
	patch, err := d.transact(func(tx *scene.Tx) error {
		err := d.become(tx, read.Scene)
		saved = d.Records.Snapshot() // only so do the file's records get this document's slots
		if err == nil && next != read.Scene {
			err = d.become(tx, next)
		}
		return err
	})
	if err != nil {
		return err
	}
	d.takeAsSaved(read, saved)
	d.countUnsaved()
	d.warnOf(read.SceneFile)
	if d.Kind.HasEntities() {
		d.store.Begin().Push(d, Step{Label: label, Patch: patch})
	} else {
		d.edits++
	}
	return nil
}

func (d *Document) takeAsSaved(read fileRead, records scene.Snapshot) {
	originals := d.originals
	if len(originals) == maxOriginals {
		originals = slices.Delete(originals, 1, 2) // undoing everything leads to the first
	}
	if len(read.text) <= maxOriginalBytes {
		originals = append(originals, original{read.text, records, read.Comments})
	}
	d.onDisk = onDisk{file: d.file, stamp: read.stamp, seen: read.stamp, comments: read.Comments, originals: originals, beside: d.neighbours()}
	d.saved, d.rebased = records, true
	d.touch()
}

func (d *Document) warnOfConflicts(n int) {
	command := "resolve"
	if !d.Kind.HasEntities() {
		command = "resolvedefinition"
	}
	if n > 0 {
		d.store.log.Warn(fmt.Sprintf("%s %s has %s and holds both sides; choose in Problems, or with `%s`", d.Kind.Noun, Title(d.path), Counted(n, "conflict"), command))
	}
}

// Revert takes a document of entities as its file has it, as an undo step.
func (d *Document) Revert() error {
	if d.file == "" {
		return fmt.Errorf("%s %s has never been saved", d.Kind.Noun, Title(d.path))
	}
	read, err := d.store.read("Reloading", d.Kind, d.file)
	if err != nil {
		return err
	}
	return d.takeFile("Reload scene", read, read.Scene)
}

// Counted returns a number with its noun: "1 place", "2 places".
func Counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprint(n, " ", noun, "s")
}
