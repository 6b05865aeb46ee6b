// Package source is what the readers of models, images and sounds share: reading a file
// within limits, finding the files that a model names, and collecting warnings.
// It reads only through the fs.FS that it is given.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
)

const maxFileBytes = 1 << 30

const lfsSignature = "version https://git-lfs.github.com/spec/"

// ErrLFS is the error for a file that Git LFS has not fetched.
var ErrLFS = errors.New("this is a Git LFS pointer, not the file itself; run `git lfs pull`")

// IsLFS reports whether data is a Git LFS pointer.
func IsLFS(data []byte) bool {
	return bytes.HasPrefix(bytes.TrimPrefix(data, []byte("\ufeff")), []byte(lfsSignature))
}

// MaxLFSBytes is the most that a pointer may hold, by its specification.
const MaxLFSBytes = 1024

var lfsObject = regexp.MustCompile(`(?m)^oid (sha256:[0-9a-f]{64})\r?$`)

// LFSHash returns the hash of the file that a Git LFS pointer stands for, or "" if data is no pointer.
func LFSHash(data []byte) string {
	if !IsLFS(data) {
		return ""
	}
	match := lfsObject.FindSubmatch(data)
	if match == nil {
		return ""
	}
	return string(match[1])
}

// Read reads a whole file. Its errors do not repeat the name.
func Read(fsys fs.FS, name string) ([]byte, error) { return readStart(fsys, name, maxFileBytes) }

// Check gives the error that Read would, and reads only the start.
func Check(fsys fs.FS, name string) error {
	_, err := readStart(fsys, name, 2*int64(len(lfsSignature)))
	return err
}

func readStart(fsys fs.FS, name string, limit int64) ([]byte, error) {
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
		return nil, withoutPath(err)
	case !info.Mode().IsRegular(): // opening a pipe would wait for ever
		return nil, errors.New("not a regular file")
	case info.Size() > maxFileBytes:
		return nil, fmt.Errorf("the file is larger than the limit of %d MiB; split it", maxFileBytes>>20)
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer func() { _ = file.Close() }()
	data := make([]byte, min(info.Size(), limit))
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, withoutPath(err)
	}
	if IsLFS(data) {
		return nil, ErrLFS
	}
	return data, nil
}

func withoutPath(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}

// ReadPart reads so many bytes from an offset on.
func ReadPart(fsys fs.FS, name string, offset, length int) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer func() { _ = file.Close() }()
	if seeker, ok := file.(io.Seeker); ok {
		_, err = seeker.Seek(int64(offset), io.SeekStart)
	} else {
		_, err = io.CopyN(io.Discard, file, int64(offset))
	}
	if err != nil {
		return nil, withoutPath(err)
	}
	data := make([]byte, length)
	_, err = io.ReadFull(file, data)
	return data, withoutPath(err)
}
