package workspace

import (
	"context"
	"maps"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/renderable"
	"plinth/engine/scene"
	"plinth/project/edit"
)

// Refresh looks for scenes and assets that other programs have added, changed, moved or removed.
// Where assets load in the background, it does not wait for those that are slow.
func (w *Workspace) Refresh() {
	w.Scenes.Refresh()
	changed := w.folder.ScanAssets()
	_ = w.Project.Assets.WaitBriefly(w.wait) // if that is cancelled, they come later
	w.Assets.Follow()
	if changed {
		w.Assets.reloadFailed()
	}
}

// reloadFailed is for when files have come, since a model that is named by its path may be there now.
func (a *AssetFiles) reloadFailed() {
	for _, d := range a.w.withWorlds() {
		if len(renderable.Of(d.World).Problems()) > 0 {
			d.World.Reload()
		}
	}
}

// withWorlds lists the documents that may be shown again.
func (w *Workspace) withWorlds() []*edit.Document {
	documents := slices.Clone(w.all)
	if w.play != nil {
		documents = append(documents, w.Current)
	}
	return documents
}

// Follow shows the assets that have been loaded since the last call, and reports whether there were any.
func (a *AssetFiles) Follow() bool {
	changed := a.w.Project.Assets.Changes()
	if changed == nil {
		return false
	}
	for _, d := range a.w.withWorlds() {
		d.World.FollowAssets(changed)
	}
	return true
}

// Await returns once no placeholder is left, and no asset is being loaded again. It fails only if that is cancelled.
func (a *AssetFiles) Await() error {
	defer a.Follow()
	return a.w.Project.Assets.WaitAll(a.w.wait)
}

// Load loads models ahead of their use, so that a window can show the
// progress. It fails only if that is cancelled; a damaged model fails when it is used.
func (a *AssetFiles) Load(ids ...asset.ID) error {
	defer a.Follow()
	return a.w.Project.Assets.Preload(ids, a.w.wait)
}

// take records where a file saw its assets, and begins to load them.
func (a *AssetFiles) take(paths map[asset.ID]string) error {
	for id, path := range paths {
		a.w.Project.Assets.Remember(id, path)
	}
	a.w.Project.Assets.Request(slices.Collect(maps.Keys(paths)))
	return a.w.Project.Assets.WaitBriefly(a.w.wait)
}

// FollowMoves takes each .meta to its file, if another program has moved that without it.
func (a *AssetFiles) FollowMoves() {
	if a.w.ReadOnly() {
		return
	}
	moved, err := a.w.folder.FollowMoves()
	if err != nil {
		a.w.log.Warn(err.Error())
	}
	if moved {
		a.w.Refresh()
	}
}

// updateMetasOrWarn is [project.folder.TidyAssets] for what does not depend on it, so a failure is a warning.
func (a *AssetFiles) updateMetasOrWarn(relink func(*content.Entry) bool) {
	if err := a.updateMetas(relink); err != nil {
		a.w.log.Warn(err.Error())
	}
}

func (a *AssetFiles) updateMetas(relink func(*content.Entry) bool) error {
	a.w.Refresh()
	if relink == nil && a.tidy() {
		return nil
	}
	defer a.w.Refresh()
	return a.w.wait("Noting the assets' IDs", func(ctx context.Context, progress func(int, int)) error {
		return a.w.folder.UpdateMetas(ctx, relink, progress)
	})
}

// tidy reports whether every .meta was as it should be when the files were last looked at.
func (a *AssetFiles) tidy() bool {
	if c := a.w.Project.Catalog(); c != a.checked {
		a.checked, a.wasTidy = c, c.Orphans == nil && !slices.ContainsFunc(c.Entries, untidy)
	}
	return a.wasTidy
}

func untidy(e *content.Entry) bool {
	return !e.Broken && (e.Edited || e.Kind() != "" && (e.MetaOf != e.Path || e.Meta.Hash == ""))
}

// release lets go of the assets that no open document names or shows.
func (a *AssetFiles) release() {
	used := map[asset.ID]bool{}
	for _, d := range a.w.withWorlds() {
		for id := range renderable.Of(d.World).Assets() {
			used[id] = true
		}
		addNamedAssets(used, d.Scene)
	}
	a.w.Project.Assets.Retain(slices.Collect(maps.Keys(used)))
}

// addNamedAssets adds those that a scene's components and settings name.
func addNamedAssets(to map[asset.ID]bool, s *scene.Scene) {
	for _, slot := range append(s.Subtree(nil, scene.Root), scene.Root) {
		for _, c := range s.At(slot).Components {
			c.Type.Assets(c.Data, func(id asset.ID) { to[id] = true })
		}
	}
}
