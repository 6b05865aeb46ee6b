package edit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/internal/folder"
	"plinth/project/internal/merge"
)

// FollowFiles takes in what other programs have written to the definitions and the files
// of the open scenes, except one that is in a drag. While there is nothing, it costs one look at each file's date.
func (w *Workspace) FollowFiles() {
	if w.folder.DefinitionsTouched(w.defined.onDisk) {
		w.followDefinitions()
	}
	for _, d := range slices.Clone(w.open) {
		if d.file != "" && !d.Dragging() && w.folder.Touched(d.file, d.seen) {
			if err := w.pull(d); err != nil {
				w.log.Warn(fmt.Sprintf("%v; the scene stays as it was, and cannot be saved over that file", err))
			}
		}
		if d.gone && d != w.Current && !d.Unsaved() && w.play == nil && w.review == nil {
			w.close(d)
			w.RefreshScenes()
		}
	}
	if len(w.prefabs.origins) > 0 {
		w.RefreshScenes()
		w.followPrefabs(true)
	}
}

// FollowProject is FollowFiles for project.json and the list of scenes too.
func (w *Workspace) FollowProject() {
	if err := w.followStart(); err != nil {
		w.log.Warn(err.Error())
	}
	w.RefreshScenes()
	for name := range w.broken {
		if _, _, err := w.folder.ReadScene(name); err == nil || errors.Is(err, fs.ErrNotExist) {
			delete(w.broken, name)
		}
	}
	w.FollowFiles()
}

// followStart reads project.json again, and takes its start scene unless another has been chosen here.
func (w *Workspace) followStart() error {
	before := w.Project.Info.StartScene
	if err := w.folder.RefreshInfo(); err != nil || w.Project.Info.StartScene == before {
		return err
	}
	if w.start == w.nameOfFile(before) {
		w.start = w.nameOfFile(w.Project.Info.StartScene)
	}
	w.noteAll()
	return nil
}

// nameOfFile returns what a scene on disk has been renamed to, or else its own name.
func (w *Workspace) nameOfFile(file string) string {
	if d := withFile(w.open, file); d != nil {
		return d.Name
	}
	return file
}

func withFile(documents []*Document, file string) *Document {
	if i := slices.IndexFunc(documents, func(d *Document) bool { return d.file == file }); i >= 0 && file != "" {
		return documents[i]
	}
	return nil
}

// pull reads a scene's file again, and merges the unsaved edits with it, as one undo step.
func (w *Workspace) pull(d *Document) error {
	d.CancelGesture()
	base, mine, clean := d.saved, d.Scene.Snapshot(), d.unsaved.Len() == 0
	var file *content.SceneFile
	var stamp folder.Stamp
	var result merge.Result
	types := d.Scene.Types()
	err := w.wait("Reloading "+d.Name, func(ctx context.Context, _ func(int, int)) (err error) {
		if stamp, err = w.folder.StampScene(d.file); err != nil || stamp.Content == 0 || stamp.Content == d.stamp.Content {
			return err
		}
		if file, stamp, err = w.folder.ReadScene(d.file); err != nil {
			return err
		}
		if file.Scene.Define(types); clean {
			result.Scene = file.Scene
		} else {
			result, err = merge.Scenes(sceneOf(base), sceneOf(mine), file.Scene)
		}
		return cmp.Or(err, ctx.Err())
	})
	if d.seen, d.trouble = stamp, err; err != nil {
		return err
	}
	if d.gone = stamp.Content == 0; d.gone {
		w.log.Warn(content.ScenePath(d.file) + " has been removed by another program; it comes back only if you save edits to it")
	}
	if file == nil {
		return nil
	}
	if err := w.takeFile(d, "Changes on disk", file, stamp, result.Scene); err != nil {
		return err
	}
	if clean {
		w.log.Info("Reloaded " + d.Name + ", which has changed on disk")
	} else {
		w.log.Info("Merged your unsaved edits with the changes on disk to " + d.Name)
	}
	d.tellOfConflicts(result.Conflicts)
	return nil
}

// takeFile makes file what counts as saved, and the scene equal to next, as one undo step.
func (w *Workspace) takeFile(d *Document, label string, file *content.SceneFile, stamp folder.Stamp, next *scene.Scene) error {
	w.Refresh()
	if err := w.takeAssets(file.Assets); err != nil {
		return err
	}
	w.followPrefabs(true)
	var saved scene.Snapshot
	g := d.Begin()
	defer g.Cancel()
	g.fromDisk = true
	if err := g.Update(Op{label, func(e *Edit) error {
		err := e.become(file.Scene)
		if saved = e.Scene.Snapshot(); err == nil && next != file.Scene { // only so do the file's records get this scene's slots
			err = e.become(next)
		}
		return err
	}}); err != nil {
		return err
	}
	d.stamp, d.seen, d.trouble, d.gone, d.saved = stamp, stamp, nil, false, saved
	d.countUnsaved()
	d.journal.rebased = true
	if g.End(); d.journal.rebased { // the scene is as it was, so there was no step
		d.write(nil, false)
	}
	d.tellOf(file)
	return nil
}

func (d *Document) tellOfConflicts(n int) {
	if n > 0 {
		d.log.Warn(fmt.Sprintf("scene %s has %s and holds both sides; choose in Problems, or with `resolve`", d.Name, counted(n, "conflict")))
	}
}

// ReloadScene takes the current scene as its file has it, as an undo step.
func (w *Workspace) ReloadScene() error {
	d := w.Current
	if w.play != nil {
		return errPlaying
	} else if d.file == "" {
		return fmt.Errorf("scene %s has never been saved", d.Name)
	}
	var file *content.SceneFile
	var stamp folder.Stamp
	if err := w.wait("Reloading "+d.Name, func(ctx context.Context, _ func(int, int)) (err error) {
		file, stamp, err = w.folder.ReadScene(d.file)
		return cmp.Or(err, ctx.Err())
	}); err != nil {
		return err
	}
	return w.takeFile(d, "Reload scene", file, stamp, file.Scene)
}
