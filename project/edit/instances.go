package edit

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/internal/prefab"
	"plinth/project/internal/disk"
	"plinth/project/internal/document"
)

// prefabs is what the instances in a workspace's documents are expanded from.
type prefabs struct {
	*prefab.Library
	origins map[string]prefabOrigin // of each that has been asked for
	names   []string                // as the library was last told of them
	assets  []asset.ID              // that their files name, and that are yet to be loaded
	// forgotten says that the library has been told of a change that the documents have yet to follow.
	forgotten bool
}

// prefabOrigin is a document after some number of edits, or a file, or neither.
type prefabOrigin struct {
	doc   *Document
	edits int
	file  bool
	stamp disk.Stamp
}

// Prefabs lists the project's prefabs as they will be once it is saved, sorted.
func (w *Workspace) Prefabs() (names []string) {
	for _, name := range w.DocumentNames() {
		if d := w.Opened(name); content.PrefabName(name) != "" && (d == nil || !d.stored.Gone() || d.Unsaved()) {
			names = append(names, content.PrefabName(name))
		}
	}
	return names
}

// Prefab returns the name of the prefab that the document is, or "".
func (d *Document) Prefab() string { return content.PrefabName(d.Name) }

// Title returns the name of the scene or of the prefab.
func (d *Document) Title() string { return cmp.Or(d.Prefab(), d.Name) }

// Instances knows the prefab instances in the scene.
func (d *Document) Instances() *prefab.Instances { return d.instances }

func (w *Workspace) prefabOrigin(name string, names []string) prefabOrigin {
	if _, exists := slices.BinarySearch(names, name); !exists {
		return prefabOrigin{}
	} else if d := w.Opened(content.PrefabPrefix + name); d != nil {
		return prefabOrigin{doc: d, edits: d.stored.Edits()}
	}
	return prefabOrigin{file: true, stamp: w.prefabs.origins[name].stamp}
}

func (w *Workspace) readPrefab(name string) (s *scene.Scene, err error) {
	origin := w.prefabOrigin(name, w.Prefabs())
	switch {
	case origin.doc != nil:
		s = document.SceneOf(origin.doc.Scene.Snapshot())
	case origin.file:
		var file *content.SceneFile
		if file, origin.stamp, err = w.readScene(content.PrefabPrefix + name); err == nil {
			for id, path := range file.Assets {
				w.Project.Assets.Remember(id, path)
				w.prefabs.assets = append(w.prefabs.assets, id)
			}
			s = file.Scene
		}
	default:
		err = fs.ErrNotExist
	}
	w.prefabs.origins[name] = origin
	return s, err
}

// readScene reads the file of a scene or a prefab without opening it. A Work may call it too.
func (w *Workspace) readScene(name string) (*content.SceneFile, disk.Stamp, error) {
	text, stamp, err := w.folder.Read(content.ScenePath(name))
	if err != nil {
		return nil, stamp, err
	}
	file, err := content.DecodeProjectScene(w.Definitions().Types, content.ScenePath(name), text)
	if err == nil {
		file.Scene.Define(w.Definitions().Types)
	}
	return file, stamp, err
}

// loadPrefabAssets loads those of the prefabs that have been read since it was last called.
func (w *Workspace) loadPrefabAssets() error {
	ids := w.prefabs.assets
	w.prefabs.assets = nil
	return w.LoadModels(ids...)
}

// followPrefabs brings the instances in all documents up to date. With onDisk it also looks at the dates of the prefabs' files.
func (w *Workspace) followPrefabs(onDisk bool) {
	all, documents := &w.prefabs, w.all
	if len(all.origins) == 0 || slices.ContainsFunc(documents, (*Document).Dragging) {
		return
	}
	names := w.Prefabs()
	var changed []string
	for name, was := range all.origins {
		now := w.prefabOrigin(name, names)
		touched := onDisk && now.file && was.stamp.Touched(w.folder.Disk(), content.ScenePath(content.PrefabPrefix+name))
		if touched {
			now.stamp, _ = disk.StampOf(w.folder.Disk(), content.ScenePath(content.PrefabPrefix+name)) // reading it reports the same
		}
		if touched || now.doc != was.doc || now.edits != was.edits || now.file != was.file {
			changed, all.origins[name] = append(changed, name), now
		}
	}
	listed := slices.Equal(names, all.names)
	if all.names = names; len(changed) == 0 && listed && !all.forgotten {
		return
	}
	all.Forget(changed...)
	for _, d := range documents {
		if d.refreshInstances(false); all.forgotten || !listed || len(changed) > 1 || changed[0] != d.Prefab() {
			d.stored.Outdate()
		}
	}
	all.forgotten = false
}

// forgetPrefab is for an Op that has changed one, and goes on to expand it.
func (w *Workspace) forgetPrefab(name string) {
	w.prefabs.Forget(name)
	w.prefabs.forgotten = true
}

// refreshInstances is no edit: what the scene's file would hold stays the same.
func (d *Document) refreshInstances(all bool) {
	d.instances.Within = d.Prefab() // it may have been renamed
	tx := d.Scene.Begin()
	if err := d.instances.Refresh(tx, all); err != nil {
		tx.Rollback()
		d.log.Warn(fmt.Sprintf("the instances in %s do not follow their prefabs: %v", d.Name, err))
	} else if len(tx.Commit()) > 0 {
		d.stored.Outdate()
	}
	d.stored.Sync()
}

// settle is the last part of every Op.
func (e *Edit) settle() error {
	if err := e.pinValues(); err != nil {
		return err
	}
	if e.doc.running {
		return e.doc.instances.SettleRunning(e.Tx)
	}
	pins := e.pins
	if len(e.named) > 0 && e.doc.instances.Any() {
		named := prefab.Pins{Slots: e.Selection.Slots}
		for _, p := range e.named {
			named.Fields = append(named.Fields, p.String())
		}
		pins = append(pins, named)
	}
	return e.doc.instances.Settle(e.Tx, pins...)
}

// become makes the scene equal to one that is in its stored form. It reads all of both.
func (e *Edit) become(stored *scene.Scene) error {
	resolved, err := e.doc.instances.Library.Resolve(stored, e.doc.Prefab())
	if err == nil {
		e.Become(resolved)
		e.settled = true
	}
	return err
}

func become(label string, s *scene.Scene) Op {
	return Op{label, func(e *Edit) error { return e.become(s) }}
}
