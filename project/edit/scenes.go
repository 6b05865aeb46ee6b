package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/internal/spelling"
	"plinth/project/internal/document"
	"plinth/project/internal/folder"
	"plinth/project/internal/store"
)

// checkFree refuses a name that any scene but own has, in any letter case.
func (w *Workspace) checkFree(name, own string) error {
	w.RefreshScenes()
	if spelling.Same(name, own) && !slices.Contains(w.DocumentNames(), name) || name == own {
		return nil
	}
	return w.store.CheckFree(content.ScenePath(name), nil)
}

// sibling returns the name that a document of the current one's kind has.
func (w *Workspace) sibling(name string) string {
	if w.Current.Prefab() == "" {
		return name
	}
	return content.PrefabPrefix + strings.TrimPrefix(name, content.PrefabPrefix)
}

// FreeName returns name, with a number after it if a scene has it.
func (w *Workspace) FreeName(name string) string {
	w.RefreshScenes()
	free := name
	for n := 2; slices.ContainsFunc(w.DocumentNames(), func(taken string) bool { return spelling.Same(taken, free) }); n++ {
		free = fmt.Sprintf("%s %d", name, n)
	}
	return free
}

// NewScene makes an empty scene and switches to it.
func (w *Workspace) NewScene(name string) error { return w.addScene("New scene", name, scene.New()) }

// DuplicateScene copies the current scene, unsaved edits included, and switches to the copy.
func (w *Workspace) DuplicateScene(name string) error {
	w.Current.CancelGesture()
	return w.addScene("Duplicate scene", w.sibling(name), w.Current.duplicate())
}

// addScene makes a scene and switches to it. That is the first step in its own history.
func (w *Workspace) addScene(label, name string, s *scene.Scene) error {
	if err := cmp.Or(w.mayArrange(), folder.CheckSceneName(name), w.checkFree(name, "")); err != nil {
		return err
	}
	b := w.store.Begin()
	defer b.Cancel()
	if err := w.reclaimName(b, name, nil); err != nil {
		return err
	}
	d, err := w.create(b, name, s)
	if err != nil {
		return err
	}
	d.madeFrom = w.Current
	if w.Current == nil { // there would be no scene to go back to
		b.Push(nil, store.Step{})
	} else {
		b.Push(d.stored, store.Step{Label: label + " · " + d.Title()})
	}
	w.enter(d)
	return nil
}

// create makes a scene or a prefab out of records in their stored form, as a part of a step.
func (w *Workspace) create(b *store.Batch, name string, s *scene.Scene) (*Document, error) {
	path := content.ScenePath(name)
	stored, err := w.store.Prepare(document.KindOf(path), path, s)
	if err != nil {
		return nil, err
	}
	b.Add(w.providesScene(name))
	return documentOf(stored), b.Do(store.Create(stored))
}

// RenameScene renames the current scene or prefab, and all that names it, as an undo step.
func (w *Workspace) RenameScene(name string) error {
	d, old := w.Current, w.Current.Name
	name = w.sibling(name)
	if name == old {
		return nil
	}
	if err := folder.CheckSceneName(name); err != nil {
		return err
	}
	if d.Prefab() == "" && content.PrefabName(name) != "" {
		return errors.New("a scene cannot become a prefab; select what it should hold, and use `prefab`")
	}
	return w.record("Rename scene · "+name, func(b *store.Batch) error {
		if err := w.reclaimName(b, name, d); err != nil {
			return err
		}
		b.Add(w.providesScene(name))
		if err := b.Do(store.Rename(d.stored, content.ScenePath(name))); err != nil {
			return err
		}
		if err := errors.Join(d.noteFormerName(b, old), w.renameReferences(b, old, name)); err != nil {
			return err
		}
		return w.handOverStart(b, old, name)
	})
}

// handOverStart makes another scene the start scene if one is.
func (w *Workspace) handOverStart(b *store.Batch, from, to string) error {
	_, err := b.ChangeProject(func(p *content.Project) {
		if spelling.Same(p.StartScene, from) {
			p.StartScene = to
		}
	})
	if !spelling.Same(w.files.project.StartScene, from) { // then a damaged project.json is in nobody's way
		return nil
	}
	return err
}

// SetStartScene makes the project open with the current scene, as an undo step.
func (w *Workspace) SetStartScene() error {
	if w.Current.Prefab() != "" {
		return errors.New("a prefab cannot be the start scene")
	}
	return w.setStart(w.Current.Name)
}

func (w *Workspace) setStart(name string) error {
	return w.record("Set start scene · "+name, func(b *store.Batch) error {
		_, err := b.ChangeProject(func(p *content.Project) { p.StartScene = name })
		return err
	})
}

// DeleteScene deletes a scene, as an undo step of the scene that is current
// afterwards. Saving moves its file to the user's trash.
func (w *Workspace) DeleteScene(name string) error {
	if err := w.mayArrange(); err != nil {
		return err
	}
	w.RefreshScenes()
	d, err := w.document(name)
	if err != nil {
		return err
	}
	if err := w.leave(d); err != nil {
		return err
	}
	return w.record("Delete scene · "+d.Name, func(b *store.Batch) error {
		if err := b.Do(store.Delete(d.stored)); err != nil {
			return err
		}
		return w.handOverStart(b, d.Name, w.StartScene())
	})
}

// successor opens the scene to show in place of d, which may be nil.
func (w *Workspace) successor(d *Document) (*Document, error) {
	if d != nil && slices.Contains(w.open, d.madeFrom) && (d.Prefab() != "" || d.madeFrom.Prefab() == "") {
		return d.madeFrom, nil
	}
	var names []string
	for _, other := range slices.Backward(w.open) {
		names = append(names, other.Name)
	}
	w.RefreshScenes()
	for _, name := range append(names, w.Scenes()...) {
		if content.PrefabName(name) != "" {
			continue
		}
		if other, err := w.document(name); err == nil && other != d {
			return other, nil
		}
	}
	return nil, store.ErrLastScene
}

// leave makes some other scene the current one, if d is.
func (w *Workspace) leave(d *Document) error {
	if w.Current != d {
		return nil
	}
	other, err := w.successor(d)
	if err == nil {
		w.enter(other)
	}
	return err
}

// keepCurrent goes to another scene if a step has deleted the current one. A nil Workspace is ignored.
func (w *Workspace) keepCurrent(other *Document) {
	if w != nil && w.Current != nil && w.Current.stored.Deleted() {
		w.enter(other)
	}
}

// CloseScene frees an open scene and its history. It must have no unsaved edits.
func (w *Workspace) CloseScene(name string) error {
	if w.play != nil {
		return errPlaying
	}
	d, err := w.document(name)
	if err != nil {
		return err
	}
	if d.Unsaved() {
		return fmt.Errorf("scene %s has unsaved changes; save it first", d.Name)
	}
	if err := w.leave(d); err != nil {
		return err
	}
	w.store.Close(d.stored)
	return nil
}

// ReloadScene takes the current scene as its file has it, as an undo step.
func (w *Workspace) ReloadScene() error {
	if w.play != nil {
		return errPlaying
	}
	w.followPrefabs(true)
	return w.Current.stored.Revert()
}
