package store

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"plinth/engine/scene"
	"plinth/project/internal/document"
)

// ErrLastScene refuses to delete the only scene.
var ErrLastScene = errors.New("a project needs one scene; make another first")

var errClosed = errors.New("has been closed since")

func (d *Document) checkOpen() error {
	switch {
	case d.closed:
		return fmt.Errorf("%s %s %w", d.Kind.Noun, Title(d.path), errClosed)
	case d.Deleted():
		return fmt.Errorf("%s %s has been deleted since", d.Kind.Noun, Title(d.path))
	}
	return nil
}

// Patch applies a patch of stored records. With quiet, a document that is saved is written at once, and so stays saved.
func Patch(d *Document, patch scene.Patch, quiet bool) Change { return &patchChange{d, patch, quiet} }

// patchChange is a patch of a document whose step may lie in another's history.
type patchChange struct {
	document *Document
	patch    scene.Patch
	quiet    bool
}

func (c *patchChange) claims() []claim { return []claim{{document: c.document, patch: c.patch}} }

func (c *patchChange) Apply(undo bool) error {
	d := c.document
	if err := d.checkOpen(); err != nil {
		return err
	}
	if err := d.catchUp(); err != nil {
		return err
	}
	wasSaved := !d.Unsaved()
	if err := d.replay(c.patch, undo); err != nil {
		return err
	}
	return c.finish(undo, wasSaved)
}

// finish follows the patch. If that cannot be written at once where it has to be, it is taken back.
func (c *patchChange) finish(undo, wasSaved bool) error {
	d := c.document
	d.epoch++
	if !d.Kind.AtOnce && (!c.quiet || !wasSaved) {
		return nil
	}
	err := d.store.write(false, d)
	if err != nil {
		return errors.Join(err, d.replay(c.patch, !undo))
	}
	return nil
}

// Rename gives a document another path. Its file follows when it is saved.
func Rename(d *Document, path string) Change { return renaming{d, d.path, path} }

type renaming struct {
	document *Document
	from, to string
}

func (c renaming) claims() []claim {
	return []claim{{path: c.from, document: c.document}, {path: c.to}}
}

func (c renaming) Apply(undo bool) error {
	d, to := c.document, c.to
	if undo {
		to = c.from
	}
	if err := d.checkOpen(); err != nil {
		return err
	}
	if err := d.store.CheckFree(to, d); err != nil {
		return err
	}
	d.path = to
	d.touch()
	return nil
}

// RenameAtOnce is Rename for a document that need not be open, whose file is moved straight away, and likewise on undo.
// If it has no file under its old path, or another file has yet to give up the new one, that waits for the save.
func (s *Store) RenameAtOnce(from, to string) Change { return renamingAtOnce{s, from, to} }

type renamingAtOnce struct {
	store    *Store
	from, to string
}

func (c renamingAtOnce) claims() []claim { return []claim{{path: c.from}, {path: c.to}} }

func (c renamingAtOnce) Apply(undo bool) error {
	s, from, to := c.store, c.from, c.to
	if undo {
		from, to = to, from
	}
	d := s.At(from)
	if d == nil && s.Owner(from) != nil {
		return fmt.Errorf("%s has been renamed or deleted since", from)
	}
	if err := s.CheckFree(to, d); err != nil && !strings.EqualFold(from, to) {
		return err
	}
	if (d == nil || d.file == from && !d.gone) && s.Owner(to) == nil {
		return s.ChangeFiles(Files{Moves: []Move{{From: from, To: to}}}).Apply(false)
	}
	d, err := s.Open(from)
	if err != nil {
		return err
	}
	return Rename(d, to).Apply(false)
}

// Create gives a document from [Store.Prepare] its place in the project. It gets its file when it is saved.
func Create(d *Document) Change { return existence{d, true} }

// Delete takes a document out of the project. Its file goes to the trash when that is saved.
func Delete(d *Document) Change { return existence{d, false} }

type existence struct {
	document *Document
	exists   bool
}

func (c existence) claims() []claim {
	return []claim{{path: c.document.path, document: c.document, whole: true}}
}

func (c existence) Apply(undo bool) error {
	d, exists := c.document, c.exists != undo
	switch {
	case d.closed:
		return d.checkOpen()
	case exists:
		if err := d.store.CheckFree(d.path, d); err != nil {
			return err
		}
	case d.Kind == document.Scene && !slices.ContainsFunc(d.store.Neighbours(d.path, d), document.Scene.Match):
		return ErrLastScene
	default:
		d.View.Interrupt()
	}
	d.deleted = !exists
	d.touch()
	return nil
}
