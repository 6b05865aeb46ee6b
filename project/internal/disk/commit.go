package disk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
)

// ChangedError says that a file is no longer what the caller of a [Commit] had read.
type ChangedError struct{ Path string }

func (e *ChangedError) Error() string { return e.Path + " has changed on disk since it was read" }

// Commit changes several files together: whatever fails, and whenever the power goes, either all of it takes
// effect or none. New content is staged in a folder of the Commit's own, an intent that lists every step is
// recorded there, and only then is anything renamed. [Recover] ends a Commit that was cut off.
//
// Give it the moves first, then the writes. End it with Apply or Drop. One at a time may use a staging folder.
type Commit struct {
	staging
	intent intent
	vacant []string // the names that the moves so far give up
}

// Begin ends what was cut off in the staging folder, which must be on the same device as all files.
func Begin(fsys FS, dir string) (*Commit, error) {
	if err := Recover(fsys, dir); err != nil {
		return nil, err
	}
	if err := MakeFolder(fsys, dir); err != nil {
		return nil, cannotWrite(dir, err)
	}
	return &Commit{staging: staging{fsys, dir}, intent: intent{Version: intentVersion}}, nil
}

// Folder makes a folder and its parents, unless they are there.
func (c *Commit) Folder(dir string) error {
	missing, err := missingFolders(c.fsys, dir)
	if err != nil {
		return cannotWrite(dir, err)
	}
	for _, name := range missing {
		if !slices.Contains(c.intent.Folders, name) {
			c.intent.Folders = append(c.intent.Folders, name)
		}
	}
	return nil
}

// Folders lists those that the Commit makes, outermost first.
func (c *Commit) Folders() []string { return c.intent.Folders }

// checkFree fails if a name is taken, and no move gives it up.
func (c *Commit) checkFree(name string) error {
	taken, err := Exists(c.fsys, name)
	if err != nil {
		return cannotWrite(name, err)
	}
	if taken && !containsFold(c.vacant, name) {
		return &ChangedError{name}
	}
	return nil
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

// Move gives a file or a folder a name that is free. Unless read is zero, the file must still have that content.
// No name may be left and then taken again by the same thing, nor taken and then left.
func (c *Commit) Move(from, to string, read Checksum) error {
	there, err := Exists(c.fsys, from)
	if err != nil {
		return cannotWrite(from, err)
	}
	if !there {
		return &ChangedError{from}
	}
	c.vacant = append(c.vacant, from)
	if err := errors.Join(c.checkFree(to), c.Folder(path.Dir(to))); err != nil {
		return err
	}
	if strings.EqualFold(from, to) { // the two may be one name, so nothing would tell whether the step is done
		halfway := c.path(len(c.intent.Moves), ".moved")
		c.intent.Moves = append(c.intent.Moves, move{from, halfway, read})
		from = halfway
	}
	c.intent.Moves = append(c.intent.Moves, move{from, to, read})
	return nil
}

// CheckWritable refuses a file that is marked read-only, as version control marks one that is not checked out.
func CheckWritable(name string, info fs.FileInfo) error {
	if info != nil && info.Mode().Perm()&0o200 == 0 {
		return fmt.Errorf("cannot write %s: the file is read-only; check it out or lock it in version control, or make it writable", name)
	}
	return nil
}

// Write stages a file's new content, and returns the stamp that it will have. The file must still have the
// content that was read, or with zero must not exist. Unless keep is empty, the old content gets that name.
func (c *Commit) Write(name string, read Checksum, keep string, fill Fill) (Stamp, error) {
	i := len(c.intent.Writes)
	var old fs.FileInfo
	var err error
	if read == 0 {
		err = errors.Join(c.checkFree(name), c.Folder(path.Dir(name)))
	} else {
		old, err = c.backUp(name, c.backup(i))
	}
	if err != nil {
		return Stamp{}, err
	}
	var written Stamp
	err = create(c.fsys, c.staged(i), old, func(w io.Writer) (err error) {
		written.Content, err = Sum(fill, w)
		return err
	})
	if err == nil {
		written.Info, err = c.fsys.Stat(c.staged(i))
	}
	if err != nil {
		return Stamp{}, cannotWrite(name, err)
	}
	c.intent.Writes = append(c.intent.Writes, write{Path: name, Old: read, New: written.Content, Keep: keep})
	return written, nil
}

func (c *Commit) backUp(name, backup string) (fs.FileInfo, error) {
	info, err := c.fsys.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, &ChangedError{name}
	}
	if err != nil {
		return nil, cannotWrite(name, err)
	}
	if err := CheckWritable(name, info); err != nil {
		return nil, err
	}
	own, err := c.fsys.Lstat(name)
	if err == nil && own.Mode().IsRegular() && c.fsys.Link(name, backup) == nil { // which costs nothing, but not every file system has links
		return info, nil
	}
	if err := create(c.fsys, backup, info, Copy(c.fsys, name)); err != nil {
		return nil, cannotWrite(name, err)
	}
	_ = c.fsys.SetTime(backup, info.ModTime()) // it only labels the old content
	return info, nil
}

// Prune removes folders at the end, innermost first, if they are empty.
func (c *Commit) Prune(dirs ...string) { c.intent.Prune = append(c.intent.Prune, dirs...) }

// Retire removes a file that the Commit makes void, such as a journal, once all else is durable.
func (c *Commit) Retire(name string) { c.intent.Retire = name }

// Drop gives the Commit up, unless Apply has been called.
func (c *Commit) Drop() {
	if c.fsys != nil {
		c.sweep()
	}
}

// Apply carries the Commit out. After an error nothing has changed; or, if the disk would not
// even let it take its steps back, [Recover] has that left to do.
// Done, if it is not nil, is called as soon as the Commit has taken effect, before anything is retired.
func (c *Commit) Apply(done func()) error {
	s := c.staging
	c.staging = staging{}
	text, err := json.Marshal(c.intent)
	if err == nil {
		err = s.fsys.SyncDir(s.dir) // so that a staged file can only be missing because it is in place
	}
	if err == nil {
		err = create(s.fsys, s.intentPath(), nil, Bytes(text))
	}
	if err == nil {
		err = s.fsys.SyncDir(s.dir)
	}
	if err != nil {
		err = cannotWrite(s.dir, err)
	} else {
		err = s.forward(&c.intent)
	}
	if err != nil {
		_ = s.back(&c.intent) // the first error is the one to tell
		return err
	}
	if done != nil {
		done()
	}
	_ = s.finishCommit(&c.intent) // it has taken effect, and Recover tries the rest again
	return nil
}
