package edit

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project"
)

// Unsaved names the scenes whose files a save would write or remove, and project.json if it would write that.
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
	if w.start != w.Project.Info.StartScene {
		names = append(names, content.ProjectPath)
	}
	return names
}

// Save writes every changed scene, merged with whatever other programs have
// written to its file. One that cannot be written stays unsaved, and does not stop the others.
func (w *Workspace) Save() error {
	if err := w.Claim(); err != nil {
		return fmt.Errorf("cannot save: %w", err)
	}
	var failures []error
	var leaving, held []*Document // whose files are to go, and whose cannot
	for _, d := range slices.Concat(w.open, w.deleted) {
		if d.CancelGesture(); d.file == "" || d.Name == d.file && !slices.Contains(w.deleted, d) {
			continue
		}
		if err := w.checkLeaving(d); err != nil {
			failures, held = append(failures, err), append(held, d)
		} else {
			leaving = append(leaving, d)
		}
	}
	for _, d := range w.open {
		inTheWay := func(other *Document) bool { return strings.EqualFold(other.file, d.Name) }
		if !d.Unsaved() || slices.Contains(held, d) || slices.ContainsFunc(held, inTheWay) {
			continue
		}
		// A file that is in the way goes first; any other only once its successor is on disk.
		for _, other := range leaving {
			if inTheWay(other) && (other.file != other.Name || slices.Contains(w.deleted, other)) {
				failures = append(failures, w.trash(other))
			}
		}
		old := d.file
		err := w.write(d)
		if err == nil && old != "" && old != d.Name {
			err = w.Project.RetireScene(old, d.Name)
		}
		failures = append(failures, err)
	}
	for _, d := range w.deleted {
		if !slices.Contains(held, d) {
			failures = append(failures, w.trash(d))
		}
	}
	w.RefreshScenes()
	defer w.noteAll()
	if err := errors.Join(failures...); err != nil {
		return err
	}
	if _, err := w.find(w.start); err != nil && (len(leaving) > 0 || w.start != w.Project.Info.StartScene) {
		w.start = w.StartScene()
	}
	if w.start == w.Project.Info.StartScene {
		return nil
	}
	return w.Project.SetStartScene(w.start)
}

// checkLeaving makes sure that a file which is to go holds nothing that has not been read.
func (w *Workspace) checkLeaving(d *Document) error {
	_, err := w.Project.CheckScene(d.file, d.stamp)
	if !errors.Is(err, project.ErrChanged) {
		return err
	}
	if !slices.Contains(w.deleted, d) {
		return w.pull(d)
	}
	if w.checkFree(d.Name, "") != nil { // a new scene has taken its name
		d.Name = w.FreeName(d.Name)
	}
	w.open, w.deleted = append(w.open, d), slices.DeleteFunc(w.deleted, func(other *Document) bool { return other == d })
	return errors.Join(fmt.Errorf("%w, so the scene is back as %s; look at it, and delete it again if it should still go", err, d.Name), w.pull(d))
}

func (w *Workspace) trash(d *Document) error {
	if d.file == "" {
		return nil
	}
	err := w.Project.TrashScene(d.file)
	if err == nil {
		w.onDisk = slices.DeleteFunc(w.onDisk, func(name string) bool { return name == d.file })
		d.dropJournal()
		d.file, d.stamp = "", project.Stamp{}
	}
	return err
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
		if !errors.Is(err, project.ErrChanged) || d.Name != d.file || tries == 0 {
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
		stamp = project.Stamp{}
	}
	if d.comments {
		w.log.Warn(content.ScenePath(d.file) + " has comments, which this save drops; they stay in the version before, under .plinth/versions")
	}
	err := w.wait("Saving "+d.Name, func(ctx context.Context, _ func(int, int)) (err error) {
		if err = ctx.Err(); err == nil {
			stamp, err = w.Project.WriteScene(d.Name, text, stamp, d.journal.log.Saving)
		}
		return err
	})
	if err == nil {
		d.markSaved(d.Name, stamp)
		d.comments = false
	}
	return err
}

func (d *Document) markSaved(file string, stamp project.Stamp) {
	d.dropJournal()
	d.file, d.stamp, d.seen, d.trouble, d.gone = file, stamp, stamp, nil, false
	d.saved, d.unsaved = d.Scene.Snapshot(), scene.Set{}
}

// SaveAs copies the project to a new or empty folder and saves there. The old
// folder stays as it was last saved, and work goes on in the new one.
func (w *Workspace) SaveAs(dir string) error {
	if err := w.wait("Copying the project", func(context.Context, func(int, int)) error { return w.Project.CopyTo(dir) }); err != nil {
		return err
	}
	w.dropJournals() // those in the old folder; the edits themselves are in hand
	err := w.Project.MoveTo(dir)
	if err == nil {
		w.journals, w.left = nil, nil
		err = w.Save()
	}
	w.noteAll()
	return err
}
