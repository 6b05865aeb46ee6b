package project

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	"plinth/engine/component"
	"plinth/engine/content"
	"plinth/engine/scene"
	"plinth/project/internal/disk"
	"plinth/project/internal/document"
	"plinth/project/internal/merge"
)

const maxPiped = 1 << 30 // bytes

// File is a scene, a prefab, a material, a definition, a project.json or a .meta that need not be in a project.
type File struct {
	Path string // the system's own
	// Name is its path in a repository, if Path is a temporary one, and Side says whose it is in messages, as "our " does.
	Name, Side string
}

func (f File) title() string { return f.Side + cmp.Or(f.Name, f.Path) }

// Diff says how two files of one kind differ, with a line for each entity or field.
func Diff(old, next File) ([]string, error) {
	sides, err := readSides(old, next)
	if err != nil {
		return nil, err
	}
	before, oldErr := sides.decode(0, false)
	after, nextErr := sides.decode(1, false)
	if err := cmp.Or(oldErr, nextErr); err != nil {
		return nil, err
	}
	if sides.texts[0] == nil {
		before.Scene = component.Origin(after.Scene)
	} else if sides.texts[1] == nil {
		after.Scene = component.Origin(before.Scene)
	}
	return sides.kind.Diff(before.Scene, after.Scene, merge.AssetPaths(after, before)), nil
}

// Merge replaces ours with the merge of both sides, and returns a line for each conflict, which the file then
// holds. Base is empty if both sides added the file. If the sides cannot be merged, as when one is damaged,
// ours gets both of them between conflict markers, so that nobody takes it for the result.
func Merge(base, ours, theirs File, log *slog.Logger) (conflicts []string, err error) {
	sides, err := readSides(base, ours, theirs)
	if err != nil {
		return nil, fmt.Errorf("%w; nothing is merged", err)
	}
	text, conflicts, err := sides.merge(log)
	if err == nil {
		return conflicts, replaceFile(ours.Path, text)
	}
	marked := fmt.Appendf(nil, "<<<<<<< ours\n%s\n=======\n%s\n>>>>>>> theirs\n", bytes.TrimSpace(sides.texts[1]), bytes.TrimSpace(sides.texts[2]))
	return nil, errors.Join(fmt.Errorf("%w; nothing is merged, and the file has both sides between conflict markers", err), replaceFile(ours.Path, marked))
}

// sides is some versions of one file.
type sides struct {
	kind  *document.Kind
	files []File
	texts [][]byte // nil for the null device, by which git says that there is no such file
}

func readSides(files ...File) (*sides, error) {
	s := &sides{files: files}
	for _, f := range files {
		text, err := readAnywhere(f.Path)
		if err != nil {
			return nil, err
		}
		s.texts = append(s.texts, text)
	}
	s.kind = document.Guess(filepath.ToSlash(cmp.Or(files[1].Name, files[1].Path)), s.texts...)
	return s, nil
}

func (s *sides) decode(i int, mayBeEmpty bool) (*content.SceneFile, error) {
	if s.texts[i] == nil || mayBeEmpty && len(s.texts[i]) == 0 {
		return &content.SceneFile{Scene: scene.New()}, nil
	}
	return s.kind.Decode(s.files[i].title(), s.texts[i])
}

func (s *sides) merge(log *slog.Logger) (text []byte, conflicts []string, err error) {
	defer func() { // git would take a crash for a conflict, and keep our side alone
		if fault := recover(); fault != nil {
			err = fmt.Errorf("a fault in the program: %v", fault)
		}
	}()
	var files [3]*content.SceneFile
	for i := range files {
		if files[i], err = s.decode(i, i == 0); err != nil {
			return nil, nil, err
		}
	}
	for i, file := range files[1:] {
		for _, warning := range file.Warnings {
			log.Warn(warning)
		}
		if file.Comments {
			log.Warn(s.files[i+1].title() + " has comments, which the merge drops")
		}
	}
	var options []merge.Option
	if root := projectOf(cmp.Or(s.files[1].Name, s.files[1].Path)); root != nil {
		defer root.Close() //nolint:errcheck // only read
		options = document.InProject(root.FS(), content.ReadDefinitions(root.FS()).Types)
	}
	return s.kind.MergeFiles(s.files[1].title(), files[0], files[1], files[2], options...)
}

// projectOf opens the project that a scene or a prefab lies in, or returns nil.
func projectOf(path string) *os.Root {
	dir := filepath.Join(filepath.Dir(path), "..")
	if _, err := os.Stat(filepath.Join(dir, content.ProjectPath)); err != nil {
		return nil
	}
	root, _ := os.OpenRoot(dir) // the merge can do without
	return root
}

// anywhere is all files, by the system's own paths.
type anywhere struct{}

func (anywhere) Open(name string) (fs.File, error)     { return os.Open(name) }
func (anywhere) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// readAnywhere takes a pipe too, as in <(git show ...).
func readAnywhere(path string) ([]byte, error) {
	if path == os.DevNull || path == "/dev/null" {
		return nil, nil
	}
	if info, err := os.Stat(path); err != nil || info.Mode()&fs.ModeNamedPipe == 0 {
		return content.ReadText(anywhere{}, path)
	}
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
	dir, err := disk.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer dir.Close() //nolint:errcheck // nothing is written through this handle itself
	return disk.Write(dir, filepath.Base(path), disk.Bytes(data))
}
