package edit

import (
	"errors"
	"fmt"

	"plinth/engine/asset"
	"plinth/engine/scene"
	"plinth/engine/schema"
	"plinth/internal/prefab"
	"plinth/project/internal/store"
)

// Op is an edit that is ready to be carried out on a document's selection.
type Op struct {
	Label string // in the history
	Run   func(*Edit) error
}

// OnSelection makes an Op that fails if nothing is selected.
func OnSelection(label string, run func(*Edit) error) Op {
	return Op{label, func(e *Edit) error {
		if len(e.Tops) == 0 {
			return ErrNoSelection
		}
		return run(e)
	}}
}

// Edit is what an Op works with. The document's World lags behind until the Op returns.
type Edit struct {
	*scene.Tx
	Assets    *asset.Library
	Selection Selection    // as it was when the edit began
	Tops      []scene.Slot // of Selection

	doc        *Document
	created    []scene.Slot
	handles    []int // of the selection's component, that the edit has made
	warnings   []string
	subject    string        // of the step, if that is no entity
	labelIsAll bool          // the step is not about the selection, so its label names no entity
	named      []schema.Path // the fields that it sets whole
	pins       []prefab.Pins
	finished   bool         // all instances are as they should be
	batch      *store.Batch // what it has done to other documents
}

// Select makes these entities the selection once the edit is done.
func (e *Edit) Select(slots ...scene.Slot) { e.created = append(e.created, slots...) }

// Document returns the document that is being edited.
func (e *Edit) Document() *Document { return e.doc }

// NameNoSubject leaves the step's label as it is. Otherwise the history adds the name of what was selected.
func (e *Edit) NameNoSubject() { e.labelIsAll = true }

// NameSubject adds that to the step's label, for an edit of what is no entity.
func (e *Edit) NameSubject(subject string) { e.subject = subject }

// Batch is what the edit has done to other documents. It is for an [Owner].
func (e *Edit) Batch() *store.Batch { return e.batch }

// Warn tells the designer of something that the edit could not keep.
func (e *Edit) Warn(format string, args ...any) {
	e.warnings = append(e.warnings, fmt.Sprintf(format, args...))
}

// Do carries out an operation as one undo step. If it fails, nothing changes.
func (d *Document) Do(op Op) error {
	g := d.Begin()
	defer g.Cancel()
	if err := g.Update(op); err != nil {
		return err
	}
	g.End()
	return nil
}

// Gesture is a drag: one open transaction, done over from its start by each
// update. Any other use of the document cancels it.
type Gesture struct {
	edit Edit
	last Op // the last that succeeded

	recorder Recorder // or nil
	recorded Op       // in place of the last, if it has a Run
}

// Begin starts a gesture.
func (d *Document) Begin() *Gesture {
	d.CancelGesture()
	d.World.WriteBack()
	g := &Gesture{edit: Edit{Assets: d.World.Assets, Selection: d.Selection(), Tops: d.Tops(), doc: d, batch: d.stored.Begin()}}
	g.edit.Tx, d.gesture = d.Scene.Begin(), g // last, so that no panic leaves a transaction without its gesture
	g.recorder, _ = d.overlay.(Recorder)
	if g.recorder == nil {
		d.overlay = nil
	} else {
		g.recorder.Apply(g.edit.Tx)
		d.stored.Sync()
	}
	return g
}

// CancelGesture cancels the open gesture, and reports whether there was one.
func (d *Document) CancelGesture() bool {
	d.HideOverlay()
	open := d.gesture != nil
	d.gesture.Cancel()
	return open
}

// Refusal returns why the last edit was refused, if that has a place, until the next edit or selection; otherwise nil.
func (d *Document) Refusal() *scene.Refusal { return d.refusal }

// Dragging reports whether a gesture is open.
func (d *Document) Dragging() bool { return d.gesture != nil }

// Open reports whether g has neither ended nor been cancelled. A nil gesture is not open.
func (g *Gesture) Open() bool { return g != nil && g.edit.doc.gesture == g }

// Warnings returns what End will tell of the last update.
func (g *Gesture) Warnings() []string { return g.edit.warnings }

// Update puts op in the place of the update before. If op fails, that one stands.
func (g *Gesture) Update(op Op) error {
	if !g.Open() {
		return errors.New("the drag was cancelled")
	}
	if err := g.edit.doc.owner.MayEdit(); err != nil {
		return err
	}
	err := g.run(op)
	g.edit.doc.refusal, _ = errors.AsType[*scene.Refusal](err)
	if err == nil {
		g.last = op
	} else {
		_ = g.run(g.last) // it succeeded from the same start before
	}
	g.edit.doc.stored.Sync()
	g.edit.doc.owner.Edited()
	return err
}

func (g *Gesture) run(op Op) error {
	g.edit.Reset()
	e := &g.edit
	e.batch.Reset()
	e.created, e.handles, e.warnings, e.named, e.pins, e.finished = nil, nil, nil, nil, nil, false
	if g.recorder != nil {
		return g.recording(op)
	}
	if op.Run == nil {
		return nil
	}
	if err := op.Run(e); err != nil || e.finished {
		return err
	}
	return e.finishOp()
}

// End makes the gesture one undo step, unless it changed nothing.
func (g *Gesture) End() {
	if !g.Open() {
		return
	}
	if g.recorder != nil {
		g.endRecording()
	}
	e, d := &g.edit, g.edit.doc
	patch := e.Commit()
	d.gesture, d.refusal = nil, nil
	if e.created != nil {
		d.selection.replace(d.entities(e.created))
	} else if next := e.Selection; e.handles != nil {
		next.Handles = e.handles
		d.selection.replace(next)
	} else if next.Component != nil && d.Selection().Component == nil && d.Selected(next.Active) && d.hasHandles(next) { // they were gone for a part of the drag
		d.selection.replace(next)
	}
	for _, warning := range e.warnings {
		d.log.Warn(warning)
	}
	before, after := e.Selection, d.Selection()
	step := store.Step{Label: g.last.Label + subject(patch, e), Patch: patch, Bytes: 4 * (len(before.Slots) + len(after.Slots))}
	step.Travelled = func(undo, replayed bool) {
		d.refusal = nil
		if undo {
			d.reselect(before, replayed)
		} else {
			d.reselect(after, replayed)
		}
	}
	d.owner.Record(e, step, e.named)
}

// subject names what a step worked on.
func subject(patch scene.Patch, e *Edit) string {
	if e.subject != "" {
		return " · " + e.subject
	}
	if e.labelIsAll || len(patch) == 0 {
		return ""
	}
	slots := e.Selection.Slots
	if e.created != nil {
		slots = e.created
	}
	if len(slots) > 1 {
		return fmt.Sprintf(" · %d entities", len(slots))
	}
	if len(slots) == 1 && e.Scene.At(slots[0]) != nil && (e.created != nil || patch[0].Slot == slots[0]) {
		return " · " + e.Scene.At(slots[0]).Name
	}
	if patch[0].Before != nil {
		return " · " + patch[0].Before.Name
	}
	return ""
}

// Cancel takes the gesture back, if it is open.
func (g *Gesture) Cancel() {
	if g.Open() {
		d := g.edit.doc
		g.edit.Rollback()
		d.gesture = nil
		d.stored.Cancelled() // it may have been read as a prefab meanwhile
		d.stored.Sync()
		d.selection.replace(g.edit.Selection)
		g.edit.batch.Cancel()
	}
}

// Finish is a last Update, and End if that succeeds.
func (g *Gesture) Finish(op Op) error {
	err := g.Update(op)
	if err == nil {
		g.End()
	}
	return err
}
