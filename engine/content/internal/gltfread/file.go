package gltfread

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"strings"
)

const lfsSignature = "version https://git-lfs.github.com/spec/"

var errLFS = errors.New("this is a Git LFS pointer, not the file itself; run `git lfs pull`")

func readFile(fsys fs.FS, name string) ([]byte, error) { return readStart(fsys, name, maxFileBytes) }

// readStart reads up to limit bytes. Its errors do not repeat the name.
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
	if bytes.HasPrefix(bytes.TrimPrefix(data, []byte("\ufeff")), []byte(lfsSignature)) {
		return nil, errLFS
	}
	return data, nil
}

func withoutPath(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}

func isDataURI(uri string) bool { return len(uri) >= 5 && strings.EqualFold(uri[:5], "data:") }

// decodeDataURI takes any media type, with or without base64 and its padding.
func decodeDataURI(uri string) ([]byte, error) {
	kind, payload, ok := strings.Cut(uri, ",")
	if !ok {
		return nil, damaged("the data URI has no comma")
	}
	payload, err := url.PathUnescape(payload)
	if err != nil {
		return nil, damaged("in the data URI: %w", err)
	}
	if !strings.HasSuffix(strings.ToLower(kind), ";base64") {
		return []byte(payload), nil
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "= \r\n"))
	if err != nil {
		return nil, damaged("in the data URI: %w", err)
	}
	return data, nil
}
