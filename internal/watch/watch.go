// Package watch tells of the files that change in a folder and below it. It only reads.
package watch

import (
	"slices"
	"strings"
	"sync"
	"time"
)

// quiet is how long the folder must have been left alone before a change is told of, so that a checkout is seen whole.
const quiet = 150 * time.Millisecond

// Watcher keeps no file or subfolder from being moved or deleted.
type Watcher struct {
	names   []string
	changes *queue
	stop    func() // ends the system's watch
	done    chan struct{}
	closing sync.Once
}

// Start watches the files and folders of these names in dir, which need not exist yet. It calls changed, on a
// goroutine of its own, with slash paths from dir. Hidden files and folders do not count. A folder's path stands
// for all that is in it: a new folder is told of so, and if the system has dropped events, each of the names.
func Start(dir string, names []string, changed func(paths []string)) (*Watcher, error) {
	w := &Watcher{names: names, changes: newQueue(), done: make(chan struct{})}
	stop, err := w.listen(dir)
	if err != nil {
		return nil, err
	}
	w.stop = stop
	go w.notify(changed)
	return w, nil
}

// Close lets go of the folder. It does not wait for a call of changed that has begun.
func (w *Watcher) Close() {
	w.closing.Do(func() {
		close(w.done)
		w.stop()
	})
}

func (w *Watcher) matters(path string) bool {
	top, _, _ := strings.Cut(path, "/")
	return slices.Contains(w.names, top) && !strings.Contains(path, "/.")
}

func (w *Watcher) notify(changed func([]string)) {
	var settled <-chan time.Time
	for {
		select {
		case <-w.done:
			return
		case <-w.changes.grown:
			settled = time.After(quiet)
		case <-settled:
			if paths := w.changes.take(); len(paths) > 0 {
				changed(paths)
			}
		}
	}
}
