package workspace

import (
	"cmp"
	"slices"
	"time"

	"plinth/engine/content"
	"plinth/project/internal/store"
)

// Unsaved names the scenes whose files a save would write or remove, and the other files that it would.
func (w *Workspace) Unsaved() []string {
	names := w.store.Unsaved()
	if w.play == nil {
		return names
	}
	for _, name := range w.play.keptIn() {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Save writes all that has changed, merged with whatever other programs have written to its files. It takes effect whole or not at all.
func (w *Workspace) Save() error {
	if w.Claim() == nil {
		w.Scenes.repairStart()
	}
	writesAssets := len(w.Assets.drafts) > 0
	err := w.store.Save()
	w.Scenes.Refresh()
	if err != nil {
		return err
	}
	_ = w.folder.RefreshInfo() // if it cannot be read, Problems says so
	w.play.journalStates()
	if writesAssets || !w.Assets.tidy() { // looking at every file again would cost more than saving a scene does
		w.Assets.updateMetasOrWarn(nil)
	}
	w.Mirror.update()
	return nil
}

// repairStart keeps a save from leaving a project whose start scene it has taken away, as an undo in another scene's history can.
func (list *Scenes) repairStart() {
	list.Refresh()
	wanted := list.w.shown.project.StartScene
	if _, err := list.find(wanted); err == nil || wanted == "" || list.w.Current == nil {
		return
	}
	leaving := list.w.store.Owner(content.ScenePath(wanted))
	if leaving == nil && wanted == list.w.Project.Info.StartScene { // it was missing before
		return
	}
	_ = list.setStart(list.Start()) // or Problems says that it is missing
}

// SaveAs copies the project to a new or empty folder and saves there. The old
// folder stays as it was last saved, and work goes on in the new one.
func (w *Workspace) SaveAs(dir string) error { return w.store.SaveAs(dir, w.Save) }

// Recoverable names the scenes and other files of which a process that died left unsaved edits, and tells when it made the last.
func (w *Workspace) Recoverable() (names []string, last time.Time) { return w.store.Recoverable() }

// DiscardRecoverable gives those edits up for good.
func (w *Workspace) DiscardRecoverable() error { return w.store.DiscardRecoverable() }

// Recover brings those edits back, as one undo step in each scene, merged with
// whatever has been done to it since. What cannot be recovered now is kept.
func (w *Workspace) Recover() error {
	if err := cmp.Or(w.Claim(), w.mayArrange()); err != nil {
		return err
	}
	w.Refresh()
	return w.store.Recover(func() *store.Document {
		if !slices.Contains(w.open, w.Current) {
			other, err := w.Scenes.successor(nil)
			if err != nil {
				return nil
			}
			w.enter(other)
		}
		return storedOf(w.Current)
	})
}

// DiscardOwn gives up the unsaved edits, unless some were recovered or could not be saved. Close the workspace next.
func (w *Workspace) DiscardOwn() {
	w.dropTweaks()
	if !w.store.KeepsJournal() {
		w.store.Discard()
	}
}
