//go:build !windows

package watch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/fsnotify/fsnotify"
)

// notifier has a watch on each folder, as these systems have no recursive one.
type notifier struct {
	*Watcher
	dir     string
	system  *fsnotify.Watcher
	folders *queue // that are yet to be watched
}

func (w *Watcher) listen(dir string) (stop func(), err error) {
	system, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	n := &notifier{Watcher: w, dir: filepath.Clean(dir), system: system, folders: newQueue()}
	go n.drain()
	if err := system.Add(n.dir); err != nil {
		return nil, errors.Join(err, system.Close())
	}
	for _, name := range w.names {
		_ = system.Add(filepath.Join(n.dir, name)) // it may come later
	}
	go n.addFolders() // those below may be many, and need not hold up a start
	return func() { _ = system.Close() }, nil
}

// drain must not call Add, which may wait until the events before it have been taken.
func (n *notifier) drain() {
	for {
		select {
		case event, open := <-n.system.Events:
			if !open {
				return
			}
			n.note(event)
		case _, open := <-n.system.Errors: // events were lost
			if !open {
				return
			}
			n.changes.add(n.names...)
			n.folders.add(n.names...)
		}
	}
}

func (n *notifier) note(event fsnotify.Event) {
	path := strings.TrimPrefix(event.Name, n.dir+"/")
	if !n.matters(path) || event.Op == fsnotify.Chmod {
		return
	}
	n.changes.add(path)
	if event.Has(fsnotify.Create) {
		n.folders.add(path)
	}
}

func (n *notifier) addFolders() {
	for _, name := range n.names {
		n.addTree(name)
	}
	for {
		select {
		case <-n.done:
			return
		case <-n.folders.grown:
			n.addNew(n.folders.take())
		}
	}
}

func (n *notifier) addNew(paths []string) {
	var folders []string
	for _, path := range paths {
		info, err := os.Lstat(filepath.Join(n.dir, path))
		if err == nil && info.IsDir() {
			folders = append(folders, path)
		}
	}
	if len(folders) == 0 {
		return
	}
	n.forgetMoved()
	for _, folder := range folders {
		n.addTree(folder)
	}
	n.changes.add(folders...) // for what was written in them before they were watched
}

// forgetMoved ends the watches that have moved with their folders, and would go on reporting the old paths.
func (n *notifier) forgetMoved() {
	for _, folder := range n.system.WatchList() {
		if _, err := os.Lstat(folder); err != nil {
			_ = n.system.Remove(folder) // the system may have ended it already
		}
	}
}

// addTree passes over what cannot be watched, which is still seen on a save, or when the window is entered.
func (n *notifier) addTree(top string) {
	_ = filepath.WalkDir(filepath.Join(n.dir, top), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir():
			return nil
		case entry.Name()[0] == '.' || n.system.Add(path) != nil:
			return fs.SkipDir
		}
		return nil
	})
}
