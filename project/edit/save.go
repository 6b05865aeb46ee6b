package edit

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/internal/folder"
	"plinth/project/internal/journal"
)

// Unsaved names the scenes whose files a save would write or remove, and the other files that it would.
func (w *Workspace) Unsaved() (names []string) {
	for _, d := range w.open {
		if d.Unsaved() {
			names = append(names, d.Name)
		}
	}
	for _, d := range w.deleted {
		if d.file != "" {
			names = append(names, d.file)
		}
	}
	if w.play != nil {
		for _, t := range w.play.visited {
			if !slices.Contains(names, t.source.Name) && t.anyKept() {
				names = append(names, t.source.Name)
			}
		}
	}
	if w.start != w.Project.Info.StartScene || w.bindingsUnsaved() {
		names = append(names, content.ProjectPath)
	}
	return append(names, slices.Sorted(maps.Keys(w.defined.unsaved))...)
}

// Save writes every changed scene, merged with whatever other programs have
// written to its file. One that cannot be written stays unsaved, and does not stop the others.
func (w *Workspace) Save() error {
	if err := w.Claim(); err != nil {
		return fmt.Errorf("cannot save: %w", err)
	}
	defer w.noteAll()
	_ = w.followStart() // that matters only if project.json is to be written, which then reports it
	_ = w.saveStart()   // before the journal that holds the choice is dropped; and again below
	failures := []error{w.saveBindings(), w.saveDefinitions()}
	var leaving, held []*Document // whose files are to go, and whose cannot
	for _, d := range slices.Concat(w.open, w.deleted) {
		if d.CancelGesture(); !w.isLeaving(d) {
			continue
		}
		if err := w.checkLeaving(d); err != nil {
			failures, held = append(failures, err), append(held, d)
		} else {
			leaving = append(leaving, d)
		}
	}
	for _, d := range w.open {
		inTheWay := func(other *Document) bool { return w.isLeaving(other) && strings.EqualFold(other.file, d.Name) }
		if !d.Unsaved() || slices.Contains(held, d) || slices.ContainsFunc(held, inTheWay) {
			continue
		}
		if i := slices.IndexFunc(leaving, inTheWay); i >= 0 {
			failures = append(failures, w.writeInPlaceOf(leaving[i], d))
		} else {
			failures = append(failures, w.writeAndRetire(d))
		}
	}
	for _, d := range w.deleted {
		taken := func(other *Document) bool { return strings.EqualFold(other.Name, d.file) } // by a scene that could not be written
		if d.file != "" && !slices.Contains(held, d) && !slices.ContainsFunc(w.open, taken) {
			failures = append(failures, w.trash(d))
		}
	}
	w.RefreshScenes()
	w.tidyAssets(nil)
	if _, err := w.find(w.start); err != nil && (len(leaving) > 0 || w.start != w.Project.Info.StartScene) {
		w.start = w.StartScene()
	}
	return errors.Join(append(failures, w.saveStart())...)
}

// saveStart writes the choice of a start scene, once that scene has its file.
func (w *Workspace) saveStart() error {
	name, err := w.find(w.start)
	if d := w.Opened(name); err != nil || w.start == w.Project.Info.StartScene || d != nil && d.file != name {
		return nil
	}
	return w.folder.SetStartScene(w.start)
}

// isLeaving reports whether a scene has a file that is to go, because it has been renamed or deleted.
func (w *Workspace) isLeaving(d *Document) bool {
	return d.file != "" && (d.Name != d.file || slices.Contains(w.deleted, d))
}

// checkLeaving makes sure that a file which is to go holds nothing that has not been read.
func (w *Workspace) checkLeaving(d *Document) error {
	_, err := w.folder.CheckScene(d.file, d.stamp)
	if !errors.Is(err, folder.ErrChanged) {
		return err
	}
	if !slices.Contains(w.deleted, d) {
		return w.pull(d)
	}
	if w.checkFree(d.Name, "") != nil { // a new scene has taken its name
		d.Name = w.FreeName(d.Name)
	}
	w.open, w.deleted = append(w.open, d), without(w.deleted, d)
	return errors.Join(fmt.Errorf("%w, so the scene is back as %s; look at it, and delete it again if it should still go", err, d.Name), w.pull(d))
}

func (w *Workspace) trash(d *Document) error {
	_, err := w.folder.TrashScene(d.file)
	if err == nil {
		d.forgetFile()
	}
	return err
}

func (d *Document) forgetFile() {
	d.dropJournal()
	d.file, d.stamp = "", folder.Stamp{}
}

// writeInPlaceOf writes d under the name of other's file, which goes to the trash, and comes back if that fails. The two may be one.
func (w *Workspace) writeInPlaceOf(other, d *Document) (err error) {
	file, stamp := other.file, other.stamp
	setFile := func(file string, stamp folder.Stamp) {
		other.file, other.stamp = file, stamp
		other.noteAfresh()
	}
	if slices.Contains(w.open, other) { // until it has its new file, its journal has to hold all of it
		setFile("", folder.Stamp{})
		err = other.journal.log.Sync()
	}
	var putBack func() error
	if err == nil {
		putBack, err = w.folder.TrashScene(file)
	}
	if err != nil {
		setFile(file, stamp)
		return fmt.Errorf("cannot save %s: %w", d.Name, err)
	}
	if other.file != "" {
		other.forgetFile()
	}
	if err = w.writeAndRetire(d); err == nil {
		return nil
	}
	if stays := putBack(); stays != nil {
		return errors.Join(err, stays)
	}
	setFile(file, stamp)
	return err
}

// writeAndRetire removes a renamed scene's old file only once the new one is on disk.
func (w *Workspace) writeAndRetire(d *Document) error {
	old := d.file
	if err := w.write(d); err != nil || old == "" || old == d.Name {
		return err
	}
	return w.folder.RetireScene(old, d.Name)
}

// Encode returns the text of the scene's file.
func (d *Document) Encode() []byte {
	records := content.RecordsOf(d.Scene.Snapshot())
	return content.EncodeScene(records.Settings, records.Entities, d.World.Assets.Path)
}

// write gives up if the file changes again each time that it has been merged.
func (w *Workspace) write(d *Document) error {
	for tries := 3; ; tries-- {
		err := w.writeOnce(d)
		if !errors.Is(err, folder.ErrChanged) || d.Name != d.file || tries == 0 {
			return err
		}
		if cause := w.pull(d); cause != nil {
			return fmt.Errorf("%w, and saving would lose that: %w", err, cause)
		}
	}
}

func (w *Workspace) writeOnce(d *Document) error {
	text, stamp := content.RecordsOf(d.Scene.Snapshot()).Text(d.World.Assets.Path, runtime.GOMAXPROCS(0)), d.stamp
	if d.Name != d.file {
		stamp = folder.Stamp{}
	}
	if d.comments {
		w.log.Warn(content.ScenePath(d.file) + " has comments, which this save drops; they stay in the version before, under .plinth/versions")
	}
	err := w.wait("Saving "+d.Name, func(ctx context.Context, _ func(int, int)) (err error) {
		if err = ctx.Err(); err == nil {
			stamp, err = w.folder.WriteScene(d.Name, text, stamp, d.journal.log.Saving)
		}
		return err
	})
	if err != nil {
		d.journal.log.NotSaved()
		d.journal.kept = true
		return err
	}
	d.markSaved(d.Name, stamp)
	d.comments = false
	return nil
}

func (d *Document) markSaved(file string, stamp folder.Stamp) {
	d.dropJournal()
	d.file, d.stamp, d.seen, d.trouble, d.gone = file, stamp, stamp, nil, false
	d.saved, d.unsaved = d.Scene.Snapshot(), scene.Set{}
}

// SaveAs copies the project to a new or empty folder and saves there. The old
// folder stays as it was last saved, and work goes on in the new one.
func (w *Workspace) SaveAs(dir string) error {
	if err := w.wait("Copying the project", func(context.Context, func(int, int)) error { return w.folder.CopyTo(dir) }); err != nil {
		return err
	}
	leave, err := w.folder.MoveTo(dir)
	if err != nil {
		return err
	}
	defer leave()
	var old []*journal.Log
	for _, d := range slices.Concat(w.open, w.deleted) {
		old, d.journal = append(old, d.journal.log), journalState{kept: d.journal.kept}
	}
	w.journals, w.left = nil, nil
	if err = w.Save(); err == nil || !w.ReadOnly() && w.syncJournals() == nil { // until then only the old folder has the edits
		for _, log := range old {
			log.Drop()
		}
	}
	return err
}
