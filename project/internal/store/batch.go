package store

import (
	"cmp"
	"fmt"
	"slices"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/internal/document"
)

// Change is one part of a [Step].
type Change interface {
	// Apply does or undoes it. After an error nothing has changed.
	Apply(undo bool) error
}

// Batch is a step that is being made. Its changes show at once, and are journalled together when it ends.
type Batch struct {
	store *Store
	done  []applied
	holds bool // the journal back
	ended bool
}

type applied struct {
	Change
	undo bool
}

// Begin starts a step. End it with Push, or with Cancel, which does nothing after Push.
func (s *Store) Begin() *Batch { return &Batch{store: s} }

// Do carries out a change, as a part of the step.
func (b *Batch) Do(c Change) error { return b.apply(c, false) }

func (b *Batch) apply(c Change, undo bool) error {
	b.hold()
	if err := c.Apply(undo); err != nil {
		return err
	}
	b.done = append(b.done, applied{c, undo})
	b.store.changed()
	return nil
}

// Add takes a change that has just been done by other means.
func (b *Batch) Add(c Change) { b.done = append(b.done, applied{c, false}) }

func (b *Batch) hold() {
	if !b.holds {
		b.holds = true
		b.store.held++
	}
}

// Patched takes a patch that a transaction on a document has just yielded.
func (b *Batch) Patched(d *Document, patch scene.Patch) error {
	if len(patch) == 0 {
		return nil
	}
	b.hold()
	d.edited(patch, false)
	c := &patchChange{document: d, patch: patch}
	if err := c.finish(false, false); err != nil {
		return err
	}
	b.Add(c)
	b.store.changed()
	return nil
}

// Edit changes a document's records in a transaction of its own.
func (b *Batch) Edit(d *Document, change func(*scene.Tx) error) error {
	patch, err := d.transact(change)
	if err != nil {
		return err
	}
	return b.Patched(d, patch)
}

// Rewrite makes a document what a file with that text holds.
func (b *Batch) Rewrite(d *Document, text []byte) error {
	file, err := d.Kind.Decode(d.path, text)
	if err != nil {
		return err
	}
	if err := b.store.host.TakeAssets(file.Assets); err != nil {
		return err
	}
	return b.Edit(d, func(tx *scene.Tx) error { return d.become(tx, file.Scene) })
}

// RewriteQuietly is Rewrite as a quiet [Patch].
func (b *Batch) RewriteQuietly(d *Document, text []byte) error {
	file, err := d.Kind.Decode(d.path, text)
	if err != nil {
		return err
	}
	tx := d.Records.Begin()
	tx.Become(file.Scene)
	patch := tx.Commit()
	d.Records.Revert(patch)
	return b.Do(Patch(d, patch, true))
}

// Revise is Rewrite for a text that was made from an older one. What has been done to the document since then stays.
func (b *Batch) Revise(d *Document, old, text []byte) error {
	base, baseErr := d.Kind.Decode(d.path, old)
	revised, err := d.Kind.Decode(d.path, text)
	if err := cmp.Or(baseErr, err); err != nil {
		return err
	}
	result, err := d.Kind.Merge(d.path, base.Scene, revised.Scene, document.SceneOf(d.Records.Snapshot()))
	if err != nil {
		return err
	}
	d.warnOfConflicts(result.Conflicts)
	return b.Edit(d, func(tx *scene.Tx) error { return d.become(tx, result.Scene) })
}

// ChangeProject edits project.json, and returns its document.
func (b *Batch) ChangeProject(change func(*content.Project)) (*Document, error) {
	d, err := b.store.Open(content.ProjectPath)
	if err != nil {
		return nil, err
	}
	text, err := d.Text()
	if err != nil {
		return d, err
	}
	p, err := content.DecodeProject(d.path, text)
	if err != nil {
		return d, err
	}
	change(&p)
	return d, b.Rewrite(d, p.Encode())
}

// Empty reports whether nothing has been changed.
func (b *Batch) Empty() bool { return len(b.done) == 0 }

// Reset takes back all changes, and leaves the batch open.
func (b *Batch) Reset() {
	if b.Empty() {
		return
	}
	whole := true
	for _, c := range slices.Backward(b.done) {
		if err := c.Apply(!c.undo); err != nil {
			b.store.log.Error(fmt.Sprintf("a part of the edit cannot be taken back: %v", err))
			whole = false
		}
		b.store.changed()
	}
	b.done = nil
	for _, d := range b.store.documents {
		if whole && b.store.held == 1 { // the journal need not hear of what cancels out
			d.pending = nil
		}
	}
}

// Cancel takes back all changes, and ends the batch.
func (b *Batch) Cancel() {
	if !b.ended {
		b.Reset()
		b.end()
	}
}

// Push ends the batch as a step in the history of home, whose records have just been given the step's patch.
// A step that changes nothing is left out, and so is any if home is nil.
func (b *Batch) Push(home *Document, step Step) {
	for _, c := range b.done {
		step.changes = append(step.changes, c.Change)
	}
	if len(step.Patch) > 0 {
		home.edited(step.Patch, false)
	}
	if home != nil && len(step.Patch)+len(step.changes) > 0 {
		home.push(&step)
	}
	b.end()
}

func (b *Batch) end() {
	if b.holds {
		b.store.held = max(b.store.held-1, 0) // a repair may have let go already
	}
	b.done, b.holds, b.ended = nil, false, true
	b.store.Journal()
	b.store.changed()
}
