package workspace

import (
	"plinth/engine/asset"
	"plinth/engine/schema"
	"plinth/project/edit"
	"plinth/project/internal/store"
)

// owner is a Workspace as its scenes and prefabs see it.
type owner struct {
	edit.Unowned
	w *Workspace
}

// Of returns the workspace that a document, running or not, is a part of; or nil.
func Of(d *edit.Document) *Workspace {
	o, _ := edit.Managed{Document: d.Source()}.Owner().(owner)
	return o.w
}

func storedOf(d *edit.Document) *store.Document { return edit.Managed{Document: d}.Stored() }

func (o owner) MayEdit() error            { return o.w.mayEdit() }
func (o owner) Edited()                   { o.w.Assets.showDrafts() }
func (o owner) PrefabChanged(name string) { o.w.Prefabs.forget(name) }

func (o owner) AlterAsset(e *edit.Edit, id asset.ID, change func(schema.Data) error) error {
	return alterAsset(o.w, e, id, change)
}

// Undo makes another scene the current one if the step made this one. That can then redo it.
func (o owner) Undo(d *edit.Document) error {
	if !storedOf(d).UndoDeletes() {
		defer o.w.Scenes.keepCurrent(d)
		return storedOf(d).Undo(nil)
	}
	heir, err := o.w.Scenes.successor(d)
	if err != nil {
		return err
	}
	defer o.w.Scenes.keepCurrent(heir)
	return storedOf(d).Undo(storedOf(heir))
}

func (o owner) Redo(d *edit.Document) error {
	home, err := storedOf(d).Redo()
	if err == nil && home != storedOf(d) {
		o.w.enter(documentOf(home))
	}
	o.w.Scenes.keepCurrent(d)
	return err
}

// record makes an undo step of the current scene out of changes to any documents.
func (w *Workspace) record(label string, change func(*store.Batch) error) error {
	if err := w.mayArrange(); err != nil {
		return err
	}
	return w.recordIn(w.Current, label, change)
}

// recordIn is record for the history of home, also during play. If home is nil, there is no step.
func (w *Workspace) recordIn(home *edit.Document, label string, change func(*store.Batch) error) error {
	var history *store.Document
	if home != nil {
		home.CancelGesture()
		history = storedOf(home.Source())
	}
	b := w.store.Begin()
	defer b.Cancel()
	if err := change(b); err != nil {
		return err
	}
	b.Push(history, store.Step{Label: label})
	return nil
}
