package folder

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"plinth/engine/content"
	"plinth/project/internal/disk"
	"plinth/project/internal/journal"
)

// ErrReadOnly is why a project that another process has claimed cannot be changed.
var ErrReadOnly = errors.New("the project is read-only here, because another Plinth process has it open and holds its lock; close that one first")

// Claim makes this process the one that may write to the project, unless
// another is. The system frees the lock when its holder ends, however it does.
func (p *Folder) Claim() error {
	if p.lock != nil {
		return nil
	}
	lock := flock.New(p.Dir, flock.SetFlag(os.O_RDONLY)) // locking the folder needs no right to write, and outlives `git clean`
	locked, err := lock.TryLock()
	if err != nil && p.makeLockFile() == nil { // Windows and NFS lock only files
		lock = flock.New(filepath.Join(p.Dir, userFolder, "lock"), flock.SetFlag(os.O_RDWR))
		locked, err = lock.TryLock()
	}
	if err == nil && !locked { // where nothing can be locked, a save still checks each file before it replaces it
		return ErrReadOnly
	}
	root := p.root // which MoveTo replaces
	p.moving.Lock()
	p.lock = lock
	p.moving.Unlock()
	p.journals = journal.In(root, userFolder+"/journal", func() error { return makeUserFolder(root) }, func(text string) { p.log.Warn(text) })
	disk.Sweep(p.root, ".")
	disk.Sweep(p.root, content.DefinitionFolder)
	disk.Sweep(p.root, filepath.Dir(content.ScenePath("any")))
	disk.Sweep(p.root, filepath.Dir(content.PrefabPrefix))
	return nil
}

func (p *Folder) makeLockFile() error {
	if err := makeUserFolder(p.root); err != nil {
		return err
	}
	f, err := p.root.OpenFile(userFolder+"/lock", os.O_CREATE|os.O_RDWR, 0o666) // through the root, which refuses a link that leads out
	if err != nil {
		return err
	}
	return f.Close()
}

// Journals returns where unsaved edits are kept; nil until the project is claimed.
func (p *Folder) Journals() *journal.Folder { return p.journals }

func (p *Folder) release() {
	if p.lock != nil {
		p.journals.Close()
		_ = p.lock.Unlock() // the end of the process frees it anyway
		p.lock, p.journals = nil, nil
	}
}
