package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
)

// system is a real folder. No name or link leads out of it.
type system struct{ root *os.Root }

// Open opens a folder by the system's own path.
func Open(dir string) (FS, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return system{root}, nil
}

func (s system) Open(name string) (fs.File, error)          { return s.root.FS().Open(name) }
func (s system) Stat(name string) (fs.FileInfo, error)      { return fs.Stat(s.root.FS(), name) }
func (s system) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(s.root.FS(), name) }
func (s system) Lstat(name string) (fs.FileInfo, error)     { return s.root.Lstat(name) }
func (s system) Mkdir(name string) error                    { return s.root.Mkdir(name, 0o777) }
func (s system) Link(from, to string) error                 { return s.root.Link(from, to) }
func (s system) Close() error                               { return s.root.Close() }

func (s system) SetTime(name string, modified time.Time) error {
	return s.root.Chtimes(name, time.Time{}, modified)
}

func (s system) Create(name string, like fs.FileInfo) (File, error) {
	f, err := s.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	if like != nil {
		_ = f.Chmod(like.Mode().Perm()) // some file systems have no modes
	}
	return &eager{file: f}, nil
}

func (s system) Append(name string) (File, error) {
	f, err := s.root.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return nil, err
	}
	return f, nil
}

func (s system) Rename(from, to string) error {
	return retry(func() error { return s.root.Rename(from, to) }, robustio.IsEphemeralError, time.Sleep)
}

// retry waits out the moment for which a virus scanner or an indexer holds a new file: about two seconds in all.
func retry(call func() error, passes func(error) bool, sleep func(time.Duration)) error {
	err := call()
	for pause := time.Millisecond; err != nil && passes(err) && pause <= 1024*time.Millisecond; pause *= 2 {
		sleep(pause)
		err = call()
	}
	return err
}

func (s system) SyncDir(name string) error {
	if runtime.GOOS == "windows" { // which has no such call
		return nil
	}
	folder, err := s.root.Open(name)
	if err != nil {
		return err
	}
	defer folder.Close() //nolint:errcheck // nothing is written through it
	err = folder.Sync()
	if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL) { // nor have some shares
		return nil
	}
	return err
}

// eager has the system begin to write a large file out while the rest is still being made, which shortens the sync.
type eager struct {
	file             *os.File
	written, started int64
}

func (e *eager) Sync() error  { return e.file.Sync() }
func (e *eager) Close() error { return e.file.Close() }

func (e *eager) Write(p []byte) (int, error) {
	n, err := e.file.Write(p)
	e.written += int64(n)
	if e.written-e.started >= 1<<20 {
		startWriteback(e.file, e.started, e.written-e.started)
		e.started = e.written
	}
	return n, err
}

func (s system) Remove(name string) error {
	const invalidFunction = syscall.Errno(1) // from a volume that only deletes in the way of older Windows, as those of Wine 8 do
	err := s.root.Remove(name)
	if runtime.GOOS == "windows" && errors.Is(err, invalidFunction) { // the root has found the file inside itself by then
		return os.Remove(filepath.Join(s.root.Name(), name))
	}
	return err
}
