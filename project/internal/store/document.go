package store

import (
	"cmp"
	"fmt"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/internal/prefab"
	"plinth/project/internal/disk"
	"plinth/project/internal/document"
	"plinth/project/internal/folder"
)

// View is what shows a document's records, and knows the form that they have while they are edited.
type View interface {
	// Resolve returns records that are as their file holds them in that form. It may change them.
	Resolve(stored *scene.Scene) (*scene.Scene, error)
	// Replay does or undoes a patch that the records may no longer fit. If they do not, it fails with [prefab.ErrChanged].
	Replay(tx *scene.Tx, patch scene.Patch, undo bool) error
	// Follow is given all changes to the records.
	Follow(changes scene.Patch)
	// Dragging reports whether a transaction is open, and Interrupt cancels that.
	Dragging() bool
	Interrupt()
}

// Document is one file of a project while it is being worked on.
type Document struct {
	Kind    *document.Kind
	Records *scene.Scene
	View    View

	store   *Store
	history history
	path    string // where a save puts it
	deleted bool
	closed  bool
	running bool // its records are those of a level in play, which are neither saved nor journalled
	// epoch changes when something other than its own history may have changed the records, as a prefab does.
	epoch int
	edits int

	onDisk
	saved   scene.Snapshot
	unsaved scene.Set // the records that differ from saved
	track
}

// onDisk is what is known of a document's file.
type onDisk struct {
	file     string     // its path; empty if there is none
	stamp    disk.Stamp // when it was read or written
	seen     disk.Stamp // when it was last looked at, readable or not
	readErr  error      // why that could not be read
	gone     bool       // another program has removed it
	comments bool
	beside   []string // the other files in its folder, when it was read or written
	// originals lets a save give back the very text that was read, once the edits to it have been undone.
	originals []original
	layers    layers
}

// Path returns where a save puts the document.
func (d *Document) Path() string { return d.path }

// File returns the path of its file, or "" if it has none.
func (d *Document) File() string { return d.file }

// Deleted reports whether it is no longer in the project, though a step of history can bring it back.
func (d *Document) Deleted() bool { return d.deleted || folder.InTrash(d.path) }

// Gone reports whether another program has removed its file.
func (d *Document) Gone() bool { return d.gone }

// ReadError says why its file, which another program has changed, cannot be read; or is nil.
func (d *Document) ReadError() error { return d.readErr }

// HasComments reports whether its file has comments, which saving a change would drop.
func (d *Document) HasComments() bool { return d.comments }

// Saved returns the records as they were last read or saved.
func (d *Document) Saved() scene.Snapshot { return d.saved }

// Edits changes with each edit.
func (d *Document) Edits() int { return d.edits }

// Unsaved reports whether a save would write, rename or remove its file.
func (d *Document) Unsaved() bool {
	switch {
	case d.running || folder.InTrash(d.path):
		return false
	case d.deleted:
		return d.file != ""
	}
	return d.unsaved.Len() > 0 || d.path != d.file
}

// Text returns what a save would write.
func (d *Document) Text() ([]byte, error) {
	return d.Kind.Text(d.path, d.Records.Snapshot(), d.store.host.AssetPaths())
}

// Sync hands the latest changes of the records to all that follows them.
func (d *Document) Sync() {
	changes := d.Records.Changes()
	if len(changes) == 0 {
		return
	}
	for _, c := range changes {
		d.unsaved.Put(c.Slot, !c.After.SameStored(d.saved.At(c.Slot)))
	}
	d.touch()
	d.View.Follow(changes)
}

// Show is Sync for changes that will be taken back, and so leave nothing unsaved.
func (d *Document) Show() {
	if changes := d.Records.Changes(); len(changes) > 0 {
		d.View.Follow(changes)
	}
}

func (d *Document) touch() {
	if !d.Kind.HasEntities() {
		d.store.version++
	}
}

// Outdate is for when something that is no edit may have changed the records. Older steps are then replayed with care.
func (d *Document) Outdate() { d.epoch++ }

// Cancelled is for a transaction that was taken back after others may have read the records.
func (d *Document) Cancelled() { d.edits++ }

// countUnsaved compares every record with the saved one.
func (d *Document) countUnsaved() {
	d.unsaved = scene.Set{}
	for slot := range scene.Slot(d.Records.Slots()) {
		d.unsaved.Put(slot, !d.Records.At(slot).SameStored(d.saved.At(slot)))
	}
}

// Repair is for after a panic, when Sync or the journal may have been cut off halfway. It returns the changes that the View has not seen.
func (d *Document) Repair() scene.Patch {
	changes := d.Records.Changes()
	d.countUnsaved()
	d.rebased, d.store.held = true, 0
	d.store.Journal()
	return changes
}

// Retype moves all records that the document or any step holds of it to other types. That is no edit: their files would read the same.
func (d *Document) Retype(r *scene.Retyper) {
	d.Records.Retype(r)
	d.saved = r.Snapshot(d.saved)
	for i := range d.originals {
		d.originals[i].records = r.Snapshot(d.originals[i].records)
	}
	d.layers.retype(r)
	for _, other := range d.store.documents {
		for _, step := range other.history.steps {
			step.retype(d, r)
		}
	}
	d.Sync()
	d.countUnsaved()
}

// warnOf warns of what reading the file has found.
func (d *Document) warnOf(file *content.SceneFile) {
	for _, warning := range file.Warnings {
		d.store.log.Warn(warning)
	}
	if file.Comments && d.Kind.HasEntities() {
		d.store.log.Warn(d.file + " has comments, which saving the scene will drop")
	}
}

// become makes the records equal to some that are in their stored form. It reads all of both.
func (d *Document) become(tx *scene.Tx, stored *scene.Scene) error {
	resolved, err := d.View.Resolve(stored)
	if err == nil {
		tx.Become(resolved)
	}
	return err
}

// transact runs change in a transaction, and returns its patch. After an error nothing has changed.
func (d *Document) transact(change func(*scene.Tx) error) (scene.Patch, error) {
	d.View.Interrupt()
	tx := d.Records.Begin()
	defer func() {
		if d.Records.Open() == tx {
			tx.Rollback()
		}
		d.Sync()
	}()
	if err := change(tx); err != nil {
		return nil, err
	}
	return tx.Commit(), nil
}

// members is the View of a document that has no entities.
type members struct{ *Document }

func (members) Resolve(stored *scene.Scene) (*scene.Scene, error) { return stored, nil }
func (members) Follow(scene.Patch)                                {}
func (members) Dragging() bool                                    { return false }
func (members) Interrupt()                                        {}

func (m members) Replay(tx *scene.Tx, patch scene.Patch, undo bool) error {
	var steps scene.Patch
	for _, c := range patch {
		if undo {
			c.Before, c.After = c.After, c.Before
		}
		if !m.Records.At(c.Slot).Equal(c.Before) {
			return fmt.Errorf("%s %w", cmp.Or(c.Before, c.After).Name, prefab.ErrChanged)
		}
		steps = append(steps, c)
	}
	tx.Apply(steps) // no record that has others below it is ever removed
	if _, err := m.Text(); err != nil {
		return fmt.Errorf("what it depends on %w (%w)", prefab.ErrChanged, err)
	}
	return nil
}

// sameRecords reports whether two snapshots of one document make the same file.
func sameRecords(a, b scene.Snapshot) bool {
	for slot := range scene.Slot(max(a.Slots(), b.Slots())) {
		if !a.At(slot).SameStored(b.At(slot)) {
			return false
		}
	}
	return true
}
