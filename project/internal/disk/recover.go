package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/go-json-experiment/json"
)

// Interrupted reports whether a [Commit] has left something in a staging folder, or is at work there.
func Interrupted(fsys FS, dir string) bool {
	entries, _ := fsys.ReadDir(dir) // most often there is no folder
	return len(entries) > 0
}

// Recover ends a [Commit] that was cut off. One whose intent is recorded is finished, unless another
// program has since changed a file that it has yet to replace; then, like any other, it is taken back.
func Recover(fsys FS, dir string) error {
	entries, err := fsys.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return nil
	}
	if err == nil {
		err = staging{fsys, dir}.recover()
	}
	if err != nil {
		return fmt.Errorf("a save that was cut off cannot be ended: %w", err)
	}
	return nil
}

func (s staging) recover() error {
	aborted, err := s.readIntent(s.abortPath())
	if err != nil {
		return err
	}
	if aborted != nil {
		return s.back(aborted)
	}
	in, err := s.readIntent(s.intentPath())
	if err != nil {
		return err
	}
	if in == nil {
		return s.end(s.intentPath())
	}
	if s.forward(in) != nil {
		return s.back(in)
	}
	return s.finishCommit(in)
}

// readIntent returns nil if there is none, or only a part of one, before which no step was taken.
func (s staging) readIntent(name string) (*intent, error) {
	text, err := fs.ReadFile(s.fsys, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	in := new(intent)
	whole := json.Unmarshal(text, in) == nil
	if in.Version > intentVersion {
		return nil, fmt.Errorf("%s is of a newer Plinth; open the project with that", name)
	}
	if !whole {
		return nil, nil
	}
	names := append(in.names(), in.Prune...)
	for _, w := range in.Writes {
		names = append(names, w.Keep)
	}
	for _, each := range append(names, in.Retire) {
		if s.reachesHiddenFiles(each) {
			return nil, fmt.Errorf("%s names %s, which is no file of the project; delete %s", name, each, s.dir)
		}
	}
	return in, nil
}

// reachesHiddenFiles keeps an intent that came with somebody else's project away from such files as git's hooks.
func (s staging) reachesHiddenFiles(name string) bool {
	own, _, _ := strings.Cut(s.dir, "/")
	for ; name != "" && name != "." && name != own; name = path.Dir(name) {
		if strings.HasPrefix(path.Base(name), ".") || strings.Contains(name, `\`) || name == "/" {
			return true
		}
		if info, err := s.fsys.Lstat(path.Dir(name)); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return true
		}
	}
	return false
}
