package project

import (
	"os"
	"path/filepath"
	"strings"

	"plinth/engine/content"
	"plinth/project/internal/merge"
)

// mergeOptions tells a merge what the path of a scene or a prefab gives away: which of the two it is,
// and the definitions and prefabs of the project that it lies in, if any. They can be read until done.
func mergeOptions(path string) (options []merge.Option, done func()) {
	if strings.HasSuffix(strings.ToLower(path), content.PrefabSuffix) {
		options = append(options, merge.AsPrefab())
	}
	dir := filepath.Join(filepath.Dir(path), "..")
	if _, err := os.Stat(filepath.Join(dir, content.ProjectPath)); err != nil {
		return options, func() {}
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return options, func() {}
	}
	types := content.ReadDefinitions(root.FS()).Types
	options = append(options, merge.WithTypes(types), merge.WithPrefabs(content.ReadPrefabs(root.FS(), types, nil)))
	return options, func() { _ = root.Close() } // it was only read
}
