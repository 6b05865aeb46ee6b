package edit

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"plinth/engine/world"
	"plinth/project/export"
)

// Export writes the current scene, with its unsaved edits, as a GLB file. During play it is the scene as it was before.
func (w *Workspace) Export(file string) error {
	d, assets := w.Current.Source(), w.Project.Assets
	label := "Exporting " + d.Name
	if err := assets.Settle(func(work func(context.Context, func(int, int)) error) error { return w.wait(label, work) }); err != nil {
		return err
	}
	var level *export.Level
	err := assets.Waiting(func() error {
		loaded := world.New(d.Scene, assets) // the document's own may still show placeholders
		level = export.Take(d.Name, loaded)
		return w.spareModels(loaded, file)
	})
	if err != nil {
		return err
	}
	if err := w.wait(label, func(ctx context.Context, progress func(int, int)) error { return level.Save(ctx, file, progress) }); err != nil {
		return err
	}
	for _, warning := range level.Warnings {
		w.log.Warn(warning)
	}
	return nil
}

// spareModels refuses a file that is one of the models which a world shows.
func (w *Workspace) spareModels(shown *world.World, file string) error {
	target, err := os.Stat(file)
	for id := range shown.Models() {
		if f, ok := shown.Assets.File(id); ok && err == nil {
			if model, err := os.Stat(filepath.Join(w.Project.Dir, f.Path)); err == nil && os.SameFile(model, target) {
				return fmt.Errorf("%s is a model that the scene shows; export to another file", f.Path)
			}
		}
	}
	return nil
}
