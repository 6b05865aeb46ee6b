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

// Files merges scene files, and returns the result's text with a line for each conflict that it holds.
func Files(base, mine, theirs *content.SceneFile, options ...Option) (text []byte, conflicts []string, err error) {
	result, err := Scenes(base.Scene, mine.Scene, theirs.Scene, options...)
	if err != nil {
		return nil, nil, err
	}
	path := func(id asset.ID) string {
		if mine.Assets[id] == base.Assets[id] {
			return AssetPaths(theirs, mine)(id)
		}
		return AssetPaths(mine, theirs, base)(id)
	}
	s := result.Scene
	names := NamesIn(path, s, theirs.Scene)
	for _, slot := range s.Subtree([]scene.Slot{scene.Root}, scene.Root) {
		for _, q := range Questions(s.At(slot), names) {
			conflicts = append(conflicts, Title(s, slot)+": "+q.Text())
		}
	}
	records := content.RecordsOf(s.Snapshot())
	return content.EncodeScene(records.Settings, records.Entities, path), conflicts, nil
}
