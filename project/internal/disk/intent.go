package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

const intentVersion = 1

// intent is the steps of a [Commit], in the order in which they are taken. The files themselves
// tell which are done, so that each can be taken, or taken back, any number of times.
type intent struct {
	Version int      `json:"version"`
	Folders []string `json:"folders,omitempty"`
	Moves   []move   `json:"moves,omitempty"`  // to do while From exists and To does not
	Writes  []write  `json:"writes,omitempty"` // to do while the staged file exists
	Retire  string   `json:"retire,omitzero"`
	Prune   []string `json:"prune,omitempty"`
}

type move struct {
	From string   `json:"from"`
	To   string   `json:"to"`
	Read Checksum `json:"read,omitzero,string"`
}

type write struct {
	Path string   `json:"path"`
	Old  Checksum `json:"old,omitzero,string"`
	New  Checksum `json:"new,string"`
	Keep string   `json:"keep,omitzero"`
}

// names lists all that the steps give, take or replace, but for the old content that is kept.
func (in *intent) names() []string {
	names := slices.Clone(in.Folders)
	for _, m := range in.Moves {
		names = append(names, m.From, m.To)
	}
	for _, w := range in.Writes {
		names = append(names, w.Path)
	}
	return names
}

// staging is the folder in which a Commit keeps its intent, its new files and the old ones.
type staging struct {
	fsys FS
	dir  string
}

func (s staging) path(i int, suffix string) string { return fmt.Sprint(s.dir, "/", i, suffix) }
func (s staging) staged(i int) string              { return s.path(i, ".new") }
func (s staging) backup(i int) string              { return s.path(i, ".old") }
func (s staging) intentPath() string               { return s.dir + "/intent" }

// abortPath is the intent's name once its steps are being taken back.
func (s staging) abortPath() string { return s.dir + "/abort" }

// pending reports whether a rename is still to do.
func (s staging) pending(from, to string) (bool, error) {
	hasFrom, fromErr := Exists(s.fsys, from)
	hasTo, toErr := Exists(s.fsys, to)
	return hasFrom && !hasTo, errors.Join(fromErr, toErr)
}

func (s staging) expect(name string, want Checksum) error {
	now, err := StampOf(s.fsys, name)
	if err != nil {
		return cannotWrite(name, err)
	}
	if now.Content != want {
		return &ChangedError{name}
	}
	return nil
}

// forward takes the steps that are left. Each file is read just before it goes, so that no other program's change is lost.
func (s staging) forward(in *intent) error {
	for _, dir := range in.Folders {
		if err := s.fsys.Mkdir(dir); err != nil && !errors.Is(err, fs.ErrExist) {
			return cannotWrite(dir, err)
		}
	}
	if err := s.syncParents(in.Folders); err != nil { // or a file could leave its place for one that a power cut takes away
		return err
	}
	for _, m := range in.Moves {
		if err := s.move(m); err != nil {
			return err
		}
	}
	for i, w := range in.Writes {
		if err := s.write(i, w); err != nil {
			return err
		}
	}
	return s.syncParents(in.names())
}

func (s staging) move(m move) error {
	pending, err := s.pending(m.From, m.To)
	if err == nil && pending && m.Read != 0 {
		if err := s.expect(m.From, m.Read); err != nil {
			return err
		}
	}
	if err == nil && pending {
		err = s.fsys.Rename(m.From, m.To)
	}
	if err != nil {
		return fmt.Errorf("cannot move %s to %s: %w", m.From, m.To, cause(err))
	}
	return nil
}

func (s staging) write(i int, w write) error {
	pending, err := Exists(s.fsys, s.staged(i))
	if err == nil && pending {
		if err := s.expect(w.Path, w.Old); err != nil {
			return err
		}
		err = s.fsys.Rename(s.staged(i), w.Path)
	}
	if err != nil {
		return cannotWrite(w.Path, err)
	}
	return nil
}

func (s staging) syncParents(names []string) error {
	var dirs []string
	for _, name := range names {
		dirs = append(dirs, path.Dir(name))
	}
	slices.Sort(dirs)
	for _, dir := range slices.Compact(dirs) {
		if err := s.fsys.SyncDir(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return cannotWrite(dir, err)
		}
	}
	return nil
}

// back takes back the steps that are done. A file that another program has changed since stays as it is.
func (s staging) back(in *intent) error {
	if err := s.fsys.Rename(s.intentPath(), s.abortPath()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := s.fsys.SyncDir(s.dir); err != nil {
		return err
	}
	for i, w := range slices.Backward(in.Writes) {
		if err := s.unwrite(i, w); err != nil {
			return err
		}
	}
	for _, m := range slices.Backward(in.Moves) {
		if err := s.move(move{From: m.To, To: m.From}); err != nil {
			return err
		}
	}
	s.prune(in.Folders)
	if err := s.syncParents(in.names()); err != nil {
		return err
	}
	return s.end(s.abortPath())
}

func (s staging) unwrite(i int, w write) error {
	pending, err := Exists(s.fsys, s.staged(i))
	if err != nil || pending {
		return err
	}
	now, err := StampOf(s.fsys, w.Path)
	if err != nil || now.Content != w.New {
		return err
	}
	if w.Old == 0 {
		return s.fsys.Rename(w.Path, s.staged(i))
	}
	if err := s.fsys.Rename(s.backup(i), w.Path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (s staging) prune(dirs []string) {
	for _, dir := range slices.Backward(dirs) {
		if info, err := s.fsys.Lstat(dir); err == nil && info.IsDir() {
			_ = s.fsys.Remove(dir) // it may not be empty
		}
	}
}

// finishCommit does what follows once the steps are durable.
func (s staging) finishCommit(in *intent) error {
	if in.Retire != "" {
		if err := s.fsys.Remove(in.Retire); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err := s.fsys.SyncDir(path.Dir(in.Retire)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for i, w := range in.Writes {
		if w.Keep != "" && w.Old != 0 && MakeFolder(s.fsys, path.Dir(w.Keep)) == nil {
			_ = s.fsys.Rename(s.backup(i), w.Keep) // the Commit is whole without it
		}
	}
	s.prune(in.Prune)
	return s.end(s.intentPath())
}

// end removes the intent before the files, which it would otherwise take for done.
func (s staging) end(intentPath string) error {
	if err := s.fsys.Remove(intentPath); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := s.fsys.SyncDir(s.dir); err != nil {
		return err
	}
	s.sweep()
	return nil
}

func (s staging) sweep() {
	entries, _ := s.fsys.ReadDir(s.dir) // what is left goes before the next Commit
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".moved") { // that would be the user's own file
			_ = s.fsys.Remove(s.dir + "/" + entry.Name())
		}
	}
}
