package project

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/internal/disk"
)

// anywhere is all files, by the system's own paths.
type anywhere struct{}

func (anywhere) Open(name string) (fs.File, error)     { return os.Open(name) }
func (anywhere) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// ReadSceneFile reads a scene file that need not be in a project, or a pipe. Errors begin with
// name. The null device is an empty scene, as git uses it; with mayBeEmpty, so is an empty file.
func ReadSceneFile(path, name string, mayBeEmpty bool) (*content.SceneFile, error) {
	var data []byte
	info, err := os.Stat(path)
	switch {
	case path == os.DevNull || path == "/dev/null" || err == nil && mayBeEmpty && info.Mode().IsRegular() && info.Size() == 0:
		return &content.SceneFile{Scene: scene.New()}, nil
	case err == nil && info.Mode()&fs.ModeNamedPipe != 0: // as in <(git show ...)
		data, err = readPipe(path)
	default:
		data, err = content.ReadText(anywhere{}, path)
	}
	if err != nil {
		return nil, err
	}
	return content.DecodeScene(name, data)
}

func readPipe(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close() //nolint:errcheck // only read
	return io.ReadAll(io.LimitReader(f, maxCommitted))
}

// ReplaceFile replaces a plain file that need not be in a project, or the one that a link leads to, whole or not at all.
func ReplaceFile(path string, data []byte) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("cannot write %s: it is not a plain file", path)
	}
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // nothing is written through this handle itself
	return disk.Write(root, filepath.Base(path), data)
}
