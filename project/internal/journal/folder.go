package journal

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"plinth/project/internal/disk"
)

const logSuffix = ".log"

// Folder is where a project's journals are. Only the process that holds the project's lock may use it.
type Folder struct {
	fsys    disk.FS
	dir     string
	prepare func() error
	warn    func(string)

	own    []*Log
	latest int64 // the time in the last ID that was given out or seen
	ending sync.WaitGroup
}

// In returns the folder dir. Prepare is called before anything is written there. It and warn may be called on any goroutine.
func In(fsys disk.FS, dir string, prepare func() error, warn func(string)) *Folder {
	return &Folder{fsys: fsys, dir: dir, prepare: prepare, warn: warn}
}

func (f *Folder) path(name string) string { return f.dir + "/" + name }

func (f *Folder) basePath(id string, base int) string {
	return f.path(fmt.Sprint(id, ".", base, ".base"))
}

// New returns a log that writes nothing until it is given a step. Logs sort in the order in which they were made.
func (f *Folder) New() *Log {
	f.latest = max(f.latest+1, time.Now().UnixMicro())
	l := &Log{folder: f, id: fmt.Sprintf("%016x-%04x", f.latest, rand.N(1<<16))}
	f.own = append(slices.DeleteFunc(f.own, func(old *Log) bool { return old.ended.Load() }), l)
	return l
}

// Close writes out the logs that have not been dropped, and leaves them to be recovered.
func (f *Folder) Close() {
	for _, l := range f.own {
		_ = l.Sync() // it has warned
		l.End()
		l.stop()
	}
	f.own = nil
	f.ending.Wait()
}

func (f *Folder) names() (names []string) {
	entries, _ := f.fsys.ReadDir(f.dir) // most often there is no folder
	for _, entry := range entries {
		if entry.Type().IsRegular() {
			names = append(names, entry.Name())
		}
	}
	return names
}

// remove deletes the log first, since the other files mean nothing without it.
func (f *Folder) remove(id string) {
	if f.fsys.Remove(f.path(id+logSuffix)) == nil {
		_ = f.fsys.SyncDir(f.dir) // or a power cut has it offered again
	}
	if there, err := disk.Exists(f.fsys, f.path(id+logSuffix)); there || err != nil {
		return
	}
	for _, name := range f.names() {
		if strings.HasPrefix(name, id+".") {
			_ = f.fsys.Remove(f.path(name)) // the next start sweeps up what is left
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
			_ = f.fsys.Remove(f.path(name))
		}
	}
	return ids
}
