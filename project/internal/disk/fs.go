// Package disk writes files so that a crash, a power cut or a full disk leaves either
// the old content or the new: one file with [Write], several together with a [Commit].
package disk

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"time"
)

// FS is a folder, and the only way to the files in it, so that a test can fail any call. Names are slash
// paths. A file's content is durable once the file is synced, and its name once its folder is.
type FS interface {
	fs.StatFS
	fs.ReadDirFS
	Lstat(name string) (fs.FileInfo, error)
	// Create fails if the name is taken. The file gets the permissions of like, unless that is nil.
	Create(name string, like fs.FileInfo) (File, error)
	Append(name string) (File, error)
	Mkdir(name string) error
	// Rename replaces a file that has the new name.
	Rename(from, to string) error
	Link(from, to string) error
	Remove(name string) error
	SyncDir(name string) error
	SetTime(name string, modified time.Time) error
	Close() error
}

// File is open for writing.
type File interface {
	io.WriteCloser
	Sync() error
}

// Exists reports whether a name is taken, by a link too.
func Exists(fsys FS, name string) (bool, error) {
	_, err := fsys.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

// missingFolders lists those of a folder and its parents that do not exist, outermost first.
func missingFolders(fsys FS, dir string) ([]string, error) {
	if dir == "." {
		return nil, nil
	}
	if _, err := fsys.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	above, err := missingFolders(fsys, path.Dir(dir))
	return append(above, dir), err
}

// MakeFolder makes a folder and its parents, durably, unless it is there.
func MakeFolder(fsys FS, dir string) error {
	missing, err := missingFolders(fsys, dir)
	if err != nil {
		return err
	}
	for _, name := range missing {
		if err := fsys.Mkdir(name); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
		if err := fsys.SyncDir(path.Dir(name)); err != nil {
			_ = fsys.Remove(name) // or the next call would take it for durable
			return err
		}
	}
	return nil
}
