package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"plinth/engine/content"
	"plinth/internal/spelling"
	"plinth/project/internal/disk"
	"plinth/project/internal/document"
	"plinth/project/internal/folder"
)

// Files is a [Change] to the project's files that is written at once, all or nothing, and likewise when it is undone or
// redone. Nothing is ever removed by it: to delete is to move to the trash, and undo moves what it has written there.
type Files struct {
	Folders []string
	Moves   []Move
	Writes  []Write
	// Then, unless it is nil, is called each time that the change has been done or undone.
	Then func(undo bool)

	store *Store
	made  []string // the folders that doing it has made
}

// Move gives a file or a folder another path. Its companions and its open documents go along, unless it goes alone.
type Move struct {
	From, To string
	Alone    bool
	written  disk.Checksum // what must still be at To for the move to be undone, or zero
}

// Write makes a file where there is none, once the moves are done.
type Write struct {
	Path  string
	Fill  disk.Fill
	Alone bool // as in a Move, for when it is undone
	// Companion says that it goes along with another of the writes, as a .meta does.
	Companion bool
}

// ChangeFiles returns f as a change to this store's project.
func (s *Store) ChangeFiles(f Files) Change {
	f.store = s
	return &f
}

func (f *Files) claims() (all []claim) {
	for _, dir := range f.Folders {
		all = append(all, claim{path: dir})
	}
	for _, m := range f.Moves {
		all = append(all, claim{path: m.From}, claim{path: m.To})
		if !folder.InTrash(m.From) && !folder.InTrash(m.To) {
			continue
		}
		for _, d := range f.store.documents {
			if asset := strings.TrimSuffix(d.path, content.MetaSuffix); liesIn(asset, m.From) || liesIn(asset, m.To) {
				all = append(all, claim{document: d, whole: true})
			}
		}
	}
	return all
}

// Apply is that of a [Change].
func (f *Files) Apply(undo bool) error {
	s := f.store
	if err := s.Claim(); err != nil {
		return err
	}
	moves, err := s.expand(f.Moves, undo)
	if err != nil {
		return err
	}
	for _, m := range moves {
		if d := s.At(m.To); d != nil && d.file != m.To { // it is yet to be saved there
			return staleFile{&disk.ChangedError{Path: m.To}}
		}
	}
	s.announce(moves)
	var written []Move
	err = s.host.Wait("Writing files", func(context.Context, func(int, int)) error {
		return s.folder.Commit(func(c *disk.Commit) (err error) {
			written, err = f.stage(c, moves, undo)
			return err
		}, nil)
	})
	if changed, ok := errors.AsType[*disk.ChangedError](err); ok {
		return staleFile{changed}
	}
	if err != nil {
		return err
	}
	f.Moves, f.Writes = append(f.Moves, written...), nil
	s.follow(moves)
	s.version++
	if f.Then != nil {
		f.Then(undo)
	}
	return nil
}

// staleFile says what a [disk.ChangedError] means for a move.
type staleFile struct{ cause *disk.ChangedError }

func (e staleFile) Unwrap() error { return e.cause }

func (e staleFile) Error() string {
	return fmt.Sprintf("%s has been made, changed or removed by other means", e.cause.Path)
}

// stage returns the moves that stand for the writes from now on.
func (f *Files) stage(c *disk.Commit, moves []Move, undo bool) (written []Move, err error) {
	for _, m := range moves {
		if err := c.Move(m.From, m.To, m.written); err != nil {
			return nil, err
		}
	}
	if undo {
		c.Prune(f.made...)
		return nil, nil
	}
	trash := folder.NewTrash()
	for _, w := range f.Writes {
		stamp, err := c.Write(w.Path, 0, "", w.Fill)
		if err != nil {
			return nil, err
		}
		if w.Companion {
			continue
		}
		if document.KindOf(w.Path) != nil { // a save may change it, and its steps guard it
			stamp.Content = 0
		}
		written = append(written, Move{trash.Place(w.Path), w.Path, w.Alone, stamp.Content})
	}
	for _, dir := range f.Folders {
		if err := c.Folder(dir); err != nil {
			return nil, err
		}
	}
	f.made = c.Folders()
	return written, nil
}

// expand returns the single renames that do or undo some moves, with the companions that each has now.
func (s *Store) expand(moves []Move, undo bool) (all []Move, err error) {
	moves = slices.Clone(moves)
	if undo {
		slices.Reverse(moves)
	}
	for _, m := range moves {
		if undo {
			m.From, m.To = m.To, m.From
		} else {
			m.written = 0
		}
		if !spelling.Same(m.From, m.To) && s.isEmptyFolder(m.To) { // as undoing in another order leaves one
			all = append(all, Move{From: m.To, To: folder.NewTrash().Place(m.To), Alone: true})
		}
		all = append(all, m)
		if !m.Alone {
			companions, err := s.companions(m)
			if err != nil {
				return nil, err
			}
			all = append(all, companions...)
		}
	}
	return all, nil
}

// isEmptyFolder reports whether a path is a folder with no file at any depth.
func (s *Store) isEmptyFolder(path string) bool {
	return fs.WalkDir(s.folder.Files(), path, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			return fs.ErrExist
		}
		return err
	}) == nil
}

func (s *Store) companions(m Move) (moves []Move, err error) {
	fsys, trash := s.folder.Disk(), folder.NewTrash()
	if info, err := fsys.Lstat(m.From); err != nil || info.IsDir() {
		return nil, ignoreMissing(err)
	}
	targets := folder.WithCompanions(m.To)
	for i, from := range folder.WithCompanions(m.From) {
		to := targets[i]
		there, fromErr := disk.Exists(fsys, from)
		taken, toErr := disk.Exists(fsys, to)
		if err := cmp.Or(fromErr, toErr); err != nil {
			return nil, err
		}
		if !there || from == m.From {
			continue
		}
		if taken && strings.HasSuffix(to, content.MetaSuffix) && !strings.EqualFold(from, to) { // a .meta that has no file gives way
			moves = append(moves, Move{From: to, To: trash.Place(to)})
		}
		moves = append(moves, Move{From: from, To: to})
	}
	return moves, nil
}

// destination returns where moves take a document's file, or "".
func destination(moves []Move, file string) string {
	for _, m := range moves {
		if !m.Alone && file != "" && liesIn(file, m.From) {
			return m.To + strings.TrimPrefix(file, m.From)
		}
	}
	return ""
}

// follow takes the open documents to where their files have gone.
func (s *Store) follow(moves []Move) {
	for _, d := range s.documents {
		if to := destination(moves, d.file); to != "" {
			d.relocate(to)
		}
	}
	renamed := map[string]string{}
	for _, m := range moves {
		if !m.Alone && document.KindOf(m.From) != nil && !folder.InTrash(m.From) && !folder.InTrash(m.To) {
			renamed[m.From] = m.To
		}
	}
	s.folder.MoveVersions(renamed)
}

func (d *Document) relocate(file string) {
	if d.path == d.file {
		d.path = file
	}
	d.file = file
	d.touch()
}
