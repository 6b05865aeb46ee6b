// Package disk writes files so that a crash or a full disk leaves either the
// old content or the new, never a part.
package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
)

// Write replaces the file name, a slash path under root, and makes its folders.
// It writes a temporary file beside it, syncs that and renames it.
func Write(root *os.Root, name string, chunks ...[]byte) error {
	if err := write(root, name, chunks); err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err // its path is the temporary file's
		}
		return fmt.Errorf("cannot write %s: %w", name, err)
	}
	return nil
}

func write(root *os.Root, name string, chunks [][]byte) (err error) {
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
	for _, chunk := range chunks {
		if _, err := f.Write(chunk); err != nil {
			return err
		}
	}
	if err := f.Sync(); err != nil {
		return err
	}
	if err := f.Close(); err != nil {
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
