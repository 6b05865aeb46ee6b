package merge

import (
	"cmp"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/scene"
)

// AssetPaths returns where the first of the files that names an asset last saw it, or else its ID.
func AssetPaths(files ...*content.SceneFile) func(asset.ID) string {
	return func(id asset.ID) (path string) {
		for _, file := range files {
			path = cmp.Or(path, file.Assets[id])
		}
		return cmp.Or(path, string(id))
	}
}

// Report returns where the assets of three files are once they have been merged into s, and a line for each conflict that s holds.
func Report(s *scene.Scene, base, mine, theirs *content.SceneFile) (path func(asset.ID) string, conflicts []string) {
	path = func(id asset.ID) string {
		if mine.Assets[id] == base.Assets[id] {
			return AssetPaths(theirs, mine)(id)
		}
		return AssetPaths(mine, theirs, base)(id)
	}
	names := NamesIn(path, s, theirs.Scene)
	for _, slot := range s.Subtree([]scene.Slot{scene.Root}, scene.Root) {
		for _, q := range Questions(s.At(slot), names) {
			conflicts = append(conflicts, Title(s, slot)+": "+q.Text())
		}
	}
	return path, conflicts
}
