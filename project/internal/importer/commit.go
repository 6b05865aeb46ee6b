package importer

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
)

// write is one new file in the project: a copy, or a .meta's text.
type write struct {
	name       string
	from, hash string
	text       []byte
}

// Commit writes the plan's files, each with its .meta. If it fails, for
// instance because a source or the project has changed since [Prepare], it
// leaves the project as it was. It copies and syncs, so it can be slow.
func (p *Plan) Commit() error {
	root, err := os.OpenRoot(p.projectDir)
	if err != nil {
		return fmt.Errorf("cannot open the project: %w", err)
	}
	defer func() { _ = root.Close() }()
	c := committer{root: root}
	if err := c.run(p.writes); err != nil {
		if undoErr := c.undo(); undoErr != nil {
			return fmt.Errorf("%w; delete what the import left behind: %w", err, undoErr)
		}
		return fmt.Errorf("%w; nothing was imported", err)
	}
	return nil
}

type committer struct {
	root    *os.Root
	created []string // files and folders, oldest first
}

// run gives no file its name until all of them are safely on disk.
func (c *committer) run(writes []write) error {
	type staged struct {
		*write
		slot int // in created
	}
	var ready []staged
	for i := range writes {
		w := &writes[i]
		done, err := c.present(w)
		if err == nil && !done {
			err = c.stage(w)
			ready = append(ready, staged{w, len(c.created) - 1})
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", w.name, err)
		}
	}
	for _, s := range ready {
		done, err := c.present(s.write)
		if err == nil && !done {
			if err = c.root.Rename(c.created[s.slot], s.name); err == nil {
				c.created[s.slot] = s.name
			}
		} else if err == nil {
			err = c.root.Remove(c.created[s.slot])
		}
		if err != nil {
			return fmt.Errorf("cannot write %s: %w", s.name, err)
		}
	}
	c.syncFolders()
	return nil
}

// present reports whether another import has written the same file meanwhile.
// Anything else under its name is an error.
func (c *committer) present(w *write) (bool, error) {
	info, err := c.root.Lstat(w.name)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	if info.Mode().IsRegular() {
		data, err := c.root.ReadFile(w.name)
		if err != nil {
			return false, err
		}
		hash, err := copyHashed(context.Background(), io.Discard, bytes.NewReader(data))
		if err == nil && (hash == w.hash || w.text != nil && bytes.Equal(data, w.text)) {
			return true, nil
		}
	}
	return false, errors.New("another file took its place during the import (try again)")
}

// stage writes a hidden file beside w's place, and notes it last in created.
func (c *committer) stage(w *write) error {
	if err := c.makeFolder(path.Dir(w.name)); err != nil {
		return err
	}
	name := path.Join(path.Dir(w.name), ".import-"+rand.Text())
	to, err := c.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	c.created = append(c.created, name)
	if err = w.fill(to); err == nil {
		err = to.Sync()
	}
	return cmp.Or(err, to.Close())
}

func (w *write) fill(to io.Writer) error {
	if w.text != nil {
		_, err := to.Write(w.text)
		return err
	}
	from, err := os.Open(w.from)
	if err != nil {
		return err
	}
	defer func() { _ = from.Close() }()
	hash, err := copyHashed(context.Background(), to, from)
	if err == nil && hash != w.hash {
		return fmt.Errorf("%s changed during the import (try again)", w.from)
	}
	return err
}

func (c *committer) makeFolder(name string) error {
	if _, err := c.root.Stat(name); name == "." || !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := c.makeFolder(path.Dir(name)); err != nil {
		return err
	}
	if err := c.root.Mkdir(name, 0o777); err != nil {
		return err
	}
	c.created = append(c.created, name)
	return nil
}

// syncFolders makes the new names durable, on systems that can sync a folder.
func (c *committer) syncFolders() {
	synced := map[string]bool{}
	for _, name := range c.created {
		if name = path.Dir(name); !synced[name] {
			synced[name] = true
			if folder, err := c.root.Open(name); err == nil {
				_ = folder.Sync()
				_ = folder.Close()
			}
		}
	}
}

func (c *committer) undo() (failed error) {
	for _, name := range slices.Backward(c.created) {
		if err := c.root.Remove(name); !errors.Is(err, fs.ErrNotExist) {
			failed = errors.Join(failed, err)
		}
	}
	return failed
}
