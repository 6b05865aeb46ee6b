package workspace

import (
	"cmp"
	"context"

	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/project/edit"
)

// Compare reads a scene as the last commit has it, and keeps its Changes from then on.
func (w *Workspace) Compare(d *edit.Document) error {
	var file *content.SceneFile
	if err := w.wait("Reading the last commit", func(ctx context.Context, _ func(int, int)) (err error) {
		file, err = w.folder.ReadCommitted(ctx, cmp.Or(content.SceneName(storedOf(d.Source()).File()), d.Name), d.Scene.Types())
		return err
	}); err != nil {
		return err
	}
	if file == nil {
		file = &content.SceneFile{Scene: component.Origin(d.Scene)}
	}
	if err := w.Assets.take(file.Assets); err != nil {
		return err
	}
	edit.Managed{Document: d}.CompareWith(file.Scene)
	return nil
}
