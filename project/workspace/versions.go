package workspace

import (
	"cmp"
	"context"
	"io/fs"
	"slices"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project"
	"plinth/project/edit"
	"plinth/project/internal/store"
)

// Versions is what the project's files held before their last few saves.
type Versions struct{ w *Workspace }

// Versions returns them.
func (w *Workspace) Versions() Versions { return Versions{w} }

// Of lists what a document's file held before its last few saves, the latest first. The path "" is the current scene's.
func (past Versions) Of(path string) []project.Version {
	path = cmp.Or(path, storedOf(past.w.Current.Source()).File())
	if path == "" {
		return nil
	}
	return past.w.folder.Versions(path)
}

// Files lists the project's files that have versions and are no scenes or prefabs, sorted.
func (past Versions) Files() []string {
	return slices.DeleteFunc(past.w.folder.VersionedFiles(), func(path string) bool {
		_, err := fs.Stat(past.w.Project.Files(), path)
		return err != nil
	})
}

// Restore makes a document what one of its versions holds, as an undo step. That of a scene goes into the current one.
func (past Versions) Restore(v project.Version) error {
	const label = "Restore an earlier version"
	if v.Scene != "" {
		s, err := past.read(v)
		if err != nil {
			return err
		}
		return past.w.Current.Do(edit.Become(label, s))
	}
	text, _, err := past.w.folder.Read(v.Kept)
	if err != nil {
		return err
	}
	return past.w.record(label+" · "+v.File, func(b *store.Batch) error {
		d, err := past.w.store.Open(v.File)
		if err != nil {
			return err
		}
		return b.Rewrite(d, text)
	})
}

// RestoreDeleted opens a scene from the trash as a new one, under its own name if that is free.
func (past Versions) RestoreDeleted(v project.Version) error {
	s, err := past.read(v)
	if err != nil {
		return err
	}
	return past.w.Scenes.add("Restore scene", past.w.Scenes.FreeName(v.Scene), s, nil)
}

func (past Versions) read(v project.Version) (*scene.Scene, error) {
	var file *content.SceneFile
	if err := past.w.wait("Restoring "+v.Scene, func(ctx context.Context, _ func(int, int)) error {
		text, _, err := past.w.folder.Read(v.Kept)
		if err == nil {
			file, err = content.DecodeProjectScene(past.w.Definitions.All().Types, v.Kept, text)
		}
		return cmp.Or(err, ctx.Err())
	}); err != nil {
		return nil, err
	}
	return file.Scene, past.w.Assets.take(file.Assets)
}
