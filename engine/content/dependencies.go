package content

import (
	"io/fs"
	"maps"
	"os"
	"strings"
	"sync"
)

// stamp tells one state of a file from another, without reading it. The zero stamp stands for no file.
type stamp struct{ info fs.FileInfo }

func stampOf(fsys fs.FS, name string) stamp {
	info, _ := fs.Stat(fsys, name) // reading it reports the same
	return stamp{info}
}

func (s stamp) same(other stamp) bool {
	a, b := s.info, other.info
	if a == nil || b == nil {
		return a == b
	}
	return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && os.SameFile(a, a) == os.SameFile(a, b)
}

// dependency is how a file was when it was first looked at.
type dependency struct {
	stamp     stamp
	signature string // what counts of a .meta or a folder, whose dates change for much that does not
	folder    bool
}

// dependencyRecorder records every file that is read or looked for through it.
type dependencyRecorder struct {
	fsys   fs.FS
	mu     sync.Mutex
	traces map[string]dependency
}

func newTracer(fsys fs.FS) *dependencyRecorder {
	return &dependencyRecorder{fsys: fsys, traces: map[string]dependency{}}
}

func (t *dependencyRecorder) Open(name string) (fs.File, error) {
	t.record(name)
	return t.fsys.Open(name)
}

func (t *dependencyRecorder) Stat(name string) (fs.FileInfo, error) {
	t.record(name)
	return fs.Stat(t.fsys, name)
}

func (t *dependencyRecorder) record(name string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if _, known := t.traces[name]; !known && !strings.HasPrefix(name, ".") {
		t.traces[name] = t.stat(name)
	}
}

func (t *dependencyRecorder) stat(name string) dependency {
	if owner, isMeta := strings.CutSuffix(name, MetaSuffix); isMeta {
		meta, _ := ReadMeta(t.fsys, owner) // without one the settings are the defaults
		return dependency{signature: string(meta.Settings.appendMembers(nil))}
	}
	s := stampOf(t.fsys, name)
	if s.info == nil || !s.info.IsDir() {
		return dependency{stamp: s}
	}
	var names []string
	entries, _ := fs.ReadDir(t.fsys, name) // what cannot be listed is not found
	for _, entry := range entries {
		if !hidden(entry.Name()) && !strings.HasSuffix(entry.Name(), MetaSuffix) {
			names = append(names, entry.Name())
		}
	}
	return dependency{signature: strings.Join(names, "/"), folder: true}
}

// ignoreFolders is for a reading that has found all that it looked for.
func (t *dependencyRecorder) ignoreFolders() {
	t.mu.Lock()
	defer t.mu.Unlock()
	maps.DeleteFunc(t.traces, func(_ string, then dependency) bool { return then.folder })
}

func (t *dependencyRecorder) changed() (names []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for name, then := range t.traces {
		if now := t.stat(name); now.signature != then.signature || !now.stamp.same(then.stamp) {
			names = append(names, name)
		}
	}
	return names
}
