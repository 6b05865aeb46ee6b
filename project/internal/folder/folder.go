// Package folder reads and writes a project's folder: creating and opening it, importing
// assets, and saving scenes. Nothing that it reads or writes for a project lies outside that folder.
package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/gofrs/flock"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/internal/watch"
	"plinth/project/internal/disk"
	"plinth/project/internal/journal"
)

// userFolder holds what is one user's own, and is ignored by git.
const userFolder = ".plinth"

// Folder is an open project.
type Folder struct {
	Dir    string // absolute
	Info   content.Project
	Assets *asset.Library

	source   *content.Assets
	disk     disk.FS
	log      *slog.Logger
	locks    []*flock.Flock
	claimed  bool
	journals *journal.Folder
	watcher  *watch.Watcher
	changed  func(paths []string)
	git      atomic.Pointer[GitState]
	moving   sync.RWMutex // guards disk and claimed, for what other goroutines do in the background
}

// Open opens a project by its folder or its project.json, for reading; see [Folder.Claim].
func Open(path string, log *slog.Logger) (*Folder, error) {
	dir, fsys, err := find(path)
	if err != nil {
		return nil, err
	}
	p, err := OpenOn(fsys, dir, log)
	return p, notAProject(path, err)
}

// OpenOn is Open for the folder dir, whose files are reached through fsys. It closes that if it fails.
func OpenOn(fsys disk.FS, dir string, log *slog.Logger) (*Folder, error) {
	p := &Folder{Dir: dir, disk: fsys, log: log}
	p.endInterruptedSave()
	if err := p.RefreshInfo(); err != nil {
		p.Close()
		return nil, err
	}
	p.source = content.OpenAssets(files{p}, func(warning string) { log.Warn(warning) })
	p.Assets = p.source.Library
	return p, nil
}

// OpenRoot is Open for a program that only needs the files, such as a game.
func OpenRoot(path string) (*os.Root, error) {
	dir, fsys, err := find(path)
	if err != nil {
		return nil, err
	}
	p := &Folder{Dir: dir, disk: fsys, log: slog.New(slog.DiscardHandler)}
	defer p.Close()
	p.endInterruptedSave()
	if err := p.RefreshInfo(); err != nil {
		return nil, notAProject(path, err)
	}
	return os.OpenRoot(dir)
}

// find opens a project's folder, and returns its absolute path.
func find(path string) (dir string, fsys disk.FS, err error) {
	dir, err = filepath.Abs(path)
	if err != nil {
		return "", nil, err
	}
	stat, err := os.Stat(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil, fmt.Errorf("there is no project at %s: it does not exist", path)
	}
	if err == nil && !stat.IsDir() {
		if filepath.Base(dir) != content.ProjectPath {
			return "", nil, fmt.Errorf("%s is not a project; give its folder or its %s", path, content.ProjectPath)
		}
		dir = filepath.Dir(dir)
	}
	fsys, err = disk.Open(dir)
	return dir, fsys, err
}

func notAProject(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is not a project: it has no %s", path, content.ProjectPath)
	}
	return err
}

// Disk returns the project's files, until the next MoveTo.
func (p *Folder) Disk() disk.FS {
	p.moving.RLock()
	defer p.moving.RUnlock()
	return p.disk
}

// files is the project's folder, wherever that is at the time.
type files struct{ p *Folder }

func (f files) Open(name string) (fs.File, error)          { return f.p.Disk().Open(name) }
func (f files) Stat(name string) (fs.FileInfo, error)      { return f.p.Disk().Stat(name) }
func (f files) ReadDir(name string) ([]fs.DirEntry, error) { return f.p.Disk().ReadDir(name) }

// MoveTo goes on in a copy that CopyTo has made, with the assets that are loaded.
// The old folder's lock and journals are held until leave is called.
func (p *Folder) MoveTo(dir string) (leave func(), err error) {
	next, err := Open(dir, p.log)
	if err != nil {
		return nil, err
	}
	old := &Folder{disk: p.disk, locks: p.locks, claimed: p.claimed, journals: p.journals}
	p.moving.Lock()
	p.Dir, p.Info, p.disk = next.Dir, next.Info, next.disk
	p.locks, p.claimed, p.journals = nil, false, nil
	p.moving.Unlock()
	if p.changed != nil {
		_ = p.Watch(p.changed) // it worked a moment ago, and a save looks at each file anyway
	}
	return old.Close, nil
}

// Close lets go of the folder. It saves nothing.
func (p *Folder) Close() {
	p.stopWatching()
	p.release()
	_ = p.disk.Close() // nothing was written through this handle itself
}

// RefreshInfo reads project.json again. If that fails, Info stays as it was.
func (p *Folder) RefreshInfo() error {
	info, err := content.ReadProject(p.disk)
	if err == nil {
		p.Info = info
	}
	return err
}

// ReadUserFile reads one of this user's own files in the project.
func (p *Folder) ReadUserFile(name string) ([]byte, error) {
	return fs.ReadFile(files{p}, userFolder+"/"+name)
}

// WriteUserFile writes one of this user's own files, where git does not see it. In a project that is not claimed it does nothing.
func (p *Folder) WriteUserFile(name string, data []byte) error {
	p.moving.RLock()
	defer p.moving.RUnlock()
	if !p.claimed {
		return nil
	}
	if err := makeUserFolder(p.disk); err != nil {
		return err
	}
	return disk.Write(p.disk, userFolder+"/"+name, disk.Bytes(data))
}

func makeUserFolder(root disk.FS) error {
	const ignore = userFolder + "/.gitignore"
	if _, err := root.Stat(ignore); err == nil {
		return nil
	}
	return disk.Write(root, ignore, disk.Bytes([]byte("*\n")))
}

// WillBeDrawn is [content.Assets.WillBeDrawn].
func (p *Folder) WillBeDrawn() { p.source.WillBeDrawn() }
