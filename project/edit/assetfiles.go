package edit

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content"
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
// bare name it stays in its folder. It is written at once. It returns the new path.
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
	if err := cmp.Or(w.folder.CheckMove(from, to), w.checkSaved(from)); err != nil {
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
	defer w.Refresh()
	return w.folder.MoveAsset(from, to)
}

// DeleteAsset moves a file or a folder to the trash at once, and returns where it is there.
func (w *Workspace) DeleteAsset(name string) (string, error) {
	if isPrefabFile(name) {
		return "", fmt.Errorf("a prefab is deleted like a scene, which can be undone: use `deletescene %s`", content.PrefabPrefix+prefabIn(name))
	}
	if err := cmp.Or(w.Claim(), w.checkSaved(name)); err != nil {
		return "", err
	}
	files := w.Project.Assets.Files()
	place, err := w.folder.TrashAsset(name)
	if err != nil {
		return "", err
	}
	w.folder.ScanAssets()
	for _, f := range files {
		if liesIn(f.Path, name) {
			w.Project.Assets.Forget(f.ID)
		}
	}
	w.Refresh()
	return place, nil
}

// NewFolder makes one under assets/ at once, and returns its path.
func (w *Workspace) NewFolder(typed string) (string, error) {
	return w.create(typed, w.folder.NewFolder)
}

// NewShader writes a shader for surfaces or for lights at once, and returns its path.
func (w *Workspace) NewShader(typed string, light bool) (string, error) {
	if content.KindOf(typed) != asset.ShaderKind {
		typed += ".frag"
	}
	return w.createAsset(typed, func(name string) error { return w.folder.NewShader(name, light) })
}

func (w *Workspace) createAsset(typed string, write func(name string) error) (string, error) {
	name, err := w.create(typed, write)
	if err == nil {
		w.tidyAssets(nil)
	}
	return name, err
}

func (w *Workspace) create(typed string, write func(name string) error) (string, error) {
	name, err := w.folder.AssetPath(typed)
	if err == nil {
		err = w.Claim()
	}
	if err != nil {
		return "", err
	}
	defer w.Refresh()
	return name, write(name)
}

// checkSaved keeps a material with unsaved changes at its path.
func (w *Workspace) checkSaved(top string) error {
	for name := range w.defined.unsaved {
		if liesIn(name, top) {
			return fmt.Errorf("%s has unsaved changes; save first", name)
		}
	}
	return nil
}
