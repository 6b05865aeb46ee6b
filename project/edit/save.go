package edit

import (
	"context"
	"errors"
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

// Save writes every changed scene. One that cannot be written stays unsaved, and does not stop the others.
func (w *Workspace) Save() error {
	var failures []error
	var leaving, held []*Document // whose files are to go, and whose cannot
	for _, d := range slices.Concat(w.open, w.deleted) {
		if d.CancelGesture(); d.file == "" || d.Name == d.file && !slices.Contains(w.deleted, d) {
			continue
		}
		if err := w.Project.CheckScene(d.file, d.stamp); err != nil {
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
			err = w.Project.TrashScene(old)
		}
		failures = append(failures, err)
	}
	for _, d := range w.deleted {
		if !slices.Contains(held, d) {
			failures = append(failures, w.trash(d))
		}
	}
	w.RefreshScenes()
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

func (w *Workspace) trash(d *Document) error {
	if d.file == "" {
		return nil
	}
	err := w.Project.TrashScene(d.file)
	if err == nil {
		w.onDisk = slices.DeleteFunc(w.onDisk, func(name string) bool { return name == d.file })
		d.file, d.stamp = "", 0
	}
	return err
}

// Encode returns the text of the scene's file.
func (d *Document) Encode() []byte {
	return content.EncodeScene(d.Scene.At(scene.Root), d.records(), d.World.Assets.Path)
}

func (d *Document) records() []*scene.Entity {
	records := make([]*scene.Entity, 0, d.Scene.Len())
	for _, e := range d.Scene.All() {
		records = append(records, e)
	}
	return records
}

func (w *Workspace) write(d *Document) error {
	text, stamp := content.RecordsOf(d.Scene.Snapshot()).Text(d.World.Assets.Path, runtime.GOMAXPROCS(0)), d.stamp
	if d.Name != d.file {
		stamp = 0
	}
	err := w.wait("Saving "+d.Name, func(ctx context.Context, _ func(int, int)) (err error) {
		if err = ctx.Err(); err == nil {
			stamp, err = w.Project.WriteScene(d.Name, text, stamp)
		}
		return err
	})
	if err == nil {
		d.markSaved(d.Name, stamp)
	}
	return err
}

func (d *Document) markSaved(file string, stamp project.Stamp) {
	d.file, d.stamp, d.saved, d.unsaved = file, stamp, d.Scene.Snapshot(), scene.Set{}
}

// SaveAs copies the project to a new or empty folder and saves there. The old
// folder stays as it was last saved, and work goes on in the new one.
func (w *Workspace) SaveAs(dir string) error {
	if err := w.wait("Copying the project", func(context.Context, func(int, int)) error { return w.Project.CopyTo(dir) }); err != nil {
		return err
	}
	if err := w.Project.MoveTo(dir); err != nil {
		return err
	}
	return w.Save()
}
