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

// Fill makes a file's content as it is written.
type Fill func(io.Writer) error

// Bytes is the Fill of content that is at hand.
func Bytes(data []byte) Fill {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// Copy is the Fill of another file's content.
func Copy(from fs.FS, name string) Fill {
	return func(w io.Writer) error {
		f, err := from.Open(name)
		if err != nil {
			return err
		}
		defer f.Close() //nolint:errcheck // only read
		_, err = io.Copy(w, f)
		return err
	}
}

// TemporaryPattern matches the files that a crash during [Write] leaves.
const TemporaryPattern = ".plinth-????????.tmp"

// Write replaces one file, and makes its folders. It fills a temporary file beside it, syncs that and renames it.
func Write(fsys FS, name string, fill Fill) error {
	dir := path.Dir(name)
	temporary := path.Join(dir, fmt.Sprintf(".plinth-%08x.tmp", rand.Uint32()))
	old, _ := fsys.Stat(name) // there may be none
	err := MakeFolder(fsys, dir)
	if err == nil {
		err = create(fsys, temporary, old, fill)
	}
	if err == nil {
		err = fsys.Rename(temporary, name)
	}
	if err == nil {
		err = fsys.SyncDir(dir)
	}
	if err != nil {
		_ = fsys.Remove(temporary) // the first error is the one to tell
		return cannotWrite(name, err)
	}
	return nil
}

// create makes a new file, and syncs it. After an error a part of it may be there.
func create(fsys FS, name string, like fs.FileInfo, fill Fill) error {
	f, err := fsys.Create(name, like)
	if err != nil {
		return err
	}
	err = fill(f)
	if err == nil {
		err = f.Sync()
	}
	if closing := f.Close(); err == nil {
		return closing
	}
	return err
}

func cannotWrite(name string, err error) error {
	return fmt.Errorf("cannot write %s: %w", name, cause(err))
}

// cause strips the paths from an error of the system's, since they are those of temporary files.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}
