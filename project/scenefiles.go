package project

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/internal/disk"
	"plinth/project/internal/merge"
)

const maxPiped = 1 << 30 // bytes

// SceneFile is a scene's file that need not be in a project.
type SceneFile struct {
	Path string // the system's own
	Name string // in messages
	// InTree is where the file belongs, if Path is only a copy, as git makes for its drivers.
	InTree string
}

// Diff says how two scenes differ, with a line for each entity or field.
func Diff(old, next SceneFile) ([]string, error) {
	before, oldErr := old.read(false)
	after, nextErr := next.read(false)
	if err := cmp.Or(oldErr, nextErr); err != nil {
		return nil, err
	}
	return merge.Diff(before.Scene, after.Scene, merge.AssetPaths(after, before)), nil
}

// Merge replaces ours with the merge of both sides, and returns a line for each conflict, which the
// file then holds. Base is empty if both sides added the scene. After an error ours is as it was.
func Merge(base, ours, theirs SceneFile, log *slog.Logger) (conflicts []string, err error) {
	var files [3]*content.SceneFile
	for i, f := range []SceneFile{base, ours, theirs} {
		if files[i], err = f.read(i == 0); err != nil {
			return nil, err
		} else if i == 0 {
			continue
		}
		for _, warning := range files[i].Warnings {
			log.Warn(warning)
		}
		if files[i].Comments {
			log.Warn(f.Name + " has comments, which the merge drops")
		}
	}
	options, done := mergeOptions(cmp.Or(ours.InTree, ours.Path))
	defer done()
	text, conflicts, err := merge.Files(files[0], files[1], files[2], options...)
	if err != nil {
		return nil, err
	}
	return conflicts, replaceFile(ours.Path, text)
}

// anywhere is all files, by the system's own paths.
type anywhere struct{}

func (anywhere) Open(name string) (fs.File, error)     { return os.Open(name) }
func (anywhere) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// read takes a pipe too. The null device is an empty scene, as git uses it; with mayBeEmpty, so is an empty file.
func (f SceneFile) read(mayBeEmpty bool) (*content.SceneFile, error) {
	path := f.Path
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
	return content.DecodeScene(f.Name, data)
}

func readPipe(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close() //nolint:errcheck // only read
	return io.ReadAll(io.LimitReader(f, maxPiped))
}

// replaceFile replaces a plain file that need not be in a project, or the one that a link leads to, whole or not at all.
func replaceFile(path string, data []byte) error {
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
