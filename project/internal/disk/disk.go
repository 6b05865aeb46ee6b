// Package disk writes files so that a crash or a full disk leaves either the
// old content or the new, never a part.
package disk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
)

// Write replaces the file name, a slash path under root, and makes its folders.
// It writes a temporary file beside it, syncs that and renames it.
func Write(root *os.Root, name string, data []byte) error {
	return Stream(root, name, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Stream is Write for content that fill makes as it goes.
func Stream(root *os.Root, name string, fill func(io.Writer) error) error {
	return Replace(root, name, fill, func(fs.FileInfo) error { return nil })
}

// Replace is Stream with a last word: ready is given the new file, which is whole and synced, and can keep it from taking the old one's place.
func Replace(root *os.Root, name string, fill func(io.Writer) error, ready func(fs.FileInfo) error) error {
	if err := write(root, name, fill, ready); err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err // its path is the temporary file's
		}
		if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
			err = linkErr.Err
		}
		return fmt.Errorf("cannot write %s: %w", name, err)
	}
	return nil
}

func write(root *os.Root, name string, fill func(io.Writer) error, ready func(fs.FileInfo) error) (err error) {
	dir := path.Dir(name)
	if err := root.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	temporary := path.Join(dir, fmt.Sprintf(".plinth-%08x.tmp", rand.Uint32()))
	f, err := root.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_, _ = f.Close(), root.Remove(temporary) // the first error is the one to tell
		}
	}()
	if old, err := root.Stat(name); err == nil {
		_ = f.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	if err := fill(&eager{File: f}); err != nil {
		return err
	}
	if err := f.Sync(); err != nil {
		return err
	}
	if err := f.Close(); err != nil {
		return err
	}
	info, err := root.Stat(temporary)
	if err != nil {
		return err
	}
	if err := ready(info); err != nil {
		return err
	}
	if err := root.Rename(temporary, name); err != nil {
		return err
	}
	if folder, err := root.Open(dir); err == nil {
		_, _ = folder.Sync(), folder.Close() // Windows cannot sync a folder
	}
	return nil
}

// Sweep removes from a folder the temporary files of writes that were cut off. No write may be going on there.
func Sweep(root *os.Root, dir string) {
	left, _ := fs.Glob(root.FS(), path.Join(dir, ".plinth-????????.tmp")) // the pattern is sound
	for _, name := range left {
		_ = root.Remove(name) // they do no harm
	}
}

// eager has the system begin to write a large file out while the rest is still being made, which shortens the sync.
type eager struct {
	*os.File
	written, started int64
}

func (e *eager) Write(p []byte) (int, error) {
	n, err := e.File.Write(p)
	if e.written += int64(n); e.written-e.started >= 1<<20 {
		startWriteback(e.File, e.started, e.written-e.started)
		e.started = e.written
	}
	return n, err
}
