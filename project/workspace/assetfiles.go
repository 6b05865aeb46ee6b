package workspace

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

// AssetFiles is the files under assets/. What is done to them is written at once.
type AssetFiles struct {
	w      *Workspace
	drafts map[*store.Document]draft
}

// Find returns the path of a file or a folder under assets/: as it is typed, or as [asset.Library.Find] takes it.
func (a *AssetFiles) Find(typed string) (string, error) {
	a.w.Refresh()
	if isPrefabFile(typed) {
		name, err := a.w.Prefabs.Find(typed)
		return content.ScenePath(content.PrefabPrefix + name), err
	}
	name, err := a.w.folder.AssetPath(typed)
	if err != nil || a.isFolder(name) || a.w.Project.Catalog().At(name) != nil {
		return name, err
	}
	id, err := a.w.Project.Assets.Find(typed, "")
	if err != nil { // it may be a file that is no asset, such as a model's buffer
		others := slices.DeleteFunc(slices.Clone(a.w.Project.Catalog().Entries), func(e *content.Entry) bool { return !strings.HasSuffix(e.Path, "/"+typed) })
		if len(others) == 1 {
			return others[0].Path, nil
		}
		return "", err
	}
	f, ok := a.w.Project.Assets.File(id)
	if !ok {
		return "", fmt.Errorf("the project has no file for %s", typed)
	}
	return f.Path, nil
}

func (a *AssetFiles) isFolder(name string) bool {
	return name == content.AssetFolder || slices.Contains(a.w.Project.Catalog().Folders, name)
}

// liesIn reports whether a path is top, or lies under it.
func liesIn(name, top string) bool { return name == top || strings.HasPrefix(name, top+"/") }

// Move moves a file or a folder into a folder, or gives it another path; with a
// bare name it stays in its folder. It is written at once, as an undo step. It returns the new path.
func (a *AssetFiles) Move(old, typed string) (string, error) {
	from, err := a.Find(old)
	if err != nil {
		return "", err
	} else if isPrefabFile(from) {
		return a.w.Prefabs.move(from, typed)
	}
	to, err := a.w.folder.AssetPath(typed)
	if err != nil {
		return "", err
	}
	if slashed := strings.ReplaceAll(typed, `\`, "/"); to != from && (a.isFolder(to) || strings.HasSuffix(slashed, "/")) {
		to += "/" + path.Base(from)
	} else if to != from && !strings.Contains(slashed, "/") {
		to = path.Join(path.Dir(from), slashed)
	}
	if !a.isFolder(from) && path.Ext(to) == "" {
		to += path.Ext(from)
	}
	return to, a.move(from, to)
}

// Rename gives a file or a folder another name in its folder. A file keeps its extension. It returns the new path.
func (a *AssetFiles) Rename(from, name string) (string, error) {
	if strings.ContainsAny(name, `/\`) || strings.Trim(name, ". ") == "" {
		return "", fmt.Errorf("%q cannot be a name: it needs a letter, and must have no slash", name)
	}
	if !a.isFolder(from) && !strings.EqualFold(path.Ext(name), path.Ext(from)) {
		name += path.Ext(from)
	}
	to := path.Dir(from) + "/" + name
	return to, a.move(from, to)
}

func (a *AssetFiles) move(from, to string) error {
	if from == to {
		return nil
	}
	if err := a.w.folder.CheckMove(from, to); err != nil {
		return err
	}
	if err := a.w.Claim(); err != nil {
		return err
	}
	// A model must know its files by their IDs before it and they are parted.
	usable := slices.ContainsFunc(a.w.Project.Catalog().Entries, func(e *content.Entry) bool { return liesIn(e.Path, from) && e.Kind() != asset.ModelKind })
	if err := a.updateMetas(func(e *content.Entry) bool {
		return e.Kind() == asset.ModelKind && e.Meta.Links() == nil && (usable || liesIn(e.Path, from))
	}); err != nil {
		return err
	}
	return a.change("Move "+path.Base(from), from, store.Files{Moves: []store.Move{{From: from, To: to}}})
}

// change writes a change to the files under assets/ at once, as an undo step.
// Named is the path of a file or a folder that references have to follow, or "".
func (a *AssetFiles) change(label, named string, files store.Files, more ...store.Change) error {
	then := files.Then
	files.Then = func(undo bool) {
		a.rescan()
		if then != nil {
			then(undo)
		}
	}
	return a.w.recordIn(a.w.Current, label, func(b *store.Batch) error {
		if named != "" {
			if err := a.w.references().pinAssets(b, named); err != nil {
				return err
			}
		}
		for _, c := range more {
			b.Add(c)
		}
		return b.Do(a.w.store.ChangeFiles(files))
	})
}

// rescan is Refresh for when the editor itself has moved files, so that one which has gone is not waited for.
func (a *AssetFiles) rescan() {
	before := a.w.Project.Assets.Files()
	a.w.folder.ScanAssets()
	for _, f := range before {
		if a.w.Project.Catalog().WithID(f.ID) == nil {
			a.w.Project.Assets.Forget(f.ID)
		}
	}
	a.w.Refresh()
	a.reloadFailed()
}

// Delete moves a file or a folder to the trash at once, as an undo step, and returns where it is there.
func (a *AssetFiles) Delete(name string) (string, error) {
	if isPrefabFile(name) {
		return "", fmt.Errorf("a prefab is deleted like a scene: use `deletescene %s`", content.PrefabPrefix+prefabIn(name))
	}
	if name == content.AssetFolder {
		return "", errors.New("the assets folder itself cannot be deleted")
	}
	place := folder.NewTrash().Place(name)
	return place, a.change("Delete "+path.Base(name), "", store.Files{Moves: []store.Move{{From: name, To: place}}})
}

// NewFolder makes one under assets/ at once, as an undo step, and returns its path.
func (a *AssetFiles) NewFolder(typed string) (string, error) {
	name, err := a.newPath(typed)
	if err != nil {
		return "", err
	}
	return name, a.change("New folder · "+path.Base(name), "", store.Files{Folders: []string{name}})
}

// NewShader writes a shader for surfaces or for lights at once, as an undo step, and returns its path.
func (a *AssetFiles) NewShader(typed string, light bool) (string, error) {
	if content.KindOf(typed) != asset.ShaderKind {
		typed += ".frag"
	}
	text, err := folder.ShaderTemplate(light)
	if err != nil {
		return "", err
	}
	return a.newFile("New shader", typed, text)
}

func (a *AssetFiles) newFile(label, typed string, text []byte) (string, error) {
	name, err := a.newPath(typed)
	if err != nil {
		return "", err
	}
	files := store.Files{Writes: []store.Write{{Path: name, Fill: disk.Bytes(text)}}, Then: func(bool) { a.updateMetasOrWarn(nil) }}
	// An ID that came from the name would also be that of whatever another branch has made under this name.
	meta := content.Meta{ID: asset.ID(scene.NewID().String())}
	if !slices.Contains(a.w.Project.Catalog().Orphans, name) {
		files.Writes = append(files.Writes, store.Write{Path: name + content.MetaSuffix, Fill: disk.Bytes(meta.Encode()), Companion: true})
	}
	return name, a.change(label+" · "+asset.Stem(name), "", files, a.w.references().provides(name, func(r reference.Ref) bool { return r.Name == string(meta.ID) }))
}

func (a *AssetFiles) newPath(typed string) (string, error) {
	name, err := a.w.folder.AssetPath(typed)
	if err != nil {
		return "", err
	}
	return name, cmp.Or(a.w.Claim(), a.w.folder.CheckNew(name, ""))
}
