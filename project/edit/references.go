package edit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/internal/prefab"
	"plinth/internal/reference"
	"plinth/internal/spelling"
	"plinth/project/internal/store"
)

// documentsWith names the scenes and prefabs that have a stored record which passes a test. It reads those that are not open.
// A file that cannot be read is left out, with a warning. The test is called on the caller's goroutine.
func (w *Workspace) documentsWith(test func(*scene.Scene, *scene.Entity) bool) (names []string, err error) {
	w.RefreshScenes()
	for _, name := range w.DocumentNames() {
		s, err := w.recordsOf(name)
		if errors.Is(err, context.Canceled) {
			return nil, err
		}
		if err != nil {
			w.log.Warn(err.Error() + "; what it refers to stays as it is")
			continue
		}
		for _, e := range storedRecords(s) {
			if test(s, e) {
				names = append(names, name)
				break
			}
		}
	}
	return names, nil
}

// recordsOf returns a scene's or a prefab's records, without opening it.
func (w *Workspace) recordsOf(name string) (*scene.Scene, error) {
	if d := w.Opened(name); d != nil {
		return d.Scene, nil
	}
	var file *content.SceneFile
	if err := w.wait("Reading "+name, func(ctx context.Context, _ func(int, int)) (err error) {
		file, _, err = w.readScene(name)
		return cmp.Or(err, ctx.Err())
	}); err != nil {
		return nil, err
	}
	return file.Scene, nil
}

// storedRecords yields the settings and the entities as their file holds them.
func storedRecords(s *scene.Scene) iter.Seq2[scene.Slot, *scene.Entity] {
	return func(yield func(scene.Slot, *scene.Entity) bool) {
		for slot := range scene.Slot(s.Slots()) {
			if e := s.At(slot).Stored(); e != nil && !yield(slot, e) {
				return
			}
		}
	}
}

// rewriting is a change to references, wherever they are stored.
type rewriting struct {
	// record returns a stored record itself if it stays as it is.
	record func(*scene.Scene, *scene.Entity) *scene.Entity
	// note, unless it is nil, changes the settings of each document in which a record changes.
	note func(settings *scene.Entity) *scene.Entity
	// alsoNotes, unless it is nil, takes the records whose document gets the note though they stay as they are.
	alsoNotes func(*scene.Entity) bool
	// quiet says that the change alters no meaning, so that a document which is saved is written at once and stays so.
	quiet bool
}

// rewriteRecords carries a rewriting out in all scenes and prefabs, and opens those that it changes.
func (w *Workspace) rewriteRecords(b *store.Batch, r rewriting) error {
	names, err := w.documentsWith(func(s *scene.Scene, e *scene.Entity) bool {
		return r.record(s, e) != e || r.alsoNotes != nil && r.alsoNotes(e)
	})
	if err != nil {
		return err
	}
	for _, name := range names {
		d, err := w.document(name)
		if err != nil {
			return err
		}
		var patch scene.Patch
		for slot, e := range storedRecords(d.Scene) {
			next := r.record(d.Scene, e)
			if slot == scene.Root && r.note != nil {
				next = r.note(next)
			}
			if next != e {
				patch = append(patch, scene.Change{Slot: slot, Before: e, After: next})
			}
		}
		if err := b.Do(store.Patch(d.stored, patch, r.quiet)); err != nil {
			return err
		}
	}
	return nil
}

// renameReferences makes all that names a scene or a prefab follow its renaming.
func (w *Workspace) renameReferences(b *store.Batch, old, name string) error {
	return w.rewriteRecords(b, rewriting{record: func(s *scene.Scene, e *scene.Entity) *scene.Entity {
		if content.PrefabName(old) != "" {
			return reference.RenamePrefab(e, content.PrefabName(old), content.PrefabName(name))
		}
		return reference.RenameScene(e, s.Types(), old, name)
	}})
}

// noteFormerName lets references that this project does not have yet find a scene or a prefab that has been renamed.
func (d *Document) noteFormerName(b *store.Batch, old string) error {
	if d.Prefab() != "" {
		return b.Edit(d.stored, func(tx *scene.Tx) error { return d.instances.RecordRename(tx, content.PrefabName(old)) })
	}
	if d.stored.File() == "" || spelling.Same(old, d.Name) {
		return nil
	}
	settings := d.Scene.At(scene.Root)
	names := slices.DeleteFunc(content.FormerNames(settings), func(name string) bool { return spelling.Same(name, d.Name) })
	if content.ScenePath(old) == d.stored.File() { // nothing else was ever seen outside this editor
		names = append(names, old)
	}
	return b.Edit(d.stored, func(tx *scene.Tx) error { return tx.Put(scene.Root, content.WithFormerNames(settings, names)) })
}

// findReferred is [Workspace.find] for a stored reference, which also leads to a scene that has been renamed.
func (w *Workspace) findReferred(name string) (string, error) {
	found, err := w.find(name)
	if err == nil {
		return found, nil
	}
	found = content.Successor(name, w.Scenes(), func(each string) []string {
		if d := w.Opened(each); d != nil {
			return content.FormerNames(d.Scene.At(scene.Root))
		}
		return content.PeekFormerNames(w.Project.Files(), each)
	})
	if found == "" {
		return "", err
	}
	return found, nil
}

// pinAssets puts IDs where the files at or under a path are only named, as a hand or an earlier release
// has written them, so that those references follow when the files are moved or replaced.
func (w *Workspace) pinAssets(b *store.Batch, top string) error {
	if w.play != nil { // whose sources must stay as they are
		return nil
	}
	assets := w.Project.Assets
	concerned := func(id asset.ID) bool { return liesIn(assets.Path(id), top) }
	for _, path := range slices.Sorted(maps.Keys(w.Definitions().Files)) {
		old := w.Definitions().Files[path]
		noted := old.NoteAssets(assets)
		unnoted := func(id asset.ID) bool { return concerned(id) && old.Definition.Assets[id] == "" }
		if old.Comments || w.checkFileSound(path) != nil || !slices.ContainsFunc(slices.Collect(maps.Keys(noted.Assets)), unnoted) {
			continue
		}
		d, err := w.store.Open(path)
		if err != nil {
			return err
		}
		if err := b.RewriteQuietly(d, content.EncodeDefinition(&noted)); err != nil {
			return err
		}
	}
	return w.rewriteRecords(b, rewriting{quiet: true, record: func(s *scene.Scene, e *scene.Entity) *scene.Entity {
		pinned := reference.Pin(e, s.Types(), reference.Names{Assets: assets})
		names := false
		if pinned != e {
			reference.Visit(pinned, s.Types(), func(r reference.Ref) {
				names = names || r.Typed && r.Kind == reference.Asset && concerned(asset.ID(r.Name))
			})
		}
		if names {
			return pinned
		}
		return e
	}})
}

// provides keeps a step from being undone while a later one depends on what it has made or named. See [store.Provides].
func (w *Workspace) provides(title string, leadsThere func(reference.Ref) bool) store.Change {
	return store.Provides(title, func(e *scene.Entity) (found bool) {
		reference.Visit(e, w.Definitions().Types, func(r reference.Ref) { found = found || leadsThere(r) })
		return found
	})
}

// providesScene is provides for the name of a scene, or of a prefab with its prefix.
func (w *Workspace) providesScene(name string) store.Change {
	kind := reference.Scene
	if content.PrefabName(name) != "" {
		kind = reference.Prefab
	}
	return w.provides(name, func(r reference.Ref) bool {
		return r.Kind == kind && spelling.Same(strings.TrimSpace(r.Name), strings.TrimPrefix(name, content.PrefabPrefix))
	})
}

// providesField is provides for a defined field, as in Door.speed, or for all of a component's.
func (w *Workspace) providesField(path string) store.Change {
	return w.provides(path, func(r reference.Ref) bool {
		return r.Kind == reference.Field && prefab.Within(strings.ToLower(strings.TrimSpace(r.Name)), strings.ToLower(path))
	})
}

// reclaimName is for a step that gives a scene a name which another one has had. What still has that name for the other gets its present one.
func (w *Workspace) reclaimName(b *store.Batch, name string, taker *Document) error {
	former, err := w.findReferred(name)
	if err != nil || spelling.Same(former, name) || taker != nil && former == taker.Name {
		return nil //nolint:nilerr // then no scene has had the name
	}
	w.log.Warn(fmt.Sprintf("scene %s was once called %s; a branch that still calls it so will lead to this scene when it is merged", former, name))
	return w.renameReferences(b, name, former)
}
