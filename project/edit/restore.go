package edit

import (
	"cmp"
	"context"

	"plinth/engine/content"
	"plinth/project"
)

// Versions lists what the current scene's file held before its last few saves, the latest first.
func (w *Workspace) Versions() []project.Version {
	if w.Current.file == "" {
		return nil
	}
	return w.folder.Versions(w.Current.file)
}

// RestoreVersion makes the current scene what a version holds, as an undo step.
func (w *Workspace) RestoreVersion(v project.Version) error {
	file, err := w.readVersion(v)
	if err != nil {
		return err
	}
	return w.Current.Do(become("Restore an earlier version", file.Scene))
}

// RestoreDeleted opens a scene from the trash as a new one, under its own name if that is free.
func (w *Workspace) RestoreDeleted(v project.Version) error {
	file, err := w.readVersion(v)
	if err != nil {
		return err
	}
	return w.addScene(w.FreeName(v.Scene), file.Scene)
}

func (w *Workspace) readVersion(v project.Version) (file *content.SceneFile, err error) {
	if err := w.wait("Restoring "+v.Scene, func(ctx context.Context, _ func(int, int)) (err error) {
		file, err = w.folder.ReadVersion(v)
		return cmp.Or(err, ctx.Err())
	}); err != nil {
		return nil, err
	}
	return file, w.takeAssets(file.Assets)
}
