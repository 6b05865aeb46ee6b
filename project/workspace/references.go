package workspace

import (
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
	"plinth/project/edit"
	"plinth/project/internal/store"
)

// references keeps what the project's files refer to whole, when things are renamed or moved.
type references struct{ w *Workspace }

func (w *Workspace) references() references { return references{w} }

// documentsWith names the scenes and prefabs that have a stored record which passes a test. It reads those that are not open.
// A file that cannot be read is left out, with a warning. The test is called on the caller's goroutine.
func (refs references) documentsWith(test func(*scene.Scene, *scene.Entity) bool) (names []string, err error) {
	refs.w.Scenes.Refresh()
	for _, name := range refs.w.Scenes.DocumentNames() {
		s, err := refs.w.Scenes.recordsOf(name)
		if errors.Is(err, context.Canceled) {
			return nil, err
		}
		if err != nil {
			refs.w.log.Warn(err.Error() + "; what it refers to stays as it is")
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
	changeSettings func(settings *scene.Entity) *scene.Entity
	// alsoNotes, unless it is nil, takes the records whose document gets the note though they stay as they are.
	alsoNotes func(*scene.Entity) bool
	// quiet says that the change alters no meaning, so that a document which is saved is written at once and stays so.
	quiet bool
}

// rewriteRecords carries a rewriting out in all scenes and prefabs, and opens those that it changes.
func (refs references) rewriteRecords(b *store.Batch, r rewriting) error {
	names, err := refs.documentsWith(func(s *scene.Scene, e *scene.Entity) bool {
		return r.record(s, e) != e || r.alsoNotes != nil && r.alsoNotes(e)
	})
	if err != nil {
		return err
	}
	for _, name := range names {
		d, err := refs.w.Scenes.open(name)
		if err != nil {
			return err
		}
		var patch scene.Patch
		for slot, e := range storedRecords(d.Scene) {
			next := r.record(d.Scene, e)
			if slot == scene.Root && r.changeSettings != nil {
				next = r.changeSettings(next)
			}
			if next != e {
				patch = append(patch, scene.Change{Slot: slot, Before: e, After: next})
			}
		}
		if err := b.Do(store.Patch(storedOf(d), patch, r.quiet)); err != nil {
			return err
		}
	}
	return nil
}

// rename makes all that names a scene or a prefab follow its renaming.
func (refs references) rename(b *store.Batch, old, name string) error {
	return refs.rewriteRecords(b, rewriting{record: func(s *scene.Scene, e *scene.Entity) *scene.Entity {
		if content.PrefabName(old) != "" {
			return reference.RenamePrefab(e, content.PrefabName(old), content.PrefabName(name))
		}
		return reference.RenameScene(e, s.Types(), old, name)
	}})
}

// recordFormerName lets references that this project does not have yet find a scene or a prefab that has been renamed.
func recordFormerName(d *edit.Document, b *store.Batch, old string) error {
	if d.Prefab() != "" {
		return b.Edit(storedOf(d), func(tx *scene.Tx) error { return d.Instances().RecordRename(tx, content.PrefabName(old)) })
	}
	if storedOf(d).File() == "" || spelling.Same(old, d.Name) {
		return nil
	}
	settings := d.Scene.At(scene.Root)
	names := slices.DeleteFunc(content.FormerNames(settings), func(name string) bool { return spelling.Same(name, d.Name) })
	if content.ScenePath(old) == storedOf(d).File() { // nothing else was ever seen outside this editor
		names = append(names, old)
	}
	return b.Edit(storedOf(d), func(tx *scene.Tx) error { return tx.Put(scene.Root, content.WithFormerNames(settings, names)) })
}

// pinAssets puts IDs where the files at or under a path are only named, as a hand or an earlier release
// has written them, so that those references follow when the files are moved or replaced.
func (refs references) pinAssets(b *store.Batch, top string) error {
	if refs.w.play != nil { // whose sources must stay as they are
		return nil
	}
	assets := refs.w.Project.Assets
	concerned := func(id asset.ID) bool { return liesIn(assets.Path(id), top) }
	for _, path := range slices.Sorted(maps.Keys(refs.w.Definitions.All().Files)) {
		old := refs.w.Definitions.All().Files[path]
		noted := old.WithAssets(assets)
		unnoted := func(id asset.ID) bool { return concerned(id) && old.Definition.Assets[id] == "" }
		if old.Comments || refs.w.Definitions.checkFileSound(path) != nil || !slices.ContainsFunc(slices.Collect(maps.Keys(noted.Assets)), unnoted) {
			continue
		}
		d, err := refs.w.store.Open(path)
		if err != nil {
			return err
		}
		if err := b.RewriteQuietly(d, content.EncodeDefinition(&noted)); err != nil {
			return err
		}
	}
	return refs.rewriteRecords(b, rewriting{quiet: true, record: func(s *scene.Scene, e *scene.Entity) *scene.Entity {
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
func (refs references) provides(title string, leadsThere func(reference.Ref) bool) store.Change {
	return store.Provides(title, func(e *scene.Entity) (found bool) {
		reference.Visit(e, refs.w.Definitions.All().Types, func(r reference.Ref) { found = found || leadsThere(r) })
		return found
	})
}

// providesScene is provides for the name of a scene, or of a prefab with its prefix.
func (refs references) providesScene(name string) store.Change {
	kind := reference.Scene
	if content.PrefabName(name) != "" {
		kind = reference.Prefab
	}
	return refs.provides(name, func(r reference.Ref) bool {
		return r.Kind == kind && spelling.Same(strings.TrimSpace(r.Name), strings.TrimPrefix(name, content.PrefabPrefix))
	})
}

// providesField is provides for a defined field, as in Door.speed, or for all of a component's.
func (refs references) providesField(path string) store.Change {
	return refs.provides(path, func(r reference.Ref) bool {
		return r.Kind == reference.Field && prefab.Within(strings.ToLower(strings.TrimSpace(r.Name)), strings.ToLower(path))
	})
}

// reclaimName is for a step that gives a scene a name which another one has had. What still has that name for the other gets its present one.
func (refs references) reclaimName(b *store.Batch, name string, taker *edit.Document) error {
	former, err := refs.w.Scenes.findReferred(name)
	if err != nil || spelling.Same(former, name) || taker != nil && former == taker.Name {
		return nil //nolint:nilerr // then no scene has had the name
	}
	refs.w.log.Warn(fmt.Sprintf("scene %s was once called %s; a branch that still calls it so will lead to this scene when it is merged", former, name))
	return refs.rename(b, name, former)
}
