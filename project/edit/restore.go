package edit

import (
	"cmp"
	"context"
	"io/fs"
	"slices"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project"
	"plinth/project/internal/store"
)

// Versions lists what a document's file held before its last few saves, the latest first. The path "" is the current scene's.
func (w *Workspace) Versions(path string) []project.Version {
	path = cmp.Or(path, w.Current.Source().stored.File())
	if path == "" {
		return nil
	}
	return w.folder.Versions(path)
}

// VersionedFiles lists the project's files that have versions and are no scenes or prefabs, sorted.
func (w *Workspace) VersionedFiles() []string {
	return slices.DeleteFunc(w.folder.VersionedFiles(), func(path string) bool {
		_, err := fs.Stat(w.Project.Files(), path)
		return err != nil
	})
}

// RestoreVersion makes a document what one of its versions holds, as an undo step. That of a scene goes into the current one.
func (w *Workspace) RestoreVersion(v project.Version) error {
	const label = "Restore an earlier version"
	if v.Scene != "" {
		s, err := w.readVersion(v)
		if err != nil {
			return err
		}
		return w.Current.Do(become(label, s))
	}
	text, _, err := w.folder.Read(v.Kept)
	if err != nil {
		return err
	}
	return w.record(label+" · "+v.File, func(b *store.Batch) error {
		d, err := w.store.Open(v.File)
		if err != nil {
			return err
		}
		return b.Rewrite(d, text)
	})
}

// RestoreDeleted opens a scene from the trash as a new one, under its own name if that is free.
func (w *Workspace) RestoreDeleted(v project.Version) error {
	s, err := w.readVersion(v)
	if err != nil {
		return err
	}
	return w.addScene("Restore scene", w.FreeName(v.Scene), s)
}

func (w *Workspace) readVersion(v project.Version) (*scene.Scene, error) {
	var file *content.SceneFile
	if err := w.wait("Restoring "+v.Scene, func(ctx context.Context, _ func(int, int)) error {
		text, _, err := w.folder.Read(v.Kept)
		if err == nil {
			file, err = content.DecodeProjectScene(w.Definitions().Types, v.Kept, text)
		}
		return cmp.Or(err, ctx.Err())
	}); err != nil {
		return nil, err
	}
	return file.Scene, w.takeAssets(file.Assets)
}
