package folder

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// quiet is how long the folder must have been left alone before a change is told of, so that a checkout is seen whole.
const quiet = 150 * time.Millisecond

// Watch calls changed, on a goroutine of its own, with the slash paths of the files
// that have changed in the project, until it is closed. Hidden files and folders do not count.
func (p *Folder) Watch(changed func(paths []string)) error {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	// These are watched from now on. The rest may be many, and need not hold up a start.
	if err := watcher.Add(p.Dir); err != nil {
		return errors.Join(err, watcher.Close())
	}
	addFolders(watcher, filepath.Join(p.Dir, "scenes"))
	addFolders(watcher, filepath.Join(p.Dir, "components"))
	p.stopWatching()
	p.watcher, p.changed = watcher, changed
	go watch(watcher, p.Dir, changed)
	return nil
}

func (p *Folder) stopWatching() {
	if p.watcher != nil {
		_ = p.watcher.Close() // nothing is written through it
		p.watcher = nil
	}
}

var watchedFolders = []string{"scenes", "prefabs", "components", "assets"}

func addFolders(watcher *fsnotify.Watcher, top string) {
	_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error { // what is not watched is still seen on a save, or when the window is entered
		switch {
		case err != nil || !entry.IsDir():
			return nil
		case entry.Name()[0] == '.':
			return fs.SkipDir
		}
		return watcher.Add(path)
	})
}

func watch(watcher *fsnotify.Watcher, dir string, changed func([]string)) {
	for _, folder := range watchedFolders {
		addFolders(watcher, filepath.Join(dir, folder))
	}
	var paths []string
	var settled <-chan time.Time
	for {
		select {
		case event, open := <-watcher.Events:
			if !open {
				return
			}
			path := filepath.ToSlash(strings.TrimPrefix(event.Name, dir+string(os.PathSeparator)))
			if !matters(path) || event.Op == fsnotify.Chmod {
				continue
			}
			if event.Has(fsnotify.Create) {
				addFolders(watcher, event.Name)
			}
			if len(paths) == 0 || paths[len(paths)-1] != path {
				paths = append(paths, path)
			}
			settled = time.After(quiet)
		case <-watcher.Errors: // events were lost
			paths, settled = append(paths, watchedFolders...), time.After(quiet)
		case <-settled:
			changed(paths)
			paths = nil
		}
	}
}

func matters(path string) bool {
	top, _, _ := strings.Cut(path, "/")
	for _, folder := range watchedFolders {
		if top == folder {
			return !strings.Contains(path, "/.")
		}
	}
	return path == "project.json"
}
