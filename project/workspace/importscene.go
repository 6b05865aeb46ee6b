package workspace

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/spelling"
	"plinth/project/internal/disk"
	"plinth/project/internal/folder"
	"plinth/project/internal/store"
)

// SceneImporter makes scenes of the files of another program.
type SceneImporter struct {
	Extensions []string // in lower case, each with its dot
	// Read fills in the import, on any goroutine. Its errors begin with the file's path.
	Read func(ctx context.Context, i *SceneImport) error
}

// SceneImport is what is made of one file. Nothing is written until all of it has been read.
type SceneImport struct {
	File  string      // the system's own path
	Units float64     // of the file to a metre; 0 leaves that to the importer
	Types *schema.Set // the project's

	Scenes []ImportedScene
	// Definitions are made, or add the fields that the project's of that name lacks. An entity holds such a component among its Unknown.
	Definitions []component.Definition
	Warnings    []string

	known  map[string]asset.ID // by folded path
	writes []store.Write
	dir    string            // the project's
	copies map[string][]byte // what Copy has been given, by folded path
}

// ImportedScene is one scene of such a file.
type ImportedScene struct {
	Name     string          // it gets a number if that is taken
	Entities []*scene.Entity // without an Order, siblings keep the order of this list
	Settings []scene.Component
}

// Asset returns the ID of a file under assets/. Unless the project has one there, it will be written with what fill returns.
func (i *SceneImport) Asset(name string, fill func() []byte) (id asset.ID, path string) {
	path = content.AssetFolder + "/" + spelling.Portable(name)
	id, known := i.known[spelling.Fold(path)]
	if !known {
		id = asset.ID(scene.NewID().String())
		i.known[spelling.Fold(path)] = id
		text, meta := fill(), content.Meta{ID: id}
		i.writes = append(i.writes, store.Write{Path: path, Fill: disk.Bytes(text)}, store.Write{Path: path + content.MetaSuffix, Fill: disk.Bytes(meta.Encode()), Companion: true})
	}
	return id, path
}

// Copy is Asset for a file whose content counts. Where the project has another by that name, it gets a number.
func (i *SceneImport) Copy(name string, data []byte) (asset.ID, string) {
	extension := filepath.Ext(name)
	for n, base := 2, strings.TrimSuffix(name, extension); ; n++ {
		path := content.AssetFolder + "/" + spelling.Portable(name)
		_, taken := i.known[spelling.Fold(path)]
		if old, err := os.ReadFile(filepath.Join(i.dir, path)); err == nil {
			i.copies[spelling.Fold(path)] = old
		}
		if !taken || bytes.Equal(i.copies[spelling.Fold(path)], data) {
			i.copies[spelling.Fold(path)] = data
			return i.Asset(name, func() []byte { return data })
		}
		name = fmt.Sprint(base, " ", n, extension)
	}
}

// ReadImportFile is for a [SceneImporter]. It refuses a file of more than limit bytes before it reads any.
func ReadImportFile(name string, limit int64) ([]byte, error) {
	if info, err := os.Stat(name); err == nil && (info.Size() > limit || !info.Mode().IsRegular()) {
		return nil, fmt.Errorf("%s is no file of up to %d MiB", name, limit>>20)
	}
	return os.ReadFile(name)
}

var sceneImporters []SceneImporter

// RegisterSceneImporter adds one. Call it at start-up.
func RegisterSceneImporter(i SceneImporter) { sceneImporters = append(sceneImporters, i) }

// SceneImporters lists them. The caller must not change them.
func SceneImporters() []SceneImporter { return sceneImporters }

// Import makes the scenes of a file, each as New would, switches to the first, and returns their names.
// The assets that they need are written at once, and stay if that is undone.
func (list *Scenes) Import(file string, units float64) (names []string, err error) {
	imported, err := list.readImport(file, units)
	if err != nil {
		return nil, err
	}
	scenes := make([]*scene.Scene, len(imported.Scenes))
	for i, each := range imported.Scenes {
		if scenes[i], err = each.build(imported.Types); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	if err := list.w.Assets.writeImported(imported.writes); err != nil {
		return nil, err
	}
	define := func(b *store.Batch) error { return list.w.Definitions.take(b, imported.Definitions) }
	for i, each := range imported.Scenes {
		names = append(names, list.FreeName(spelling.Portable(each.Name)))
		if err := list.add("Import scene", names[i], scenes[i], define); err != nil {
			return nil, err
		}
		define = nil
	}
	for _, warning := range imported.Warnings {
		list.w.log.Warn(filepath.Base(file) + ": " + warning)
	}
	return names, list.w.Switch(names[0])
}

func (list *Scenes) readImport(file string, units float64) (*SceneImport, error) {
	i := slices.IndexFunc(sceneImporters, func(i SceneImporter) bool { return slices.Contains(i.Extensions, strings.ToLower(filepath.Ext(file))) })
	if i < 0 {
		return nil, fmt.Errorf("%s: no importer makes scenes of such a file", file)
	} else if err := list.w.mayArrange(); err != nil {
		return nil, err
	}
	list.w.Refresh()
	imported := &SceneImport{File: file, Units: units, Types: list.w.Definitions.All().Types, known: map[string]asset.ID{}, dir: list.w.Project.Dir, copies: map[string][]byte{}}
	for _, f := range list.w.Project.Assets.Files() {
		imported.known[spelling.Fold(f.Path)] = f.ID
	}
	err := list.w.wait("Reading "+filepath.Base(file), func(ctx context.Context, _ func(int, int)) error { return sceneImporters[i].Read(ctx, imported) })
	if err == nil && len(imported.Scenes) == 0 {
		err = fmt.Errorf("%s has no scene", file)
	}
	return imported, err
}

func (a *AssetFiles) writeImported(writes []store.Write) error {
	if len(writes) == 0 {
		return nil
	} else if err := a.w.Claim(); err != nil {
		return err
	}
	return a.w.recordIn(nil, "", func(b *store.Batch) error {
		return b.Do(a.w.store.ChangeFiles(store.Files{Writes: writes, Then: func(bool) {
			a.rescan()
			a.updateMetasOrWarn(nil)
		}}))
	})
}

// take makes each definition that the project lacks, and gives the others the fields that they do.
func (defs *Definitions) take(b *store.Batch, all []component.Definition) error {
	for _, d := range all {
		old, path, err := defs.Find(d.Name)
		if err != nil {
			if err := defs.defineNew(b, &d); err != nil {
				return err
			}
			continue
		}
		next := old.Definition
		next.Fields = slices.Concat(next.Fields, slices.DeleteFunc(slices.Clone(d.Fields), func(f schema.FieldSpec) bool {
			return slices.ContainsFunc(next.Fields, func(had schema.FieldSpec) bool { return spelling.Same(had.Name, f.Name) })
		}))
		if err := defs.redefine(b, path, old, &next); err != nil {
			return err
		}
	}
	return nil
}

// build checks each record as an edit would. Parents must come before their children.
func (imported ImportedScene) build(types *schema.Set) (*scene.Scene, error) {
	s := component.NewLevel()
	s.Define(types)
	tx := s.Begin()
	defer tx.Commit()
	settings := s.At(scene.Root).Copy()
	for _, c := range imported.Settings {
		settings.Set(c.Type, c.Data)
	}
	if err := tx.Put(scene.Root, settings); err != nil {
		return nil, err
	}
	for _, e := range imported.Entities {
		if e.Order == "" {
			parent := s.Slot(e.Parent)
			e.Order = new(tx.Gap(parent, s.LastChild(parent))).Next()
		}
		if _, err := tx.Add(e); err != nil {
			return nil, err
		}
	}
	return s, folder.CheckSceneName(spelling.Portable(imported.Name))
}
