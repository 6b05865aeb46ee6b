package workspace

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/internal/prefab"
	"plinth/project/edit"
	"plinth/project/internal/disk"
	"plinth/project/internal/document"
	"plinth/project/internal/folder"
)

// Prefabs is the project's prefabs, from which the instances in all its documents are expanded.
type Prefabs struct {
	w       *Workspace
	library *prefab.Library
	origins map[string]prefabOrigin // of each that has been asked for
	names   []string                // as the library was last told of them
	assets  []asset.ID              // that their files name, and that are yet to be loaded
	// forgotten says that the library has been told of a change that the documents have yet to follow.
	forgotten bool
}

// originOf is a document after some number of edits, or a file, or neither.
type prefabOrigin struct {
	doc   *edit.Document
	edits int
	file  bool
	stamp disk.Stamp
}

// Names lists the project's prefabs as they will be once it is saved, sorted.
func (lib *Prefabs) Names() (names []string) {
	for _, name := range lib.w.Scenes.DocumentNames() {
		if d := lib.w.Opened(name); content.PrefabName(name) != "" && (d == nil || !storedOf(d).Gone() || d.Unsaved()) {
			names = append(names, content.PrefabName(name))
		}
	}
	return names
}

func (lib *Prefabs) originOf(name string, names []string) prefabOrigin {
	if _, exists := slices.BinarySearch(names, name); !exists {
		return prefabOrigin{}
	} else if d := lib.w.Opened(content.PrefabPrefix + name); d != nil {
		return prefabOrigin{doc: d, edits: storedOf(d).Edits()}
	}
	return prefabOrigin{file: true, stamp: lib.origins[name].stamp}
}

func (lib *Prefabs) read(name string) (s *scene.Scene, err error) {
	origin := lib.originOf(name, lib.Names())
	switch {
	case origin.doc != nil:
		s = document.SceneOf(origin.doc.Scene.Snapshot())
	case origin.file:
		var file *content.SceneFile
		if file, origin.stamp, err = lib.w.Scenes.read(content.PrefabPrefix + name); err == nil {
			for id, path := range file.Assets {
				lib.w.Project.Assets.Remember(id, path)
				lib.assets = append(lib.assets, id)
			}
			s = file.Scene
		}
	default:
		err = fs.ErrNotExist
	}
	lib.origins[name] = origin
	return s, err
}

// loadAssets loads those of the prefabs that have been read since it was last called.
func (lib *Prefabs) loadAssets() error {
	ids := lib.assets
	lib.assets = nil
	return lib.w.Assets.Load(ids...)
}

// follow brings the instances in all documents up to date. With onDisk it also looks at the dates of the prefabs' files.
func (lib *Prefabs) follow(onDisk bool) {
	documents := lib.w.all
	if len(lib.origins) == 0 || slices.ContainsFunc(documents, (*edit.Document).Dragging) {
		return
	}
	names := lib.Names()
	var changed []string
	for name, was := range lib.origins {
		now := lib.originOf(name, names)
		touched := onDisk && now.file && was.stamp.Touched(lib.w.folder.Disk(), content.ScenePath(content.PrefabPrefix+name))
		if touched {
			now.stamp, _ = disk.StampOf(lib.w.folder.Disk(), content.ScenePath(content.PrefabPrefix+name)) // reading it reports the same
		}
		if touched || now.doc != was.doc || now.edits != was.edits || now.file != was.file {
			changed, lib.origins[name] = append(changed, name), now
		}
	}
	listed := slices.Equal(names, lib.names)
	lib.names = names
	if len(changed) == 0 && listed && !lib.forgotten {
		return
	}
	lib.library.Forget(changed...)
	for _, d := range documents {
		edit.Managed{Document: d}.RefreshInstances(false)
		if lib.forgotten || !listed || len(changed) > 1 || changed[0] != d.Prefab() {
			storedOf(d).Outdate()
		}
	}
	lib.forgotten = false
}

// forget is for an Op that has changed one, and goes on to expand it.
func (lib *Prefabs) forget(name string) {
	lib.library.Forget(name)
	lib.forgotten = true
}

// Template returns a prefab as it is now.
func (lib *Prefabs) Template(name string) *prefab.Template {
	return lib.library.Get(scene.PrefabRef{Name: name}, "")
}

// NewInstance returns an entity that is an instance of a prefab, named for that if name is empty.
func (lib *Prefabs) NewInstance(prefabName, name string) (*scene.Entity, error) {
	lib.follow(true)
	t := lib.library.Get(scene.PrefabRef{Name: prefabName}, lib.w.Current.Prefab())
	if t.Err != nil {
		return nil, t.Err
	}
	e := t.New()
	e.Name = cmp.Or(name, e.Name)
	return e, lib.loadAssets()
}

// Make makes a prefab of the selected entity, which becomes an instance. Several first get a root of their own.
func (lib *Prefabs) Make(name string) error {
	name = strings.TrimSuffix(name, content.PrefabSuffix)
	if err := cmp.Or(folder.CheckSceneName(content.PrefabPrefix+name), lib.w.Scenes.checkFree(content.PrefabPrefix+name, "")); err != nil {
		return err
	}
	if err := lib.w.mayArrange(); err != nil {
		return err
	}
	return lib.w.Current.Do(edit.MakePrefab(name, func(e *edit.Edit, blank *scene.Scene) (*edit.Document, error) {
		return lib.w.Scenes.create(e.Batch(), content.PrefabPrefix+name, blank)
	}))
}

// Apply writes changes of instances to their prefabs, as one step in the current document's history.
func (lib *Prefabs) Apply(pick edit.ChangePicker) error {
	op, err := edit.ApplyToPrefabs(lib.w.Current, pick, func(name string) (*edit.Document, error) { return lib.w.Scenes.open(content.PrefabPrefix + name) })
	if err := cmp.Or(err, lib.w.mayArrange()); err != nil {
		return err
	}
	return lib.w.Current.Do(op)
}

// Entities returns those of a prefab, by any name that [Prefabs.Find] takes, in tree order.
func (lib *Prefabs) Entities(name string) ([]*scene.Entity, error) {
	name, err := lib.Find(name)
	if err != nil {
		return nil, err
	}
	t := lib.Template(name)
	if t.Err != nil {
		return nil, t.Err
	}
	return t.Entities(), nil
}
