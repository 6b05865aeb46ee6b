package edit

import "plinth/engine/scene"

// Overlay is changes that a scene shows and does not have, such as a timeline's pose at some time. They are
// never saved, journalled or undone, and any other use of the document takes them away until [Document.ShowOverlay].
type Overlay interface {
	// Apply makes the changes, and leaves the tree as it is.
	Apply(*scene.Tx)
	// String tells the designer what shows.
	String() string
}

// Recorder is an Overlay on top of which edits are made. Any other ends with the first edit.
type Recorder interface {
	Overlay
	// Record is given what an edit has changed on top of the overlay, and returns the edit to make in its place.
	// If it returns false, the edit is made as it is, on the scene without the overlay.
	Record(scene.Patch) (Op, bool)
}

// Overlay returns nil if there is none.
func (d *Document) Overlay() Overlay { return d.overlay }

// SetOverlay shows one in place of the one before. Nil is none.
func (d *Document) SetOverlay(o Overlay) {
	d.CancelGesture()
	d.overlay = o
	d.ShowOverlay()
}

// ShowOverlay brings the overlay back, unless a gesture is open, and reports whether it had gone.
func (d *Document) ShowOverlay() bool {
	if d.overlay == nil || d.Scene.Open() != nil {
		return false
	}
	d.overlaid = d.Scene.Begin()
	d.overlay.Apply(d.overlaid)
	d.stored.Show()
	return true
}

// HideOverlay is for what is about to read the scene's records.
func (d *Document) HideOverlay() {
	if d.overlaid != nil {
		d.overlaid.Rollback()
		d.overlaid = nil
		d.stored.Cancelled() // it may have been read as a prefab meanwhile
		d.stored.Show()
	}
}

// Dragging implements [store.View]. The records are not the scene's own under an overlay either.
func (v Managed) Dragging() bool { return v.gesture != nil || v.overlaid != nil }

// recording runs an op on top of a recorder's overlay, and notes what the recorder makes of it.
func (g *Gesture) recording(op Op) error {
	e := &g.edit
	g.recorder.Apply(e.Tx)
	g.recorded = Op{}
	if op.Run == nil {
		return nil
	}
	before := e.Scene.Snapshot()
	if err := op.Run(e); err != nil {
		return err
	}
	var changes scene.Patch
	for _, c := range e.Begun() {
		c.Before, c.After = nil, e.Scene.At(c.Slot)
		if int(c.Slot) < before.Slots() {
			c.Before = before.At(c.Slot)
		}
		if !c.After.Equal(c.Before) {
			changes = append(changes, c)
		}
	}
	if recorded, ok := g.recorder.Record(changes); ok {
		g.recorded = recorded
	}
	return nil
}

// endRecording puts what has been recorded in place of the edit.
func (g *Gesture) endRecording() {
	g.recorder = nil
	if g.recorded.Run != nil {
		g.last = g.recorded
	}
	if err := g.run(g.last); err != nil {
		g.edit.doc.log.Warn(err.Error())
		_ = g.run(Op{}) // which does nothing
	}
	g.edit.doc.stored.Sync()
	g.edit.doc.owner.Edited()
}
