package journal

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	logSuffix   = ".log"
	savedSuffix = ".saved"
)

// Folder is where a project's journals are. Only the process that holds the project's lock may use it.
type Folder struct {
	root    *os.Root
	dir     string
	prepare func() error
	warn    func(string)

	own    []*Log
	latest int64 // the time in the last ID that was given out or seen
	heavy  sync.Mutex
	ending sync.WaitGroup
}

// In returns the folder dir, a slash path under root. Prepare is called before
// anything is written there. It and warn may be called on any goroutine.
func In(root *os.Root, dir string, prepare func() error, warn func(string)) *Folder {
	return &Folder{root: root, dir: dir, prepare: prepare, warn: warn}
}

func (f *Folder) path(name string) string { return f.dir + "/" + name }

func (f *Folder) basePath(id string, base int) string {
	return f.path(fmt.Sprint(id, ".", base, ".base"))
}

// New returns a log that writes nothing until it is begun. Logs sort in the order in which they were made.
func (f *Folder) New() *Log {
	f.latest = max(f.latest+1, time.Now().UnixMicro())
	l := &Log{folder: f, id: fmt.Sprintf("%016x-%04x", f.latest, rand.N(1<<16))}
	f.own = append(f.own, l)
	return l
}

// Close writes out the logs that have not been dropped, and leaves them to be recovered.
func (f *Folder) Close() {
	for _, l := range f.own {
		_ = l.Flush() // it has warned
		l.stop()
		l.ended.Store(true)
	}
	f.own = nil
	f.ending.Wait()
}

func (f *Folder) names() (names []string) {
	entries, _ := fs.ReadDir(f.root.FS(), f.dir) // most often there is no folder
	for _, entry := range entries {
		if entry.Type().IsRegular() {
			names = append(names, entry.Name())
		}
	}
	return names
}

// remove deletes the log first, since the other files mean nothing without it.
func (f *Folder) remove(id string) {
	_ = f.root.Remove(f.path(id + logSuffix))
	for _, name := range f.names() {
		if strings.HasPrefix(name, id+".") {
			_ = f.root.Remove(f.path(name)) // the next start sweeps up what is left
		}
	}
}

// sweep removes the files that belong to no log, and returns the IDs of the logs, oldest first.
func (f *Folder) sweep() (ids []string) {
	names := f.names()
	for _, name := range names {
		switch id, _, _ := strings.Cut(name, "."); {
		case name == id+logSuffix:
			var made int64
			_, _ = fmt.Sscanf(id, "%x", &made)
			ids, f.latest = append(ids, id), max(f.latest, made)
		case !slices.Contains(names, id+logSuffix):
			_ = f.root.Remove(f.path(name))
		}
	}
	return ids
}
