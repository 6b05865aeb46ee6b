package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/internal/spelling"
	"plinth/project/edit"
	"plinth/project/internal/document"
	"plinth/project/internal/folder"
	"plinth/project/internal/store"
)

// Scenes is the project's list of scenes, and of prefabs as documents: finding, opening, making, renaming and deleting them.
type Scenes struct {
	w        *Workspace
	onDisk   []string
	broken   map[string]error                  // those that have failed to open
	madeFrom map[*edit.Document]*edit.Document // the scene that was current when each was made
}

// checkFree refuses a name that any scene but own has, in any letter case.
func (list *Scenes) checkFree(name, own string) error {
	list.Refresh()
	if spelling.Same(name, own) && !slices.Contains(list.DocumentNames(), name) || name == own {
		return nil
	}
	return list.w.store.CheckFree(content.ScenePath(name), nil)
}

// nameOfSameKind returns the name that a document of the current one's kind has.
func (list *Scenes) nameOfSameKind(name string) string {
	if list.w.Current.Prefab() == "" {
		return name
	}
	return content.PrefabPrefix + strings.TrimPrefix(name, content.PrefabPrefix)
}

// FreeName returns name, with a number after it if a scene has it.
func (list *Scenes) FreeName(name string) string {
	list.Refresh()
	free := name
	for n := 2; slices.ContainsFunc(list.DocumentNames(), func(taken string) bool { return spelling.Same(taken, free) }); n++ {
		free = fmt.Sprintf("%s %d", name, n)
	}
	return free
}

// New makes an empty scene and switches to it.
func (list *Scenes) New(name string) error {
	return list.add("New scene", name, component.NewLevel(), nil)
}

// Duplicate copies the current scene, unsaved edits included, and switches to the copy.
func (list *Scenes) Duplicate(name string) error {
	list.w.Current.CancelGesture()
	return list.add("Duplicate scene", list.nameOfSameKind(name), edit.Managed{Document: list.w.Current}.Duplicate(), nil)
}

// add makes a scene and switches to it. That is the first step in its own history, together with what also does, unless that is nil.
func (list *Scenes) add(label, name string, s *scene.Scene, also func(*store.Batch) error) error {
	if err := cmp.Or(list.w.mayArrange(), folder.CheckSceneName(name), list.checkFree(name, "")); err != nil {
		return err
	}
	b := list.w.store.Begin()
	defer b.Cancel()
	if err := list.w.references().reclaimName(b, name, nil); err != nil {
		return err
	}
	if also != nil {
		if err := also(b); err != nil {
			return err
		}
	}
	d, err := list.create(b, name, s)
	if err != nil {
		return err
	}
	list.madeFrom[d] = list.w.Current
	if list.w.Current == nil { // there would be no scene to go back to
		b.Push(nil, store.Step{})
	} else {
		b.Push(storedOf(d), store.Step{Label: label + " · " + d.Title()})
	}
	list.w.enter(d)
	return nil
}

// create makes a scene or a prefab out of records in their stored form, as a part of a step.
func (list *Scenes) create(b *store.Batch, name string, s *scene.Scene) (*edit.Document, error) {
	path := content.ScenePath(name)
	stored, err := list.w.store.Prepare(document.KindOf(path), path, s)
	if err != nil {
		return nil, err
	}
	b.Add(list.w.references().providesScene(name))
	return documentOf(stored), b.Do(store.Create(stored))
}

// Rename renames the current scene or prefab, and all that names it, as an undo step.
func (list *Scenes) Rename(name string) error {
	d, old := list.w.Current, list.w.Current.Name
	name = list.nameOfSameKind(name)
	if name == old {
		return nil
	}
	if err := folder.CheckSceneName(name); err != nil {
		return err
	}
	if d.Prefab() == "" && content.PrefabName(name) != "" {
		return errors.New("a scene cannot become a prefab; select what it should hold, and use `prefab`")
	}
	return list.w.record("Rename scene · "+name, func(b *store.Batch) error {
		if err := list.w.references().reclaimName(b, name, d); err != nil {
			return err
		}
		b.Add(list.w.references().providesScene(name))
		if err := b.Do(store.Rename(storedOf(d), content.ScenePath(name))); err != nil {
			return err
		}
		if err := errors.Join(recordFormerName(d, b, old), list.w.references().rename(b, old, name)); err != nil {
			return err
		}
		return list.handOverStart(b, old, name)
	})
}

// handOverStart makes another scene the start scene if one is.
func (list *Scenes) handOverStart(b *store.Batch, from, to string) error {
	_, err := b.ChangeProject(func(p *content.Project) {
		if spelling.Same(p.StartScene, from) {
			p.StartScene = to
		}
	})
	if !spelling.Same(list.w.shown.project.StartScene, from) { // then a damaged project.json is in nobody's way
		return nil
	}
	return err
}

// SetStart makes the project open with the current scene, as an undo step.
func (list *Scenes) SetStart() error {
	if list.w.Current.Prefab() != "" {
		return errors.New("a prefab cannot be the start scene")
	}
	return list.setStart(list.w.Current.Name)
}

func (list *Scenes) setStart(name string) error {
	return list.w.record("Set start scene · "+name, func(b *store.Batch) error {
		_, err := b.ChangeProject(func(p *content.Project) { p.StartScene = name })
		return err
	})
}

// Delete deletes a scene, as an undo step of the scene that is current
// afterwards. Saving moves its file to the user's trash.
func (list *Scenes) Delete(name string) error {
	if err := list.w.mayArrange(); err != nil {
		return err
	}
	list.Refresh()
	d, err := list.open(name)
	if err != nil {
		return err
	}
	if err := list.leave(d); err != nil {
		return err
	}
	return list.w.record("Delete scene · "+d.Name, func(b *store.Batch) error {
		if err := b.Do(store.Delete(storedOf(d))); err != nil {
			return err
		}
		return list.handOverStart(b, d.Name, list.Start())
	})
}

// successor opens the scene to show in place of d, which may be nil.
func (list *Scenes) successor(d *edit.Document) (*edit.Document, error) {
	if from := list.madeFrom[d]; slices.Contains(list.w.open, from) && (d.Prefab() != "" || from.Prefab() == "") {
		return from, nil
	}
	var names []string
	for _, other := range slices.Backward(list.w.open) {
		names = append(names, other.Name)
	}
	list.Refresh()
	for _, name := range append(names, list.Names()...) {
		if content.PrefabName(name) != "" {
			continue
		}
		if other, err := list.open(name); err == nil && other != d {
			return other, nil
		}
	}
	return nil, store.ErrLastScene
}

// leave makes some other scene the current one, if d is.
func (list *Scenes) leave(d *edit.Document) error {
	if list.w.Current != d {
		return nil
	}
	other, err := list.successor(d)
	if err == nil {
		list.w.enter(other)
	}
	return err
}

// keepCurrent goes to another scene if a step has deleted the current one.
func (list *Scenes) keepCurrent(other *edit.Document) {
	if list.w.Current != nil && storedOf(list.w.Current).Deleted() {
		list.w.enter(other)
	}
}

// Close frees an open scene, its history, and the assets that it alone used. It must have no unsaved edits.
func (list *Scenes) Close(name string) error {
	if list.w.play != nil {
		return edit.ErrPlaying
	}
	d, err := list.open(name)
	if err != nil {
		return err
	}
	if d.Unsaved() {
		return fmt.Errorf("scene %s has unsaved changes; save it first", d.Name)
	}
	if err := list.leave(d); err != nil {
		return err
	}
	list.w.store.Close(storedOf(d))
	maps.DeleteFunc(list.madeFrom, func(made, from *edit.Document) bool { return made == d || from == d })
	list.w.Assets.release()
	return nil
}

// Reload takes the current scene as its file has it, as an undo step.
func (list *Scenes) Reload() error {
	if list.w.play != nil {
		return edit.ErrPlaying
	}
	list.w.Prefabs.follow(true)
	return storedOf(list.w.Current).Revert()
}

// resolved returns a scene or a prefab as it is now, without opening it. The result is the caller's own.
func (list *Scenes) resolved(name string) (*scene.Scene, error) {
	var stored *scene.Scene
	if d := list.w.Opened(name); d != nil {
		d.HideOverlay()
		stored = document.SceneOf(d.Scene.Snapshot())
	} else if file, _, err := list.read(name); err != nil {
		return nil, err
	} else {
		for id, path := range file.Assets {
			list.w.Project.Assets.Remember(id, path)
		}
		stored = file.Scene
	}
	return list.w.Prefabs.library.Resolve(stored, content.PrefabName(name))
}
