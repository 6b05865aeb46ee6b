package edit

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

// FindPrefab takes a prefab's name in any letter case, its file's name, or its path.
func (w *Workspace) FindPrefab(text string) (string, error) {
	w.RefreshScenes()
	found, err := w.find(content.PrefabPrefix + prefabIn(text))
	return content.PrefabName(found), err
}

// movePrefab renames a prefab and its file at once. Its instances find it by their source.
func (w *Workspace) movePrefab(from, typed string) (string, error) {
	old, name := content.PrefabPrefix+prefabIn(from), content.PrefabPrefix+prefabIn(typed)
	if err := cmp.Or(w.Claim(), w.mayArrange(), folder.CheckSceneName(name), w.checkFree(name, old)); err != nil {
		return "", err
	}
	from, to := content.ScenePath(old), content.ScenePath(name)
	if from == to {
		return to, nil
	}
	return to, w.record("Rename prefab · "+content.PrefabName(name), func(b *store.Batch) error {
		if err := w.tellApart(b, old); err != nil {
			return err
		}
		return b.Do(w.store.RenameAtOnce(from, to))
	})
}

// tellApart notes a prefab's name in it, if its instances would otherwise not know it from a copy once it has another.
func (w *Workspace) tellApart(b *store.Batch, name string) error {
	records, err := w.recordsOf(name)
	if err != nil {
		return nil //nolint:nilerr // a damaged prefab can be renamed too
	}
	bare, trial := content.PrefabName(name), document.SceneOf(records.Snapshot())
	tx := trial.Begin()
	if err := w.prefabs.Track(trial, bare).RecordRename(tx, bare); err != nil {
		return err
	}
	patch := tx.Commit()
	if len(patch) == 0 {
		return nil
	}
	d, err := w.document(name)
	if err != nil {
		return err
	}
	return b.Do(store.Patch(d.stored, patch, true)) // it is of the settings, which have the same slot in both
}
