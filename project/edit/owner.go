package edit

import (
	"fmt"

	"plinth/engine/asset"
	"plinth/engine/schema"
	"plinth/project/internal/store"
)

// Owner is what a document is a part of: a project, or a running level.
type Owner interface {
	// MayEdit says why the document cannot be edited now, or is nil.
	MayEdit() error
	// Edited is called after each update of a gesture.
	Edited()
	// Record makes what an edit has done a step of the history. Named is the fields that it set whole.
	Record(e *Edit, step store.Step, named []schema.Path)
	Undo(*Document) error
	Redo(*Document) error
	// AlterAsset hands change a copy of a document under assets/, as a part of an edit.
	AlterAsset(e *Edit, id asset.ID, change func(schema.Data) error) error
	// PrefabChanged tells of an Op that has changed a prefab, and goes on to expand it.
	PrefabChanged(name string)
}

// Unowned is the Owner of a document that is a part of nothing.
type Unowned struct{}

// MayEdit refuses nothing.
func (Unowned) MayEdit() error { return nil }

// Edited does nothing.
func (Unowned) Edited() {}

// Record pushes the step as it is.
func (Unowned) Record(e *Edit, step store.Step, _ []schema.Path) { e.batch.Push(e.doc.stored, step) }

// Undo takes back the last step.
func (Unowned) Undo(d *Document) error { return d.stored.Undo(nil) }

// Redo does the next one again.
func (Unowned) Redo(d *Document) error {
	_, err := d.stored.Redo()
	return err
}

// AlterAsset fails.
func (Unowned) AlterAsset(e *Edit, id asset.ID, _ func(schema.Data) error) error {
	return fmt.Errorf("%s is in no open project", e.Assets.Path(id))
}

// PrefabChanged does nothing, as it has no prefabs.
func (Unowned) PrefabChanged(string) {}
