// Package folder reads and writes a project's folder: creating and opening it, importing
// assets, and saving scenes. Nothing that it reads or writes for a project lies outside that folder.
package folder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/fsnotify/fsnotify"
	"github.com/gofrs/flock"

	"plinth/engine/asset"
	"plinth/engine/content"
	"plinth/engine/input"
	"plinth/engine/schema"
	"plinth/project/internal/disk"
	"plinth/project/internal/importer"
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
	root     *os.Root
	log      *slog.Logger
	lock     *flock.Flock // nil until it is claimed
	journals *journal.Folder
	watcher  *fsnotify.Watcher
	changed  func(paths []string)
	lacksGit atomic.Bool
	types    atomic.Pointer[schema.Set] // that scenes are read with
	moving   sync.RWMutex               // guards root and lock, for what other goroutines do in the background
}

// Open opens a project by its folder or its project.json, for reading; see [Folder.Claim].
func Open(path string, log *slog.Logger) (*Folder, error) {
	root, info, err := OpenRoot(path)
	if err != nil {
		return nil, err
	}
	p := &Folder{Dir: root.Name(), Info: info, root: root, log: log}
	p.source = content.OpenAssets(files{p}, func(warning string) { log.Warn(warning) })
	p.Assets = p.source.Library
	return p, nil
}

// OpenRoot opens a project's folder, by its absolute path, and reads only its project.json.
func OpenRoot(path string) (root *os.Root, info content.Project, err error) {
	dir, err := filepath.Abs(path)
	if err != nil {
		return nil, info, err
	}
	if stat, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, info, fmt.Errorf("there is no project at %s: it does not exist", path)
	} else if err == nil && !stat.IsDir() {
		if filepath.Base(dir) != content.ProjectPath {
			return nil, info, fmt.Errorf("%s is not a project; give its folder or its %s", path, content.ProjectPath)
		}
		dir = filepath.Dir(dir)
	}
	if root, err = os.OpenRoot(dir); err != nil {
		return nil, info, err
	}
	if info, err = content.ReadProject(root.FS()); err == nil {
		return root, info, nil
	}
	if _ = root.Close(); errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s is not a project: it has no %s", path, content.ProjectPath)
	}
	return nil, info, err
}

// files is the project's folder, wherever that is at the time.
type files struct{ p *Folder }

func (f files) Open(name string) (fs.File, error) {
	f.p.moving.RLock()
	defer f.p.moving.RUnlock()
	return f.p.root.FS().Open(name)
}

// MoveTo goes on in a copy that CopyTo has made, with the assets that are loaded.
// The old folder's lock and journals are held until leave is called.
func (p *Folder) MoveTo(dir string) (leave func(), err error) {
	next, err := Open(dir, p.log)
	if err != nil {
		return nil, err
	}
	old := &Folder{root: p.root, lock: p.lock, journals: p.journals}
	p.moving.Lock()
	p.Dir, p.Info, p.root, p.lock, p.journals = next.Dir, next.Info, next.root, nil, nil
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
	_ = p.root.Close() // nothing was written through this handle itself
}

// RefreshInfo reads project.json again. If that fails, Info stays as it was.
func (p *Folder) RefreshInfo() error {
	info, err := content.ReadProject(p.root.FS())
	if err == nil {
		p.Info = info
	}
	return err
}

func (p *Folder) warn(warnings []string) {
	for _, warning := range warnings {
		p.log.Warn(warning)
	}
}

// Import copies files or folders, with all that they refer to, under assets/,
// all or nothing, and returns the paths of the models and images named. It may
// run on another goroutine; call ScanAssets afterwards.
func (p *Folder) Import(ctx context.Context, sources []string, progress func(done, total int)) ([]string, error) {
	plan, err := importer.Prepare(ctx, p.Dir, sources, progress)
	if err != nil {
		return nil, err
	}
	if err := plan.Commit(); err != nil {
		return nil, err
	}
	p.warn(plan.Warnings)
	return plan.Named, nil
}

// SetStartScene writes project.json with another start scene, keeping whatever else it holds by now.
func (p *Folder) SetStartScene(name string) error {
	return p.changeInfo(func(info *content.Project) { info.StartScene = name })
}

// SetBindings is like SetStartScene for the input bindings.
func (p *Folder) SetBindings(change func(input.Bindings) input.Bindings) error {
	return p.changeInfo(func(info *content.Project) { info.Input = change(info.Input) })
}

func (p *Folder) changeInfo(change func(*content.Project)) error {
	if err := cmp.Or(p.Claim(), p.RefreshInfo()); err != nil {
		return err
	}
	info := p.Info
	if info.Comments {
		p.log.Warn(content.ProjectPath + " has comments, which this save drops")
	}
	info.Comments = false
	change(&info)
	if err := disk.Write(p.root, content.ProjectPath, info.Encode()); err != nil {
		return err
	}
	p.Info = info
	return nil
}

// ReadUserFile reads one of this user's own files in the project.
func (p *Folder) ReadUserFile(name string) ([]byte, error) {
	return fs.ReadFile(files{p}, userFolder+"/"+name)
}

// WriteUserFile writes one of this user's own files, where git does not see it. In a project that is not claimed it does nothing.
func (p *Folder) WriteUserFile(name string, data []byte) error {
	p.moving.RLock()
	defer p.moving.RUnlock()
	if p.lock == nil {
		return nil
	}
	if err := makeUserFolder(p.root); err != nil {
		return err
	}
	return disk.Write(p.root, userFolder+"/"+name, data)
}

func makeUserFolder(root *os.Root) error {
	const ignore = userFolder + "/.gitignore"
	if _, err := root.Stat(ignore); err == nil {
		return nil
	}
	return disk.Write(root, ignore, []byte("*\n"))
}
