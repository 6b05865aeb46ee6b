package edit

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/internal/reference"
	"plinth/project/internal/disk"
	"plinth/project/internal/folder"
	"plinth/project/internal/store"
)

// FindFile returns the path of a file or a folder under assets/: as it is typed, or as [asset.Library.Find] takes it.
func (w *Workspace) FindFile(typed string) (string, error) {
	w.Refresh()
	if isPrefabFile(typed) {
		name, err := w.FindPrefab(typed)
		return content.ScenePath(content.PrefabPrefix + name), err
	}
	name, err := w.folder.AssetPath(typed)
	if err != nil || w.isFolder(name) || w.Project.Catalog().At(name) != nil {
		return name, err
	}
	id, err := w.Project.Assets.Find(typed, "")
	if err != nil { // it may be a file that is no asset, such as a model's buffer
		others := slices.DeleteFunc(slices.Clone(w.Project.Catalog().Entries), func(e *content.Entry) bool { return !strings.HasSuffix(e.Path, "/"+typed) })
		if len(others) == 1 {
			return others[0].Path, nil
		}
		return "", err
	}
	f, ok := w.Project.Assets.File(id)
	if !ok {
		return "", fmt.Errorf("the project has no file for %s", typed)
	}
	return f.Path, nil
}

func (w *Workspace) isFolder(name string) bool {
	return name == content.AssetFolder || slices.Contains(w.Project.Catalog().Folders, name)
}

// liesIn reports whether a path is top, or lies under it.
func liesIn(name, top string) bool { return name == top || strings.HasPrefix(name, top+"/") }

// MoveAsset moves a file or a folder into a folder, or gives it another path; with a
// bare name it stays in its folder. It is written at once, as an undo step. It returns the new path.
func (w *Workspace) MoveAsset(old, typed string) (string, error) {
	from, err := w.FindFile(old)
	if err != nil {
		return "", err
	} else if isPrefabFile(from) {
		return w.movePrefab(from, typed)
	}
	to, err := w.folder.AssetPath(typed)
	if err != nil {
		return "", err
	}
	if slashed := strings.ReplaceAll(typed, `\`, "/"); to != from && (w.isFolder(to) || strings.HasSuffix(slashed, "/")) {
		to += "/" + path.Base(from)
	} else if to != from && !strings.Contains(slashed, "/") {
		to = path.Join(path.Dir(from), slashed)
	}
	if !w.isFolder(from) && path.Ext(to) == "" {
		to += path.Ext(from)
	}
	return to, w.moveAsset(from, to)
}

// RenameAsset gives a file or a folder another name in its folder. A file keeps its extension. It returns the new path.
func (w *Workspace) RenameAsset(from, name string) (string, error) {
	if strings.ContainsAny(name, `/\`) || strings.Trim(name, ". ") == "" {
		return "", fmt.Errorf("%q cannot be a name: it needs a letter, and must have no slash", name)
	}
	if !w.isFolder(from) && !strings.EqualFold(path.Ext(name), path.Ext(from)) {
		name += path.Ext(from)
	}
	to := path.Dir(from) + "/" + name
	return to, w.moveAsset(from, to)
}

func (w *Workspace) moveAsset(from, to string) error {
	if from == to {
		return nil
	}
	if err := w.folder.CheckMove(from, to); err != nil {
		return err
	}
	if err := w.Claim(); err != nil {
		return err
	}
	// A model must know its files by their IDs before it and they are parted.
	usable := slices.ContainsFunc(w.Project.Catalog().Entries, func(e *content.Entry) bool { return liesIn(e.Path, from) && e.Kind() != asset.ModelKind })
	if err := w.tidy(func(e *content.Entry) bool {
		return e.Kind() == asset.ModelKind && e.Meta.Links() == nil && (usable || liesIn(e.Path, from))
	}); err != nil {
		return err
	}
	return w.changeFiles("Move "+path.Base(from), from, store.Files{Moves: []store.Move{{From: from, To: to}}})
}

// changeFiles writes a change to the files under assets/ at once, as an undo step.
// Named is the path of a file or a folder that references have to follow, or "".
func (w *Workspace) changeFiles(label, named string, files store.Files, more ...store.Change) error {
	then := files.Then
	files.Then = func(undo bool) {
		w.rescan()
		if then != nil {
			then(undo)
		}
	}
	return w.recordIn(w.Current, label, func(b *store.Batch) error {
		if named != "" {
			if err := w.pinAssets(b, named); err != nil {
				return err
			}
		}
		for _, c := range more {
			b.Add(c)
		}
		return b.Do(w.store.ChangeFiles(files))
	})
}

// rescan is Refresh for when the editor itself has moved files, so that one which has gone is not waited for.
func (w *Workspace) rescan() {
	before := w.Project.Assets.Files()
	w.folder.ScanAssets()
	for _, f := range before {
		if w.Project.Catalog().WithID(f.ID) == nil {
			w.Project.Assets.Forget(f.ID)
		}
	}
	w.Refresh()
	w.reloadTroubled()
}

// DeleteAsset moves a file or a folder to the trash at once, as an undo step, and returns where it is there.
func (w *Workspace) DeleteAsset(name string) (string, error) {
	if isPrefabFile(name) {
		return "", fmt.Errorf("a prefab is deleted like a scene: use `deletescene %s`", content.PrefabPrefix+prefabIn(name))
	}
	if name == content.AssetFolder {
		return "", errors.New("the assets folder itself cannot be deleted")
	}
	place := folder.NewTrash().Place(name)
	return place, w.changeFiles("Delete "+path.Base(name), "", store.Files{Moves: []store.Move{{From: name, To: place}}})
}

// NewFolder makes one under assets/ at once, as an undo step, and returns its path.
func (w *Workspace) NewFolder(typed string) (string, error) {
	name, err := w.newPath(typed)
	if err != nil {
		return "", err
	}
	return name, w.changeFiles("New folder · "+path.Base(name), "", store.Files{Folders: []string{name}})
}

// NewShader writes a shader for surfaces or for lights at once, as an undo step, and returns its path.
func (w *Workspace) NewShader(typed string, light bool) (string, error) {
	if content.KindOf(typed) != asset.ShaderKind {
		typed += ".frag"
	}
	text, err := folder.ShaderTemplate(light)
	if err != nil {
		return "", err
	}
	return w.newFile("New shader", typed, text)
}

func (w *Workspace) newFile(label, typed string, text []byte) (string, error) {
	name, err := w.newPath(typed)
	if err != nil {
		return "", err
	}
	files := store.Files{Writes: []store.Write{{Path: name, Fill: disk.Bytes(text)}}, Then: func(bool) { w.tidyAssets(nil) }}
	// An ID that came from the name would also be that of whatever another branch has made under this name.
	meta := content.Meta{ID: asset.ID(scene.NewID().String())}
	if !slices.Contains(w.Project.Catalog().Orphans, name) {
		files.Writes = append(files.Writes, store.Write{Path: name + content.MetaSuffix, Fill: disk.Bytes(meta.Encode()), Companion: true})
	}
	return name, w.changeFiles(label+" · "+asset.Stem(name), "", files, w.provides(name, func(r reference.Ref) bool { return r.Name == string(meta.ID) }))
}

func (w *Workspace) newPath(typed string) (string, error) {
	name, err := w.folder.AssetPath(typed)
	if err != nil {
		return "", err
	}
	return name, cmp.Or(w.Claim(), w.folder.CheckNew(name, ""))
}
