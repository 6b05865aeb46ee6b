// Package disktest stands between a test and a real folder. It fails chosen calls, and
// tells what the folder would hold if the process died, or the power went, before each one.
package disktest

import (
	"errors"
	"io/fs"
	"path"
	"sync"
	"time"

	"plinth/project/internal/disk"
)

// ErrInjected is the error of a call that is made to fail.
var ErrInjected = errors.New("the disk failed on purpose")

// FS passes calls on to a folder, which nothing else may change.
type FS struct {
	real disk.FS

	mu      sync.Mutex
	root    *node
	calls   int
	fails   func(call int) bool
	failed  bool
	watched bool
	crashes []Image
	seen    map[string]bool
}

// Wrap takes all that the folder holds to be durable.
func Wrap(real disk.FS) (*FS, error) {
	root, err := load(real, ".")
	return &FS{real: real, root: root}, err
}

// FailCall makes the n-th call from now fail, counted from 0.
func (f *FS) FailCall(n int) { f.fail(func(call int) bool { return call == n }) }

// FailFrom makes that call and all after it fail, as a disk that is pulled out does.
func (f *FS) FailFrom(n int) { f.fail(func(call int) bool { return call >= n }) }

// StopFailing ends the failures, and reports whether there was one.
func (f *FS) StopFailing() bool { return f.fail(nil) }

func (f *FS) fail(fails func(int) bool) (failed bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	failed = f.failed
	f.calls, f.fails, f.failed = 0, fails, false
	return failed
}

// Watch runs an action, and returns each distinct state in which a crash during it could leave the folder.
func (f *FS) Watch(action func()) []Image {
	f.mu.Lock()
	f.watched, f.crashes, f.seen = true, nil, map[string]bool{}
	f.recordCrashes()
	f.mu.Unlock()
	action()
	f.mu.Lock()
	defer f.mu.Unlock()
	f.watched = false
	return f.crashes
}

// Crashes returns the distinct states in which a crash at this moment could leave the folder.
func (f *FS) Crashes() []Image { return f.Watch(func() {}) }

func (f *FS) recordCrashes() {
	for _, loss := range []loss{nothingLost, contentLost, allLost} {
		image := Image{}
		f.root.addTo(image, ".", loss)
		if key := image.key(); !f.seen[key] {
			f.seen[key] = true
			f.crashes = append(f.crashes, image)
		}
	}
}

// call counts a call, and makes it unless it is to fail. Model, if it is not nil, then does the same to the nodes.
func (f *FS) call(real func() error, model func()) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.calls++
	if f.fails != nil && f.fails(f.calls-1) {
		f.failed = true
		return ErrInjected
	}
	if err := real(); err != nil || model == nil {
		return err
	}
	model()
	if f.watched {
		f.recordCrashes()
	}
	return nil
}

func read[T any](f *FS, real func(string) (T, error), name string) (result T, err error) {
	err = f.call(func() (err error) {
		result, err = real(name)
		return err
	}, nil)
	return result, err
}

// Open is that of [disk.FS], as are the methods that follow.
func (f *FS) Open(name string) (fs.File, error)          { return read(f, f.real.Open, name) }
func (f *FS) Stat(name string) (fs.FileInfo, error)      { return read(f, f.real.Stat, name) }
func (f *FS) Lstat(name string) (fs.FileInfo, error)     { return read(f, f.real.Lstat, name) }
func (f *FS) ReadDir(name string) ([]fs.DirEntry, error) { return read(f, f.real.ReadDir, name) }
func (f *FS) Close() error                               { return f.real.Close() }

func (f *FS) SetTime(name string, modified time.Time) error {
	return f.call(func() error { return f.real.SetTime(name, modified) }, nil)
}

func (f *FS) Create(name string, like fs.FileInfo) (disk.File, error) {
	opened := &file{fs: f, node: new(node)}
	return opened, f.call(func() (err error) {
		opened.real, err = f.real.Create(name, like)
		return err
	}, func() { f.put(name, opened.node) })
}

func (f *FS) Append(name string) (disk.File, error) {
	opened := &file{fs: f}
	err := f.call(func() (err error) {
		opened.real, err = f.real.Append(name)
		return err
	}, func() { opened.node = f.find(name) })
	if err != nil {
		return nil, err
	}
	return opened, nil
}

func (f *FS) Mkdir(name string) error {
	return f.call(func() error { return f.real.Mkdir(name) }, func() { f.put(name, newFolder()) })
}

func (f *FS) Link(from, to string) error {
	return f.call(func() error { return f.real.Link(from, to) }, func() { f.put(to, f.find(from)) })
}

func (f *FS) Remove(name string) error {
	return f.call(func() error { return f.real.Remove(name) }, func() { delete(f.find(path.Dir(name)).entries, path.Base(name)) })
}

func (f *FS) Rename(from, to string) error {
	return f.call(func() error { return f.real.Rename(from, to) }, func() {
		source, target, moved := f.find(path.Dir(from)), f.find(path.Dir(to)), f.find(from)
		delete(source.entries, path.Base(from))
		target.entries[path.Base(to)] = moved
		source.tied, target.tied = append(source.tied, target), append(target.tied, source)
	})
}

// SyncDir spares the real disk, as does a file's Sync.
func (f *FS) SyncDir(name string) error {
	return f.call(func() error {
		_, err := f.real.Stat(name)
		return err
	}, func() { f.find(name).sync() })
}

type file struct {
	fs   *FS
	real disk.File
	node *node
}

// Write leaves half of the data if it fails, as a full disk does.
func (f *file) Write(data []byte) (int, error) {
	err := f.fs.call(func() error { return f.append(data) }, func() {})
	if errors.Is(err, ErrInjected) {
		f.fs.mu.Lock()
		defer f.fs.mu.Unlock()
		return len(data) / 2, errors.Join(err, f.append(data[:len(data)/2]))
	}
	return len(data), err
}

func (f *file) append(data []byte) error {
	f.node.content += string(data)
	_, err := f.real.Write(data)
	return err
}

func (f *file) Sync() error {
	return f.fs.call(func() error { return nil }, func() { f.node.durableContent = f.node.content })
}

func (f *file) Close() error {
	return errors.Join(f.real.Close(), f.fs.call(func() error { return nil }, nil))
}
