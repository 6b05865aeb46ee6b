package workspace

import (
	"cmp"
	"strings"

	"plinth/engine/content"
	"plinth/project/internal/document"
	"plinth/project/internal/folder"
	"plinth/project/internal/store"
)

func isPrefabFile(path string) bool {
	return strings.HasSuffix(strings.ToLower(path), content.PrefabSuffix)
}

// prefabIn returns the name in a prefab's path or file name, or else the text itself.
func prefabIn(text string) string {
	name := strings.TrimPrefix(strings.ReplaceAll(text, `\`, "/"), "./")
	if isPrefabFile(name) {
		name = name[:len(name)-len(content.PrefabSuffix)]
	}
	return strings.TrimPrefix(name, content.PrefabPrefix)
}

// Find takes a prefab's name in any letter case, its file's name, or its path.
func (lib *Prefabs) Find(text string) (string, error) {
	lib.w.Scenes.Refresh()
	found, err := lib.w.Scenes.find(content.PrefabPrefix + prefabIn(text))
	return content.PrefabName(found), err
}

// move renames a prefab and its file at once. Its instances find it by their source.
func (lib *Prefabs) move(from, typed string) (string, error) {
	old, name := content.PrefabPrefix+prefabIn(from), content.PrefabPrefix+prefabIn(typed)
	if err := cmp.Or(lib.w.Claim(), lib.w.mayArrange(), folder.CheckSceneName(name), lib.w.Scenes.checkFree(name, old)); err != nil {
		return "", err
	}
	from, to := content.ScenePath(old), content.ScenePath(name)
	if from == to {
		return to, nil
	}
	return to, lib.w.record("Rename prefab · "+content.PrefabName(name), func(b *store.Batch) error {
		if err := lib.recordRename(b, old); err != nil {
			return err
		}
		return b.Do(lib.w.store.RenameAtOnce(from, to))
	})
}

// recordRename records a prefab's name in it, if its instances would otherwise not know it from a copy once it has another.
func (lib *Prefabs) recordRename(b *store.Batch, name string) error {
	records, err := lib.w.Scenes.recordsOf(name)
	if err != nil {
		return nil //nolint:nilerr // a damaged prefab can be renamed too
	}
	bare, trial := content.PrefabName(name), document.SceneOf(records.Snapshot())
	tx := trial.Begin()
	if err := lib.library.Track(trial, bare).RecordRename(tx, bare); err != nil {
		return err
	}
	patch := tx.Commit()
	if len(patch) == 0 {
		return nil
	}
	d, err := lib.w.Scenes.open(name)
	if err != nil {
		return err
	}
	return b.Do(store.Patch(storedOf(d), patch, true)) // it is of the settings, which have the same slot in both
}
