package edit

import (
	"context"
	"maps"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/renderable"
)

// Refresh looks for scenes and assets that other programs have added, changed, moved or removed.
// Where assets load in the background, it does not wait for those that are slow.
func (w *Workspace) Refresh() {
	w.RefreshScenes()
	changed := w.folder.ScanAssets()
	_ = w.Project.Assets.Linger(w.wait) // if that is cancelled, they come later
	w.FollowAssets()
	if changed {
		w.reloadTroubled()
	}
}

// reloadTroubled is for when files have come, since a model that is named by its path may be there now.
func (w *Workspace) reloadTroubled() {
	for _, d := range w.withWorlds() {
		if len(renderable.Of(d.World).Troubles()) > 0 {
			d.World.Reload()
		}
	}
}

// withWorlds lists the documents that may be shown again.
func (w *Workspace) withWorlds() []*Document {
	documents := slices.Clone(w.all)
	if w.play != nil {
		documents = append(documents, w.Current)
	}
	return documents
}

// FollowAssets shows the assets that have been loaded since the last call, and reports whether there were any.
func (w *Workspace) FollowAssets() bool {
	changed := w.Project.Assets.Changes()
	if changed == nil {
		return false
	}
	for _, d := range w.withWorlds() {
		d.World.FollowAssets(changed)
	}
	return true
}

// AwaitAssets returns once no placeholder is left, and no asset is being loaded again. It fails only if that is cancelled.
func (w *Workspace) AwaitAssets() error {
	defer w.FollowAssets()
	return w.Project.Assets.Settle(w.wait)
}

// LoadModels loads models ahead of their use, so that a window can show the
// progress. It fails only if that is cancelled; a damaged model fails when it is used.
func (w *Workspace) LoadModels(ids ...asset.ID) error {
	defer w.FollowAssets()
	return w.Project.Assets.Preload(ids, w.wait)
}

// takeAssets notes where a file saw its assets, and begins to load them.
func (w *Workspace) takeAssets(paths map[asset.ID]string) error {
	for id, path := range paths {
		w.Project.Assets.Remember(id, path)
	}
	w.Project.Assets.Request(slices.Collect(maps.Keys(paths)))
	return w.Project.Assets.Linger(w.wait)
}

// FollowMoves takes each .meta to its file, if another program has moved that without it.
func (w *Workspace) FollowMoves() {
	if w.ReadOnly() {
		return
	}
	moved, err := w.folder.FollowMoves()
	if err != nil {
		w.log.Warn(err.Error())
	}
	if moved {
		w.Refresh()
	}
}

// tidyAssets is [project.folder.TidyAssets] for what does not depend on it, so a failure is a warning.
func (w *Workspace) tidyAssets(relink func(*content.Entry) bool) {
	if err := w.tidy(relink); err != nil {
		w.log.Warn(err.Error())
	}
}

func (w *Workspace) tidy(relink func(*content.Entry) bool) error {
	w.Refresh()
	if c := w.Project.Catalog(); relink == nil && c.Orphans == nil && !slices.ContainsFunc(c.Entries, untidy) {
		return nil
	}
	defer w.Refresh()
	return w.wait("Noting the assets' IDs", func(ctx context.Context, progress func(int, int)) error {
		return w.folder.TidyAssets(ctx, relink, progress)
	})
}

func untidy(e *content.Entry) bool {
	return e.Edited || e.Kind() != "" && (e.MetaOf != e.Path || e.Meta.Hash == "")
}
