package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/internal/reference"
	"plinth/internal/spelling"
	"plinth/project/internal/disk"
	"plinth/project/internal/folder"
	"plinth/project/internal/store"
)

// AssetFiles is the files under assets/. What is done to them is written at once.
type AssetFiles struct {
	checked *content.Catalog // by tidy
	wasTidy bool
	w       *Workspace
	drafts  map[*store.Document]draft
	tried   map[string]disk.Stamp // each model as it was when it was last looked at for converting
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
	return a.moveAll("Move "+path.Base(from), []store.Move{{From: from, To: to}})
}

// MoveInto moves files or folders into one folder, as one undo step.
func (a *AssetFiles) MoveInto(names []string, typed string) error {
	into, err := a.w.folder.AssetPath(typed)
	if err != nil {
		return err
	}
	var moves []store.Move
	for _, name := range names {
		from, err := a.Find(name)
		if err != nil {
			return err
		}
		to := into + "/" + path.Base(from)
		if i := slices.IndexFunc(moves, func(m store.Move) bool {
			return spelling.Same(m.To, to) || liesIn(from, m.From) || liesIn(m.From, from)
		}); i >= 0 {
			return fmt.Errorf("%s and %s cannot both go into %s", moves[i].From, from, into)
		}
		if isPrefabFile(from) {
			return fmt.Errorf("%s is a prefab, which cannot be moved into %s", from, into)
		}
		if from != to {
			moves = append(moves, store.Move{From: from, To: to})
		}
	}
	if moves == nil {
		return nil
	}
	return a.moveAll(fmt.Sprint("Move ", len(moves), " assets"), moves)
}

func (a *AssetFiles) moveAll(label string, moves []store.Move) error {
	var named []string
	for _, m := range moves {
		if err := a.w.folder.CheckMove(m.From, m.To); err != nil {
			return err
		}
		named = append(named, m.From)
	}
	if err := a.w.Claim(); err != nil {
		return err
	}
	// A model must know its files by their IDs before it and they are parted.
	moved := func(e *content.Entry) bool {
		return slices.ContainsFunc(named, func(from string) bool { return liesIn(e.Path, from) })
	}
	usable := slices.ContainsFunc(a.w.Project.Catalog().Entries, func(e *content.Entry) bool { return moved(e) && e.Kind() != asset.ModelKind })
	if err := a.updateMetas(func(e *content.Entry) bool {
		return e.Kind() == asset.ModelKind && e.Meta.Links() == nil && (usable || moved(e))
	}); err != nil {
		return err
	}
	return a.change(label, named, store.Files{Moves: moves})
}

// change writes a change to the files under assets/ at once, as an undo step.
// Named has the paths of the files and folders that references have to follow.
func (a *AssetFiles) change(label string, named []string, files store.Files, more ...store.Change) error {
	then := files.Then
	files.Then = func(undo bool) {
		a.rescan()
		if then != nil {
			then(undo)
		}
	}
	return a.w.recordIn(a.w.Current, label, func(b *store.Batch) error {
		for _, name := range named {
			if err := a.w.references().pinAssets(b, name); err != nil {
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

// Delete moves files or folders to the trash at once, as one undo step, and returns where the first now is.
func (a *AssetFiles) Delete(names ...string) (string, error) {
	var files store.Files
	trash := folder.NewTrash()
	for _, name := range names {
		if isPrefabFile(name) {
			return "", fmt.Errorf("a prefab is deleted like a scene: use `deletescene %s`", content.PrefabPrefix+prefabIn(name))
		}
		if name == content.AssetFolder {
			return "", errors.New("the assets folder itself cannot be deleted")
		}
		if !slices.ContainsFunc(names, func(other string) bool { return strings.HasPrefix(name, other+"/") }) { // or it goes with its folder
			files.Moves = append(files.Moves, store.Move{From: name, To: trash.Place(name)})
		}
	}
	subject := path.Base(names[0])
	if len(names) > 1 {
		subject = fmt.Sprint(len(names), " assets")
	}
	return files.Moves[0].To, a.change("Delete "+subject, nil, files)
}

// NewFolder makes one under assets/ at once, as an undo step, and returns its path.
func (a *AssetFiles) NewFolder(typed string) (string, error) {
	name, err := a.newPath(typed)
	if err != nil {
		return "", err
	}
	return name, a.change("New folder · "+path.Base(name), nil, store.Files{Folders: []string{name}})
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
	return a.NewFile("New shader", typed, text, nil)
}

// NewFile writes a file under assets/ at once, as an undo step with that label, and returns its path.
// With it go those of beside, by their paths in the project, that are not there yet.
func (a *AssetFiles) NewFile(label, typed string, text []byte, beside map[string][]byte) (string, error) {
	name, err := a.newPath(typed)
	if err != nil {
		return "", err
	}
	files := store.Files{Writes: []store.Write{{Path: name, Fill: disk.Bytes(text)}}, Then: func(bool) { a.updateMetasOrWarn(nil) }}
	for _, other := range slices.Sorted(maps.Keys(beside)) {
		if _, err := fs.Stat(a.w.Project.Files(), other); errors.Is(err, fs.ErrNotExist) {
			files.Writes = append(files.Writes, store.Write{Path: other, Fill: disk.Bytes(beside[other]), Alone: true})
		}
	}
	// An ID that came from the name would also be that of whatever another branch has made under this name.
	meta := content.Meta{ID: asset.ID(scene.NewID().String())}
	if !slices.Contains(a.w.Project.Catalog().Orphans, name) {
		files.Writes = append(files.Writes, store.Write{Path: name + content.MetaSuffix, Fill: disk.Bytes(meta.Encode()), Companion: true})
	}
	return name, a.change(label+" · "+asset.Stem(name), nil, files, a.w.references().provides(name, func(r reference.Ref) bool { return r.Name == string(meta.ID) }))
}

func (a *AssetFiles) newPath(typed string) (string, error) {
	name, err := a.w.folder.AssetPath(typed)
	if err != nil {
		return "", err
	}
	return name, cmp.Or(a.w.Claim(), a.w.folder.CheckNew(name, ""))
}
