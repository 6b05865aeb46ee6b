package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/internal/folder"
)

// checkFree refuses a name that any scene but own has, in any letter case.
func (w *Workspace) checkFree(name, own string) error {
	w.RefreshScenes()
	if taken, err := w.find(name); err == nil && taken != own {
		return fmt.Errorf("there is already a %s", describe(taken))
	}
	return nil
}

func describe(name string) string {
	if prefab := content.PrefabName(name); prefab != "" {
		return fmt.Sprintf("prefab %q", prefab)
	}
	return fmt.Sprintf("scene %q", name)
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
	for n := 2; slices.ContainsFunc(w.DocumentNames(), func(taken string) bool { return strings.EqualFold(taken, free) }); n++ {
		free = fmt.Sprintf("%s %d", name, n)
	}
	return free
}

// NewScene makes an empty scene and switches to it.
func (w *Workspace) NewScene(name string) error { return w.addScene(name, scene.New()) }

// DuplicateScene copies the current scene, unsaved edits included, and switches to the copy.
func (w *Workspace) DuplicateScene(name string) error {
	w.Current.CancelGesture()
	return w.addScene(w.sibling(name), w.Current.duplicate())
}

// sceneOf builds a scene of its own from a snapshot, on any goroutine.
func sceneOf(snapshot scene.Snapshot) *scene.Scene {
	records := content.RecordsOf(snapshot)
	s, _ := scene.Load(records.Settings, records.Entities) // what was a valid scene has no strays
	return s
}

func (w *Workspace) addScene(name string, s *scene.Scene) error {
	if err := cmp.Or(w.mayArrange(), folder.CheckSceneName(name), w.checkFree(name, "")); err != nil {
		return err
	}
	d, err := w.newDocument(name, s)
	if err != nil {
		return err
	}
	w.open = append(w.open, d)
	w.enter(d)
	d.note(nil, false)
	return nil
}

// record does a step that lies outside the scene's records, and puts it in the current scene's history.
func (w *Workspace) record(s step) error {
	d := w.Current
	d.CancelGesture()
	if err := w.mayArrange(); err != nil {
		return err
	}
	if err := s.outside(false); err != nil {
		return err
	}
	d.remember(s)
	w.noteAll()
	return nil
}

// remember puts such a step, which has been done, in the history.
func (d *Document) remember(s step) {
	s.before, s.after = d.Selection(), d.Selection()
	d.history.push(s)
}

// RenameScene renames the current scene, as an undo step.
func (w *Workspace) RenameScene(name string) error {
	if name = w.sibling(name); name == w.Current.Name {
		return nil
	}
	if err := folder.CheckSceneName(name); err != nil {
		return err
	} else if w.Current.Prefab() == "" && content.PrefabName(name) != "" {
		return errors.New("a scene cannot become a prefab; select what it should hold, and use `prefab`")
	}
	return w.record(w.renaming(w.Current, w.Current.Name, name))
}

func (w *Workspace) renaming(d *Document, old, name string) step {
	return step{label: "Rename scene · " + name, outside: func(undo bool) error {
		to := map[bool]string{false: name, true: old}[undo]
		if err := w.checkFree(to, d.Name); err != nil {
			return err
		}
		if strings.EqualFold(w.start, d.Name) {
			w.start = to
		}
		d.Name = to
		return nil
	}}
}

// SetStartScene makes the project open with the current scene, as an undo step.
func (w *Workspace) SetStartScene() error {
	d, old := w.Current, w.start
	if old == d.Name {
		return nil
	} else if d.Prefab() != "" {
		return errors.New("a prefab cannot be the start scene")
	}
	return w.record(step{label: "Set start scene · " + d.Name, outside: func(undo bool) error {
		if w.start = map[bool]string{false: d.Name, true: old}[undo]; w.start != w.Project.Info.StartScene {
			_, _ = w.document(w.start) // only an open scene has a journal to hold the choice
		}
		return nil
	}})
}

// DeleteScene deletes a scene, as an undo step of the scene that is current
// afterwards. Saving moves its file to the user's trash.
func (w *Workspace) DeleteScene(name string) error {
	if err := w.mayArrange(); err != nil {
		return err
	}
	d, err := w.document(name)
	if err != nil {
		return err
	}
	if err := w.leave(d); err != nil {
		return err
	}
	return w.record(w.deleting(d))
}

func (w *Workspace) deleting(d *Document) step {
	return step{label: "Delete scene · " + d.Name, outside: func(undo bool) error {
		switch open := slices.Contains(w.open, d); {
		case undo && !slices.Contains(w.deleted, d): // a save has brought it back
		case undo:
			if err := w.checkFree(d.Name, ""); err != nil {
				return err
			}
			w.open, w.deleted = append(w.open, d), without(w.deleted, d)
		case !open:
			return fmt.Errorf("scene %s has been closed or deleted since", d.Name)
		default:
			w.open, w.deleted = without(w.open, d), append(w.deleted, d)
		}
		return nil
	}}
}

func without(documents []*Document, d *Document) []*Document {
	return slices.DeleteFunc(documents, func(other *Document) bool { return other == d })
}

// leave makes some other scene the current one, if d is.
func (w *Workspace) leave(d *Document) error {
	if w.Current != d {
		return nil
	}
	var names []string
	for _, other := range slices.Backward(w.open) {
		names = append(names, other.Name)
	}
	for _, name := range append(names, w.Scenes()...) {
		if name != d.Name && content.PrefabName(name) == "" && w.Switch(name) == nil {
			return nil
		}
	}
	return errors.New("a project needs one scene; make another first")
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
	if !d.state().Clean {
		return fmt.Errorf("scene %s has unsaved changes; save it first", d.Name)
	}
	if err := w.leave(d); err != nil {
		return err
	}
	w.close(d)
	return nil
}

func (w *Workspace) close(d *Document) {
	d.dropJournal()
	w.open = without(w.open, d)
	w.followPrefabs(false)
}
