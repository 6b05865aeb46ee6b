package content

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
)

const (
	maxSceneBytes = 1 << 30
	maxSmallBytes = 4 << 20 // of project.json and a .meta
)

// ReadText reads the bytes of a project's JSON file. Without opening it, it
// refuses one that is not a regular file or is larger than a scene may be.
func ReadText(fsys fs.FS, name string) ([]byte, error) { return sceneFormat.load(fsys, name) }

func (f format) checkSize(name string, size int64) error {
	if size > f.maxBytes {
		return fmt.Errorf("%s: the file is larger than the limit of %d MiB", name, f.maxBytes>>20)
	}
	return nil
}

func (f format) open(fsys fs.FS, name string) (file fs.File, size int64, err error) {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return nil, 0, err
	}
	if !info.Mode().IsRegular() { // opening a pipe would wait for ever
		return nil, 0, fmt.Errorf("%s: not a regular file", name)
	}
	if err := f.checkSize(name, info.Size()); err != nil {
		return nil, 0, err
	}
	file, err = fsys.Open(name)
	return file, info.Size(), err
}

func (f format) load(fsys fs.FS, name string) ([]byte, error) {
	file, size, err := f.open(fsys, name)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	if size, err = data.ReadFrom(io.LimitReader(file, f.maxBytes+1)); err == nil { // it may have grown
		err = f.checkSize(name, size)
	}
	if err != nil {
		return nil, err
	}
	return data.Bytes(), nil
}
