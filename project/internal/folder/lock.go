package folder

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/gofrs/flock"

	"plinth/engine/content"
	"plinth/project/internal/disk"
	"plinth/project/internal/journal"
)

// ErrReadOnly is why a project that another process has claimed cannot be changed.
var ErrReadOnly = errors.New("the project is read-only here, because another Plinth process has it open and holds its lock; close that one first")

const lockFile = userFolder + "/lock"

// Claim makes this process the one that may write to the project, unless
// another is. The system frees the lock when its holder ends, however it does.
func (p *Folder) Claim() error {
	if p.claimed {
		return nil
	}
	if !p.lock() {
		return ErrReadOnly
	}
	fsys := p.disk // which MoveTo replaces
	p.moving.Lock()
	p.claimed = true
	p.moving.Unlock()
	p.journals = journal.In(fsys, userFolder+"/journal", func() error { return makeUserFolder(fsys) }, func(text string) { p.log.Warn(text) })
	p.recoverCommit()
	p.sweep()
	return nil
}

// lock takes two locks, and reports false if another process has either. That of the folder needs no right to write and
// outlives `git clean`; that of a file is the one which Windows has, and which other machines on a share can see.
// Where nothing can be locked, a save still checks each file before it replaces it.
func (p *Folder) lock() bool {
	free := p.tryLock(p.Dir, os.O_RDONLY)
	if free && p.makeLockFile() == nil {
		free = p.tryLock(filepath.Join(p.Dir, lockFile), os.O_RDWR)
	}
	if !free {
		p.unlock()
	}
	return free
}

func (p *Folder) tryLock(path string, flag int) (free bool) {
	lock := flock.New(path, flock.SetFlag(flag))
	locked, err := lock.TryLock()
	if locked {
		p.locks = append(p.locks, lock)
	}
	return locked || err != nil
}

func (p *Folder) unlock() {
	for _, lock := range p.locks {
		_ = lock.Unlock() // the end of the process frees it anyway
	}
	p.locks = nil
}

// makeLockFile goes through the project's own files, which refuse a link that leads out.
func (p *Folder) makeLockFile() error {
	if _, err := p.disk.Stat(lockFile); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := makeUserFolder(p.disk); err != nil {
		return err
	}
	f, err := p.disk.Create(lockFile, nil)
	if errors.Is(err, fs.ErrExist) { // another process has just made it, unless it is a link that leads nowhere
		_, err = p.disk.Stat(lockFile)
		return err
	}
	if err != nil {
		return err
	}
	return f.Close()
}

// endInterruptedSave keeps even a process that only reads from seeing half of a save. It holds the lock only meanwhile.
func (p *Folder) endInterruptedSave() {
	if disk.Interrupted(p.disk, stagingFolder) && p.lock() {
		p.recoverCommit()
		p.unlock()
	}
}

func (p *Folder) recoverCommit() {
	if err := disk.Recover(p.disk, stagingFolder); err != nil {
		p.log.Warn(err.Error())
	}
}

// sweep removes the temporary files of writes and imports that were cut off.
func (p *Folder) sweep() {
	dirs := []string{".", userFolder, content.DefinitionFolder, path.Dir(content.ScenePath("any")), path.Dir(content.PrefabPrefix), content.AssetFolder}
	for _, dir := range append(dirs, p.Catalog().Folders...) {
		entries, _ := p.disk.ReadDir(dir) // it may not exist
		for _, entry := range entries {
			ofWrite, _ := path.Match(disk.TemporaryPattern, entry.Name()) // the patterns are sound
			ofImport, _ := path.Match(".import-??????????????????????????", entry.Name())
			if ofWrite || ofImport {
				_ = p.disk.Remove(path.Join(dir, entry.Name())) // the next start tries again
			}
		}
	}
}

// Journals returns where unsaved edits are kept; nil until the project is claimed.
func (p *Folder) Journals() *journal.Folder { return p.journals }

func (p *Folder) release() {
	if p.claimed {
		p.journals.Close()
		p.unlock()
		p.claimed, p.journals = false, nil
	}
}
